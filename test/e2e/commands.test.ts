import { describe, expect, it } from 'vitest';
import { FLEET, openHarbor } from '../support/harbor.js';

describe('a refused shot', () => {
  it('is private and costs no turn', async () => {
    const { ann, bob, cat, run, fire, accepted, posted } = await openHarbor();
    const refused = async (who, cell) => {
      const before = posted().length;
      const { message, text } = await fire(who, cell);
      expect([message.ephemeral, posted().length]).toEqual([true, before]);
      return text;
    };
    await accepted();
    expect(await refused(ann, 'A1')).toContain('battle has not begun');
    for (const who of [ann, bob]) await run(who, 'place', { ships: FLEET, ready: true });
    expect(await refused(cat, 'A1')).toContain('no match');
    expect(await refused(bob, 'A1')).toContain('not your turn');
    expect(await refused(ann, 'Z1')).toBe('Rejected: column must be A-H');
    expect(await refused(ann, '@everyone **hi**')).toContain('not a cell');
    expect((await fire(ann, ' ｅ-６ ')).text).toContain('**E6**');
    await fire(bob, 'A1');
    expect(await refused(ann, '6e')).toBe('You already fired there. Choose another cell.');
  });
});

describe('a press', () => {
  it('is explained to a spectator, out of turn, when stale and after the end', async () => {
    const { ann, bob, cat, battle, press, fire, resign, latest, posted, configure } = await openHarbor();
    await configure({ reports: 'channel' });
    await battle();
    const columns = latest().copy();
    expect((await press(cat, 'A')).text).toContain('only its captains');
    expect((await press(bob, 'A')).text).toContain('not your turn');
    await press(ann, 'A');
    const cells = latest().copy();
    await press(ann, 'A1');
    await fire(bob, 'A1');

    const count = posted().length;
    await press(ann, 'A2', cells);
    expect(ann.sees(latest().channel).at(-1).text).toContain(`earlier turn`);
    expect(posted()).toHaveLength(count);
    expect(cells.original.labels).toEqual([]);

    await resign(bob);
    await press(ann, 'B', columns);
    expect(ann.sees(latest().channel).at(-1).text).toContain('match is over');
  });
});

it('suggests only untried cells, and first those beside an unsunk hit', async () => {
  const { ann, bob, channel, battle, fire } = await openHarbor();
  await battle();
  await fire(ann, 'E6');
  await fire(bob, 'E1');
  const suggested = async (cell) =>
    (await ann.autocomplete(channel, 'fire', { cell })).choices.map(({ value }) => value);
  expect(await suggested('e')).toEqual(['E1', 'E2', 'E3', 'E4', 'E5', 'E7', 'E8']);
  expect(await suggested('6')).toEqual(['A6', 'B6', 'C6', 'D6', 'F6', 'G6', 'H6']);
  expect(await suggested('')).toHaveLength(25);
  await fire(ann, 'B5');
  await fire(bob, 'E2');
  expect((await suggested('')).slice(0, 4)).toEqual(['B4', 'A5', 'C5', 'B6']);
  expect(await suggested('с3')).toEqual(['C3']);
  expect(await suggested('b two')).toEqual(['B2']);
});

describe('/board', () => {
  it("gives a captain their own view to fire from, and others the spectators'", async () => {
    const { ann, bob, cat, battle, run, tap, press, board } = await openHarbor();
    await battle();
    const { message: watching } = await run(cat, 'board');
    expect([watching.ephemeral, watching.labels]).toEqual([true, ['Refresh']]);
    expect(watching.files[0].bytes).toEqual(board().files[0].bytes);

    const { bytes } = (await press(ann, 'My fleet')).message.files[0];
    const { message: own } = await run(ann, 'board');
    expect(own.ephemeral).toBe(true);
    expect(own.files[0].bytes).toEqual(bytes);
    expect(own.files[0].bytes).not.toEqual(watching.files[0].bytes);
    await tap(ann, 'A1', own);
    expect(board().text).toContain('**A1**: Hit!');
    expect(own.text).toContain('Waiting for Bob');

    await tap(bob, 'H1');
    await tap(ann, 'B1', own);
    expect(board().text).toContain('**B1**: Hit!');
  });
});

describe('a confirmation', () => {
  it('resigns only once confirmed, with Cancel where a second tap would land', async () => {
    const { ann, battle, run, press, board } = await openHarbor();
    await battle();
    const { message: question } = await run(ann, 'resign');
    expect(question.text).toContain('Resign match #1 against Bob?');
    expect(question.labels).toEqual(['Cancel', 'Resign']);
    await press(ann, 'Cancel', question);
    expect(board().text).toContain('your turn');

    const { message: more } = await press(ann, 'More');
    expect(more.ephemeral).toBe(true);
    await press(ann, 'Resign', more);
    expect(board().text).toContain('your turn');
    await press(ann, 'Resign', more);
    expect(board().text).toMatch(/\*\*wins!\*\* Ann resigned/);
    expect(more.labels).toEqual([]);
  });

  it('calls off a challenge, and never the match that it has become', async () => {
    const { ann, bob, run, press } = await openHarbor();
    const { message: card } = await run(ann, 'challenge', { opponent: bob });
    const { message: question } = await run(ann, 'resign');
    expect([question.text, question.labels]).toEqual(['Call off the challenge #1?', ['Keep it', 'Call off']]);
    await press(bob, 'Accept', card);
    await press(ann, 'Call off', question);
    expect(question.text).toContain('already been accepted');
    expect(card.labels).toContain('Place my fleet');
  });
});

it('fits /help on one screen and names every command that a player has', async () => {
  const { discord, ann, run } = await openHarbor();
  const { text } = await run(ann, 'help');
  const names = discord.commands
    .map(({ name }) => name)
    .filter((name) => !['help', 'admin', 'Challenge'].includes(name));
  expect(names.filter((name) => !text.includes(`/${name}`))).toEqual([]);
  expect(text).toMatch(/<\/challenge:\d+>.*<\/tournament create:\d+>/s);
  expect(text).toContain('text:true');
  expect(text).toMatch(/challenge.*`level`.*Cadet/);
  // A phone shows about 18 lines of 40 characters between the message's heading and its button.
  const shown = text.replaceAll(/\(<.*?>\)|:\d+>|[*`<[\]]/g, '').split('\n');
  expect(shown.reduce((sum, line) => sum + Math.ceil(line.length / 40), 0)).toBeLessThanOrEqual(18);
});
