import type { Result } from '../../../game/result.js';
import type { DuelMode } from '../../../game/rules.js';
import { wordsIn } from '../../../locales/words.js';
import { botCanPost, type MatchHandle } from '../../../service/handle.js';
import type { AnyRefusal } from '../../../service/refusal.js';
import type { Pace, Person } from '../../../service/service.js';
import {
  award,
  cancelTournament,
  createTournament,
  enter,
  findTournament,
  notePost,
  type Official,
  pairingOf,
  redrawSoon,
  startTournament,
  type Tournament,
  tournamentsIn,
  whyNotCancel,
} from '../../../service/tournaments/tournaments.js';
import { conclude, confirm, inServer, invite, isManager, refuse, tell } from '../../answering/answers.js';
import type { Args, Presses } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { settingHere } from '../../answering/setting.js';
import { sightOf } from '../../answering/visibility.js';
import { matching } from '../../answering/which-match.js';
import { button } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { escaped, personName, tournamentName } from '../../parts/names.js';
import { missingForThreads, takesThreads } from '../../parts/permissions.js';
import { dotted } from '../../parts/text.js';
import { privately, publicly } from '../../transport/post.js';
import { organiserName, tournamentCard } from './messages.js';

type Work = (context: Context, tournament: Tournament) => Promise<void>;

export interface Wish {
  readonly name: string | null;
  readonly mode: DuelMode | null;
  readonly pace: Pace | null;
  readonly minutes: number | null;
  readonly bestOf: number | null;
}

const withTournament =
  (work: Work) =>
  async (context: Context, [id = '']: Args): Promise<void> => {
    const tournament = await findTournament(context.service, id);
    // A card can be pressed before its id is stored. Store the id now, or the chore would post a second card.
    const { pressed } = context.reply;
    if (tournament?.messageId === null && pressed?.kind === 'shared')
      await notePost(context.service, id, { messageId: pressed.id });
    await (tournament ? work(context, tournament) : refuse(context, { code: 'tournament-over' }));
  };

export const presses: Presses = {
  other: {
    join: withTournament((context, tournament) => joinOrLeave(context, tournament, true)),
    quit: withTournament((context, tournament) => joinOrLeave(context, tournament, false)),
    begin: withTournament(async (context, tournament) => {
      const started = await startTournament(context.service, officialOf(context), tournament);
      await (started.ok ? tell(context, context.t('tournament.started')) : refuse(context, started.refusal));
    }),
    scrap: withTournament(async (context, tournament) => {
      await finish(
        context,
        await cancelTournament(context.service, officialOf(context), tournament),
        context.t('tournament.cancelled'),
      );
    }),
  },
};

function officialOf(context: Context): Official {
  return { ...context.caller, isManager: isManager(context) };
}

export function create(context: Context, wish: Wish): Promise<void> {
  const { service, caller, interaction, reply, t } = context;
  return inServer(context, async (venue) => {
    if (!botCanPost(venue)) return tell(context, t('tournament.needsBot'));
    const setting = await settingHere(context);
    if (!setting) return;
    const settings = {
      name: wish.name,
      mode: wish.mode ?? setting.mode,
      pace: wish.pace ?? 'live',
      bestOf: wish.bestOf ?? 1,
      language: setting.language,
      threads: takesThreads(interaction) && missingForThreads(interaction).length === 0,
    };
    const created = await createTournament(service, caller, venue, settings, wish.minutes);
    if (!created.ok) return refuse(context, created.refusal);
    const messageId = await reply.say(
      publicly(await tournamentCard(wordsIn(settings.language), created.value)),
    );
    await notePost(service, created.value.id, { messageId });
  });
}

/** Joins or leaves a tournament. The chore redraws the card a moment later, once for everyone who pressed. */
async function joinOrLeave(context: Context, tournament: Tournament, joins: boolean): Promise<void> {
  const { service, caller, t } = context;
  const signed = await enter(service, caller, tournament, joins);
  await (signed.ok
    ? tell(context, t(joins ? 'tournament.joined' : 'tournament.left'))
    : refuse(context, signed.refusal));
}

export function show(context: Context, named: string | null): Promise<void> {
  const { service, reply, t } = context;
  return inServer(context, async () => {
    const tournaments = await candidates(context, named);
    if (tournaments.length === 0) return invite(context, t('tournament.none'));
    for (const tournament of tournaments) {
      await reply.whisper(privately(await tournamentCard(t, tournament)));
      if (!tournament.crowned) await redrawSoon(service, tournament);
    }
  });
}

export function awardPairing(context: Context, winner: Person, named: string | null): Promise<void> {
  const { service, t } = context;
  const hasPairing = (tournament: Tournament): boolean => pairingOf(tournament, winner.id) >= 0;
  return withChosenTournament(context, named, hasPairing, async (tournament) => {
    const awarded = await award(service, officialOf(context), tournament, winner.id);
    await finish(context, awarded, t('tournament.awarded', { name: escaped(personName(t, winner.name)) }));
  });
}

export function askToCancel(context: Context, named: string | null): Promise<void> {
  const { service, caller, t } = context;
  return withChosenTournament(
    context,
    named,
    ({ organiserId }) => organiserId === caller.id,
    async (tournament) => {
      const refused = await whyNotCancel(service, officialOf(context), tournament);
      if (refused) return refuse(context, refused.refusal);
      const question = t('tournament.askCancel', { name: escaped(tournamentName(t, tournament.settings)) });
      const callOff = button(t, 'callOff', [], { id: customId('scrap', tournament.id) });
      return confirm(context, question, [callOff], { no: 'keep' });
    },
  );
}

export async function suggestTournaments(context: Context, typed: string): Promise<void> {
  const tournaments = await candidates(context, typed);
  await context.reply.suggest(tournaments.map((each) => ({ name: labelOf(context, each), value: each.id })));
}

function labelOf({ t }: Context, tournament: Tournament): string {
  return dotted(tournamentName(t, tournament.settings), organiserName(t, tournament));
}

async function candidates(context: Context, named: string | null): Promise<Tournament[]> {
  const { service, place } = context;
  const all = place.venue.kind === 'server' ? await tournamentsIn(service, place.venue.guildId) : [];
  const seen = all.filter(({ channelId }) => sightOf(context, channelId) !== 'hidden');
  const picked = seen.filter(({ id }) => id === named);
  return picked.length > 0 ? picked : matching(seen, named ?? '', (each) => labelOf(context, each));
}

/**
 * Acts on the one live tournament that the command can mean. If there are several, it prefers those for which
 * `isLikely` holds, and asks if that does not settle it.
 */
async function withChosenTournament(
  context: Context,
  named: string | null,
  isLikely: (tournament: Tournament) => boolean,
  work: (tournament: Tournament) => Promise<void>,
): Promise<void> {
  const live = (await candidates(context, named)).filter(({ state }) => state !== 'over');
  const [first, second] = live.some(isLikely) ? live.filter(isLikely) : live;
  await (first && !second
    ? work(first)
    : tell(context, context.t(first ? 'tournament.which' : 'tournament.none')));
}

async function finish(
  context: Context,
  ended: Result<MatchHandle[], AnyRefusal>,
  notice: string,
): Promise<void> {
  if (!ended.ok) return refuse(context, ended.refusal);
  await conclude(context, notice);
  for (const match of ended.value) await context.announcer.announce(match);
}
