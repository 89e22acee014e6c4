import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Message, User } from '../../sandbox/stand-in.js';
import { seededRandom } from '../../src/game/random.js';
import { besideBystander } from './bystander.js';
import { anyLabel, CELL, COLUMN, saysBusy, shown } from './duel.js';
import { count, describeWaits, type Measure, type Row, scaled } from './figures.js';
import { Rig } from './rig.js';

const MEMBERS = 100;
const ROUNDS = 8;
/** How long the crew looks at its boards before it presses again. */
const PAUSE_MS = 500;
const EDIT_GAP_MS = 2000;

/** Collects the time between each edit of a public message in the rig's own server and the one before. */
function watchEdits({ discord, guild }: Rig): number[] {
  const gaps: number[] = [];
  const lastEdits = new Map<Message, number>();
  discord.onMessage((message) => {
    const { channel, ephemeral, deleted, editedAt } = message;
    if (channel.guild !== guild || ephemeral || deleted || editedAt === undefined) return;
    const last = lastEdits.get(message);
    if (last !== undefined) gaps.push(editedAt - last);
    lastEdits.set(message, editedAt);
  });
  return gaps;
}

function gapRow(gaps: readonly number[]): Row {
  const measure = 'The least gap between two edits of the public board';
  if (gaps.length === 0) return { measure, result: 'no board was edited twice' };
  const least = Math.min(...gaps);
  return {
    measure,
    result: `${count(least)} ms, of ${gaps.length}`,
    target: { text: `${count(EDIT_GAP_MS)} ms`, met: least >= EDIT_GAP_MS },
  };
}

export const raid: Measure = ({ bot, scale }) =>
  Rig.run(bot, async (rig) => {
    const { guild } = rig;
    const crew = Array.from({ length: MEMBERS }, (_, nth) => guild.addMember(`Gunner${nth}`));
    const [starter, random, gaps] = [guild.addMember('Starter'), seededRandom(1), watchEdits(rig)];
    const answers: Answer[] = [];
    const waits: number[] = [];

    const press = async (member: User, message: Message, label: string): Promise<Message | undefined> => {
      const start = performance.now();
      const answer = await member.press(message, label);
      waits.push(performance.now() - start);
      answers.push(answer);
      return answer.message;
    };
    /** Everyone presses at once. Returns the message that each member is then looking at. */
    const burst = async (
      screens: readonly (Message | undefined)[],
      kind: RegExp,
    ): Promise<(Message | undefined)[]> => {
      const pressing = crew.map(async (member, nth) => {
        const screen = screens[nth];
        const label = screen && anyLabel(screen, kind, random);
        return label ? press(member, screen, label) : screen;
      });
      const next = await Promise.all(pressing);
      await sleep(PAUSE_MS);
      return next;
    };
    const play = async (): Promise<void> => {
      let board: Message | undefined;
      for (let round = 0; round < scaled(ROUNDS, scale); round++) {
        if (!board?.labels.includes('Fire')) board = shown(await starter.command(guild.addChannel(), 'raid'));
        const aiming = await burst(Array(MEMBERS).fill(board), /^Fire$/);
        await burst(await burst(aiming, COLUMN), CELL);
      }
    };

    const bystander = await besideBystander(rig, `A bystander's wait beside a raid of ${MEMBERS}`, play);
    const late = answers.filter(({ kind }) => kind === 'unanswered').length;
    const busy = answers.filter(saysBusy).length;
    return [
      bystander,
      { measure: "A gunner's wait", result: describeWaits(waits) },
      {
        measure: 'Presses answered late or "busy"',
        result: `${late} late and ${busy} busy, of ${count(answers.length)}`,
        target: { text: 'none', met: late + busy === 0 },
      },
      gapRow(gaps),
    ];
  });
