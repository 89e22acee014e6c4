import { isDeepStrictEqual } from 'node:util';
import type { Act, Evidence, Story } from '../evidence.js';
import { typed } from '../plan.js';
import { turnsIn } from '../reading.js';

export function causeOf({ acts }: Pick<Story, 'acts'>, id: string | null | undefined): Act | undefined {
  return acts.find((act) => act.id === id);
}

/** A move is acknowledged once any message, public or private, shows it. */
export function* lostMoves(story: Story): Generator<string> {
  const [match] = story.stored;
  const firstShown = new Map<number, number>();
  for (const { text, at } of story.sightings.toReversed()) {
    for (const turn of turnsIn(text, story)) firstShown.set(turn, at);
  }
  if (firstShown.delete(-1)) yield 'a message shows a shot that was not fired, or a wrong outcome';
  for (const [turn, at] of firstShown) {
    if (!isDeepStrictEqual(match?.volleys[turn], story.plan.volleys[turn]))
      yield `shot ${turn} is not stored`;
    else if ((causeOf(story, match?.shotCauses[turn])?.at ?? 0) > at)
      yield `shot ${turn} had to be fired again`;
  }
  if (
    firstShown.size > 0 &&
    !isDeepStrictEqual(
      match?.fleets,
      story.plan.fleets.map((fleet) => typed(story.plan.mode, fleet)),
    )
  ) {
    yield 'the stored fleets are not those placed';
  }
}

/** Each stored move must come from one request of its own, which asked for it and was not turned down. */
export function* extraMoves(story: Story, evidence: Evidence): Generator<string> {
  const { stored, plan } = story;
  const [match] = stored;
  if (stored.length > 1) yield 'the pair has two matches';
  if (!match) return;
  const { volleys, shotCauses, endCauses } = match;
  if (!isDeepStrictEqual(volleys, plan.volleys.slice(0, volleys.length)))
    yield 'the stored shots are not those fired';
  if (shotCauses.length !== volleys.length)
    yield `${volleys.length} volleys have ${shotCauses.length} causes`;
  if (endCauses.length > 1) yield 'it ended twice';
  for (const [turn, id] of shotCauses.entries()) {
    const act = causeOf(story, id);
    if (act?.intent !== `shot ${turn}`) yield `nobody asked for shot ${turn}`;
    else if (wasDenied(act, evidence)) yield `shot ${turn} stands, but its captain was told that it did not`;
  }
}

/** Whether a player was told that their move was not made, at a time when the bot could know. */
export function wasDenied({ answer, redelivered, at }: Act, { outages }: Evidence): boolean {
  // Nobody can know whether a commit went through when the server dies before answering it.
  const inDoubt = outages.some(
    ({ kind, from, to }) => kind === 'database crash' && at < to && from < at + 5000,
  );
  return /was not made|nothing was done/.test(answer) && !redelivered && !inDoubt;
}
