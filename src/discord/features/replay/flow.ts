import { cellName } from '../../../game/cell.js';
import { bySeat, SEATS } from '../../../game/seat.js';
import type { View, Viewer } from '../../../game/view.js';
import type { Arguments } from '../../../locales/generated/arguments.js';
import { type Words, wordsIn } from '../../../locales/words.js';
import {
  type CaptainReview,
  type Job,
  type Judged,
  type Review,
  ReviewPoolBusyError,
} from '../../../review/index.js';
import { settingsAt } from '../../../service/guilds.js';
import {
  isHunt,
  isSamePlace,
  type MatchHandle,
  type NamedListing,
  type PublicMatch,
  playsItself,
} from '../../../service/handle.js';
import { findMatch } from '../../../service/matches/lookup.js';
import { isNamed } from '../../../service/matches/meant.js';
import { seatOf } from '../../../service/seats.js';
import { finishedBattles } from '../../../service/spectators/history.js';
import { invite, tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { awayFromHome } from '../../answering/home.js';
import { sightOf } from '../../answering/visibility.js';
import { describeMatch, suggestMatches } from '../../answering/which-match.js';
import { bestMatching } from '../../parts/look-up.js';
import { captionOf, flagged, huntName, numberOf, titleOf } from '../../parts/names.js';
import { canAttach, permissionNames } from '../../parts/permissions.js';
import { attached } from '../../parts/pictured.js';
import { isForcedPrivate } from '../../parts/place.js';
import { dotted, lines, small } from '../../parts/text.js';
import { type Draft, privately, publicly } from '../../transport/post.js';

const NUMBERED = /^[\s#]*\d+\s*$/;

// Any number of people may press these, so the answers are private.
export const presses: Presses = {
  onResult: {
    replay: (context, match) => produce(context, match, replayOf, false),
    review: showReview,
  },
};

async function showReview(context: Context, match: MatchHandle): Promise<void> {
  const { caller, t } = context;
  if (playsItself(match)) return tell(context, t('result.playedItself'));
  // A review names cells, and others may still be hunting the same fleet.
  if (isHunt(match) && (seatOf(match, caller.id) !== 0 || match.spectate().ending?.winner !== 0))
    return tell(context, t('review.huntersOnly'));
  await produce(context, match, reviewOf, false);
}

/** Its captains may always see a match. Anyone else must be able to see its channel. */
function maySee(context: Context, match: NamedListing): boolean {
  const { venue } = match;
  if (venue.kind === 'web') return false;
  if (seatOf(match, context.caller.id) !== null) return true;
  return isSamePlace(venue, context.place.venue) && sightOf(context, venue.channelId) === 'open';
}

async function battles(context: Context): Promise<NamedListing[]> {
  const { service, place, caller } = context;
  return (await finishedBattles(service, place.venue, caller.id)).filter((match) => maySee(context, match));
}

function describer(context: Context): (match: NamedListing) => string {
  return (match) => dotted(describeMatch(context, match), match.changedAt.toISOString().slice(0, 10));
}

export async function suggestReplays(context: Context, typed: string): Promise<void> {
  await suggestMatches(context, await battles(context), typed, describer(context));
}

/**
 * Shows a replay. `wanted` is a suggestion's id, a match's number or words from a suggestion. If it is empty,
 * the latest match is meant.
 */
export async function findReplay(context: Context, wanted: string): Promise<void> {
  const { service, place, interaction, t } = context;
  const all = await battles(context);
  // A number is not searched for as text, or 3 would also find #30 and every match of March.
  const described = NUMBERED.test(wanted.normalize('NFKC'))
    ? []
    : bestMatching(all, wanted, describer(context));
  const listed = all.find((match) => isNamed(match, wanted)) ?? described[0];
  const match = await findMatch(service, listed?.id ?? wanted.trim());
  if (!match || !maySee(context, match)) return invite(context, t('replay.none'));
  // A replay is public only in the match's own channel. People elsewhere may not be allowed to see the match.
  const isHere = match.venue.kind !== 'web' && match.venue.channelId === place.venue.channelId;
  const isPublic =
    isHere && !isForcedPrivate(interaction) && !awayFromHome(context, await settingsAt(service, place.venue));
  await produce(context, match, replayOf, isPublic);
}

async function produce(
  context: Context,
  match: MatchHandle,
  make: typeof replayOf,
  isPublic: boolean,
): Promise<void> {
  const { reply, interaction, t } = context;
  if ((make === replayOf && isHunt(match)) || match.phase !== 'over' || match.moveCount === 0)
    return tell(context, t('replay.notOver'));
  if (make === replayOf && !canAttach(interaction)) {
    return tell(context, t('replay.needsFiles', { permissions: permissionNames(t, ['AttachFiles']) }));
  }
  try {
    if (isPublic)
      return void (await reply.say(publicly(await make(context, match, wordsIn(match.settings.language)))));
    await reply.think();
    await reply.whisper(privately(await make(context, match, t)));
  } catch (error) {
    if (!(error instanceof ReviewPoolBusyError)) throw error;
    await tell(context, t(error.cause === 'member' ? 'replay.oneAtATime' : 'replay.busy'));
  }
}

/** The picture is drawn once for everyone, so its names are in the match's language. */
function jobFor<V extends Viewer>(
  { caller }: Context,
  match: PublicMatch,
  view: View<V>,
  { language }: Words,
): Job<V> {
  const { names, number } = captionOf(wordsIn(match.settings.language), match);
  const piloted = bySeat(() => playsItself(match));
  return { matchId: match.id, memberId: caller.id, view, names, number, language, piloted };
}

async function replayOf(context: Context, match: MatchHandle, t: Words): Promise<Draft> {
  const { gif, alt } = await context.reviews.replay(jobFor(context, match, match.spectate(), t));
  const files = { draw: async () => [{ name: 'replay.gif', contentType: 'image/gif', data: gif, alt }] };
  return { content: dotted(t('replay.title'), titleOf(t, match)), files, plain: () => t('replay.refused') };
}

async function reviewOf(context: Context, match: MatchHandle, t: Words): Promise<Draft> {
  // Only its hunter's view holds the shots of a daily hunt.
  const view: View = (isHunt(match) && match.seenBy(context.caller)) || match.spectate();
  const { review, chart } = await context.reviews.review(jobFor(context, match, view, t));
  const content = reviewText(t, match, review);
  return {
    content,
    files: canAttach(context.interaction) ? attached(chart, 'race.png') : undefined,
    plain: () => content,
  };
}

/** A review counts shots or, where there are weapons, moves. */
const WORDING = {
  shots: {
    captain: 'review.captain',
    hit: 'review.bestHit',
    miss: 'review.bestMiss',
    worst: 'review.worst',
    key: 'review.key',
  },
  moves: {
    captain: 'review.captainMoves',
    hit: 'review.bestHitMove',
    miss: 'review.bestMissMove',
    worst: 'review.worstMove',
    key: 'review.keyMoves',
  },
} as const;

type Wording = (typeof WORDING)[keyof typeof WORDING];

function shotOf(t: Words, shot: Judged): Arguments['review.worst'][0] {
  const { cell, weapon, number, chance, bestChance } = shot;
  const aim = cellName(cell);
  const move = weapon ? t('review.weaponAt', { weapon: t(`weapon.${weapon}`), cell: aim }) : aim;
  return { cell: move, number, chance, best: bestChance };
}

function captainLines(
  t: Words,
  wording: Wording,
  name: string,
  { hits, shots, aim, bestAim, luck, best, worst }: CaptainReview,
): string {
  const size = Number(Math.abs(luck).toFixed(1));
  const details = [
    t('review.aim', { aim, best: bestAim }),
    size === 0 ? t('review.even') : t(luck > 0 ? 'review.lucky' : 'review.unlucky', { size }),
    t(best.hit ? wording.hit : wording.miss, shotOf(t, best)),
    worst && t(wording.worst, shotOf(t, worst)),
  ];
  return lines(t(wording.captain, { name, hits, shots }), ...details.map((line) => line && `- ${line}`));
}

function reviewText(t: Words, match: PublicMatch, review: Review): string {
  const wording = match.rules.weapons ? WORDING.moves : WORDING.shots;
  const subject = isHunt(match) ? huntName(t, match) : `**${numberOf(match)}**`;
  const captains = SEATS.map(
    (seat) => review[seat] && captainLines(t, wording, flagged(t, match, seat), review[seat]),
  );
  return lines(dotted(t('review.title'), subject), ...captains, small(t(wording.key)));
}
