import { percentile } from '../numbers.js';
import { Duel, INPUTS, type Input, type Mode } from './duel.js';
import { count, type Measure, type Row, scaled } from './figures.js';
import { FLOOR, type Pair, Rig } from './rig.js';

/** As shares of what release 1.1.0 takes. */
const TARGETS = { typed: 0.6, tapped: 0.6, private: 0.8, arsenal: 0.5 };
/** Matches, of some 100 shots each. The first are for the compiler, and are not counted. */
export const ROUNDS = { warmUp: 16, counted: 16 };

/** The CPU that one process spends on the shots of whole matches, fired one at a time. */
export class Meter {
  /** The milliseconds a shot, and in all, of each counted match. */
  readonly rounds: number[] = [];
  readonly matches: number[] = [];
  shots = 0;
  globalCalls = 0;

  constructor(
    private readonly rig: Rig,
    private readonly nextPair: () => Pair = () => rig.addPair(),
    private readonly mode: Mode = 'classic',
  ) {}

  get ms(): number {
    return percentile(this.rounds, 0.5);
  }

  async play(seed: number, input: Input, counted: boolean): Promise<void> {
    const { rig } = this;
    const duel = await Duel.open(rig, this.nextPair(), seed, this.mode);
    const [before, callsBefore] = [await rig.usage(), rig.globalCalls];
    const shots = await duel.playOut(input);
    const after = await rig.usage();
    if (!counted) return;
    this.rounds.push((after.cpuMs - before.cpuMs) / shots);
    this.matches.push(after.cpuMs - before.cpuMs);
    this.shots += shots;
    this.globalCalls += rig.globalCalls - callsBefore;
  }
}

/** The two take turns, match by match, so that a change in the machine's load falls on both. */
export async function compare(meters: readonly [Meter, Meter], input: Input, scale: number): Promise<number> {
  for (let round = -scaled(ROUNDS.warmUp, scale); round < scaled(ROUNDS.counted, scale); round++) {
    for (const meter of meters) await meter.play(Math.abs(round), input, round >= 0);
  }
  return meters[0].ms / meters[1].ms;
}

async function sideBySide(bot: Rig, rival: Rig, input: Input, scale: number): Promise<Row[]> {
  const [ours, theirs] = [new Meter(bot), new Meter(rival)];
  const ratio = await compare([ours, theirs], input, scale);
  const target = { text: `${TARGETS[input]} ×`, met: ratio <= TARGETS[input] };
  return [
    {
      measure: `CPU a shot, ${input}`,
      result: `${ours.ms.toFixed(2)} ms, ${ratio.toFixed(2)} × the ${theirs.ms.toFixed(2)} ms of ${rival.program.name}`,
      ...(rival.program !== FLOOR && { target }),
    },
    {
      measure: `Calls against the global rate limit, ${input}`,
      result: `${ours.globalCalls} in ${count(ours.shots)} shots`,
      target: { text: '0', met: ours.globalCalls === 0 },
    },
  ];
}

/** Arsenal's battle on private boards, against the rival's quickest before it, which is Harbor's. */
async function wholeMatch(bot: Rig, rival: Rig, scale: number): Promise<Row> {
  const meters = [new Meter(bot, undefined, 'arsenal'), new Meter(rival, undefined, 'harbor')] as const;
  await compare(meters, 'private', scale);
  const [ours = 0, theirs = 0] = meters.map(({ matches }) => percentile(matches, 0.5));
  return {
    measure: 'CPU an Arsenal battle, on private boards',
    result: `${ours.toFixed(0)} ms, ${(ours / theirs).toFixed(2)} × the ${theirs.toFixed(0)} ms of a Harbor battle on ${rival.program.name}`,
    target: { text: `${TARGETS.arsenal} ×`, met: ours / theirs <= TARGETS.arsenal },
  };
}

export const cpu: Measure = ({ bot, rival, scale }) =>
  Rig.run(bot, (ours) =>
    Rig.run(rival, async (theirs) => {
      const rows: Row[] = [];
      for (const input of INPUTS) rows.push(...(await sideBySide(ours, theirs, input, scale)));
      // The floor has no private boards.
      if (rival === FLOOR) return rows;
      return [
        ...rows,
        ...(await sideBySide(ours, theirs, 'private', scale)),
        await wholeMatch(ours, theirs, scale),
      ];
    }),
  );
