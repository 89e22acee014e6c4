import type { Words } from '../../../locales/words.js';
import {
  findTournament,
  isLive,
  type Tournament,
  tournamentsIn,
} from '../../../service/tournaments/lookup.js';
import { notePost } from '../../../service/tournaments/upkeep.js';
import { invite, isManager, refuse, tell } from '../../answering/answers.js';
import type { Args } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { sightOf } from '../../answering/visibility.js';
import { bestMatching, matching } from '../../parts/look-up.js';
import { tournamentName } from '../../parts/names.js';
import { dotted } from '../../parts/text.js';
import { organiserName } from './naming.js';

// Finds the tournament that a button or a command means.

type Work = (context: Context, tournament: Tournament, args: Args) => Promise<void>;

export const withTournament =
  (work: Work) =>
  async (context: Context, [id = '', ...args]: Args): Promise<void> => {
    const tournament = await findTournament(context.service, id);
    await (tournament ? work(context, tournament, args) : refuse(context, { code: 'tournament-over' }));
  };

/** Handles a button on a tournament's card, which can be pressed before the card's id is stored. */
export const onCard = (work: Work): ReturnType<typeof withTournament> =>
  withTournament(async (context, tournament, args) => {
    const { pressed } = context.reply;
    // Store the id now, since the chore cannot find the card where the bot may not read the channel.
    if (tournament.messageId === null && pressed?.kind === 'shared')
      await notePost(context.service, tournament.id, { messageId: pressed.id });
    await work(context, tournament, args);
  });

export function labelOf(t: Words, tournament: Tournament): string {
  return dotted(tournamentName(t, tournament.settings), organiserName(t, tournament));
}

/** Tournaments that share a name and an organiser are told apart by the ends of their ids. */
function labelAmong(t: Words, tournament: Tournament, all: readonly Tournament[]): string {
  const label = labelOf(t, tournament);
  const hasTwin = all.some((other) => other !== tournament && labelOf(t, other) === label);
  return dotted(label, hasTwin && tournament.id.slice(-4));
}

export async function suggestTournaments(context: Context, typed: string): Promise<void> {
  const tournaments = await candidates(context, typed, matching);
  await context.reply.suggest(
    tournaments.map((each) => ({ name: labelAmong(context.t, each, tournaments), value: each.id })),
  );
}

/**
 * The tournaments that `named` can mean, among those that the caller can see. A moderator finds them all, so
 * that none can be hidden in a private thread.
 */
export async function candidates(
  context: Context,
  named: string | null,
  find = bestMatching,
): Promise<Tournament[]> {
  const { service, place, t } = context;
  const all = place.venue.kind === 'server' ? await tournamentsIn(service, place.venue.guildId) : [];
  const seen = all.filter(({ channelId }) => isManager(context) || sightOf(context, channelId) !== 'hidden');
  const picked = seen.filter(({ id }) => id === named);
  return picked.length > 0
    ? picked
    : find(seen, named ?? '', (each) => [
        tournamentName(t, each.settings),
        labelOf(t, each),
        labelAmong(t, each, seen),
      ]);
}

/**
 * Acts on the one live tournament that the command can mean. If there are several, it prefers those for which
 * `isLikely` holds, and asks if that does not settle it.
 */
export async function withChosenTournament(
  context: Context,
  named: string | null,
  isLikely: (tournament: Tournament) => boolean,
  work: (tournament: Tournament) => Promise<void>,
): Promise<void> {
  const live = (await candidates(context, named)).filter(isLive);
  const [first, second] = live.some(isLikely) ? live.filter(isLikely) : live;
  if (!first) return invite(context, context.t('tournament.none'));
  await (second ? tell(context, context.t('tournament.which')) : work(first));
}
