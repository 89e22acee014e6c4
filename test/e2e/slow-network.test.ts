import { it } from 'vitest';
import { BotProcess } from '../../sandbox/bot-process.js';
import { StandIn } from '../../sandbox/stand-in.js';
import { seededRandom } from '../../src/game/random.js';
import { scratchDatabaseUrl } from '../support/database.js';
import { seaport } from '../support/harbor.js';

const SHIPS = [
  { bow: 'A1', stern: 'C1', typed: 'A1 3 H' },
  { bow: 'B3', stern: 'C3', typed: 'B3 2 H' },
];
/** Ann fires first and always hits, and Bob always misses. */
const SHOTS = ['A1', 'D1', 'B1', 'A2', 'C1', 'D2', 'B3', 'A4', 'C3'];
const RESTART_AFTER = 'A2';
const ALREADY_ACKNOWLEDGED = 40060;

/**
 * The built bot, with 50 to 800 ms of delay on each of its calls. The captains act on what they see. They never wait
 * for an action's own answer, because the bot may acknowledge a press and then draw its result with another token.
 */
async function slowHarbor(seed: number, onTestFinished) {
  const discord = await StandIn.start({ deadlineMs: 60_000 });
  onTestFinished(() => discord.stop());
  const random = seededRandom(seed);
  discord.faults.decide(() => ({ delayMs: 50 + random(751) }));
  const port = seaport(discord, () => discord.idle());
  const bot = await BotProcess.start(discord, { env: { DATABASE_URL: await scratchDatabaseUrl() } });
  onTestFinished(() => bot.stop());

  const until = (what: string, find) =>
    discord.until(find, 60_000).catch(() => {
      const shown = port.channel.messages.map(({ text, labels }) => `${text}\n[${labels}]`);
      throw new Error(`Never saw ${what}. The channel shows:\n\n${shown.join('\n\n')}`);
    });
  const shows = (text: string) => until(text, () => port.board()?.text.includes(text));
  const type = (who, name: string, options) => void who.command(port.channel, name, options);
  const tap = async (who, label: string, find = port.board) => {
    const offers = (message) => message?.buttons.some((it) => it.label === label && !it.disabled);
    void who.press(await until(`the button ${label}`, () => offers(find()) && find()), label);
  };
  const tapCell = async (who, cell: string, find = port.board) => {
    if (!find().labels.includes(cell)) await tap(who, cell[0], find);
    await tap(who, cell, find);
  };
  return { ...port, bot, until, shows, type, tap, tapCell };
}

const TYPED = {
  place: ({ type }, who) =>
    type(who, 'place', { ships: SHIPS.map((it) => it.typed).join(', '), ready: true }),
  fire: ({ type }, who, cell) => type(who, 'fire', { cell }),
};

const TAPPED = {
  async place({ channel, until, tap, tapCell }, who) {
    await tap(who, 'Place my fleet');
    const panel = await until('a panel', () =>
      who.sees(channel).find(({ ephemeral, labels }) => ephemeral && labels.includes('Cruiser (3)')),
    );
    await tap(who, 'Cruiser (3)', () => panel);
    for (const { bow, stern } of SHIPS) {
      await tapCell(who, bow, () => panel);
      await until(`a ship at ${bow}`, () => panel.files[0]?.description.includes(`${bow} to ${stern}`));
    }
    await tap(who, 'Ready', () => panel);
  },
  fire: ({ tapCell }, who, cell) => tapCell(who, cell),
};

it.concurrent.for([
  { how: 'typing', seed: 1, way: TYPED },
  { how: 'taps', seed: 2, way: TAPPED },
])(
  'plays a match by $how to its result, on a slow network and across a kill -9',
  { timeout: 240_000 },
  async ({ seed, way }, { expect, onTestFinished }) => {
    const harbor = await slowHarbor(seed, onTestFinished);
    const { discord, bot, ann, bob, posted, board, until, shows, type, tap } = harbor;
    const boards = () => posted().filter(({ files, labels }) => files.length > 0 || labels.includes('A'));
    type(ann, 'challenge', { opponent: bob, mode: 'harbor', size: 4, fleet: '3 2' });
    await tap(bob, 'Accept');
    await until('the challenge accepted', () => board()?.labels.includes('Quick start'));
    await Promise.all([ann, bob].map((who) => way.place(harbor, who)));
    await shows('The battle begins');

    for (const [turn, cell] of SHOTS.entries()) {
      const who = turn % 2 ? bob : ann;
      await way.fire(harbor, who, cell);
      await shows(`${who.name} fired at **${cell}**`);
      if (cell !== RESTART_AFTER) continue;
      // The bot does not promise to tidy an earlier board away after a kill. See docs/reliability.md.
      await until('the earlier boards tidied away', () => boards().length === 1);
      await bot.kill();
      // The dead bot's delayed calls land first, however quickly the next one starts.
      await discord.idle();
      await bot.restart();
    }
    await shows('wins!');

    // On SIGTERM the bot finishes the work in hand, so no late edit can escape the checks below.
    await bot.kill('SIGTERM');
    await discord.idle();
    const result = board();
    expect(result.text).toContain('Ann fired at **C3**: Hit - vessel sunk!');
    expect(result.text).toContain('Ann **wins!** It took 5 shots');
    expect(result.labels).toContain('Rematch');
    expect(result.labels.filter((label) => /^[A-D]\d?$/.test(label))).toEqual([]);
    expect(boards().map(({ text }) => text)).toEqual([result.text]);
    expect(discord.violations).toEqual([]);
    // The stand-in excuses a second acknowledgement after any fault, and it counts a delay as one.
    expect(discord.calls.filter(({ code }) => code === ALREADY_ACKNOWLEDGED)).toEqual([]);
  },
);
