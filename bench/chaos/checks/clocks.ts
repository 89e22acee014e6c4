import { canPost, type Evidence, type Story } from '../evidence.js';
import { isReminder } from '../reading.js';
import { publicSightings, tellings, turnShown } from './news.js';

const TURN = 60_000;
const AFTER_REMINDER = 12_000;
/** The bot's clock and the run's are read apart. */
const SLACK = 250;

/** Whoever loses on time had a whole turn and, where the bot can post, a reminder and no kill during it. */
export function* unfairForfeits(story: Story, { outages }: Evidence): Generator<string> {
  const [match] = story.stored;
  if (match?.ending?.reason !== 'timeout') return;
  const { changedAt: endedAt, volleys } = match;
  const shownAt = turnShown(tellings(story), volleys.length)?.at ?? endedAt;
  if (!story.plan.blitz || endedAt - shownAt < TURN - SLACK)
    yield `a turn was forfeit ${Math.round(endedAt - shownAt)} ms after it was shown`;
  if (!canPost(story.venue)) return;
  const reminded = publicSightings(story).some(
    ({ text, at }) => isReminder(text) && shownAt < at && at < endedAt - AFTER_REMINDER + SLACK,
  );
  if (!reminded) yield 'a turn was forfeit with no reminder in time';
  const killed = outages.some(
    ({ kind, shard, from }) =>
      kind === 'kill' && shard === story.shard && endedAt - TURN < from && from < endedAt - SLACK,
  );
  if (killed) yield 'a turn was forfeit although the bot was down during it';
}
