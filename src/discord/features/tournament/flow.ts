import { channelMention } from '@discordjs/builders';
import { formatOf } from '../../../game/tournament/formats.js';
import { entrantOf, isInAMatch, positionOf } from '../../../service/competition/progress.js';
import type { MatchHandle } from '../../../service/handle.js';
import { after, MINUTE } from '../../../service/time.js';
import { join, leave } from '../../../service/tournaments/entering.js';
import { findTournament, type Tournament } from '../../../service/tournaments/lookup.js';
import { startTournament, whyNotStart } from '../../../service/tournaments/starting.js';
import { redrawSoon } from '../../../service/tournaments/upkeep.js';
import { conclude, confirm, inServer, invite, officialOf, refuse, tell } from '../../answering/answers.js';
import type { Args, Presses } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { sightOf } from '../../answering/visibility.js';
import { button } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { escaped } from '../../parts/names.js';
import { dotted, fitting, lines, relative } from '../../parts/text.js';
import { privately } from '../../transport/post.js';
import { chooseStart } from './calendar.js';
import { cardOf } from './card.js';
import { candidates, labelOf, onCard, withTournament } from './choosing.js';
import { awardPairing, cancel, readmit } from './officiating.js';

/** With more tournaments than this, `/tournament show` lists them, since each card is a message. */
const MAX_CARDS = 3;
/** Start asks first if the tournament is due later than this. */
const NEARLY_TIME = 15 * MINUTE;
const CONFIRMED = 'sure';

// The chore redraws the card a moment after any of these, once for everyone who pressed.
export const presses: Presses = {
  onResult: { nextMatch },
  other: {
    when: chooseStart,
    join: onCard(enter),
    quit: onCard(quit),
    begin: onCard(begin),
    scrap: withTournament(cancel),
    award: withTournament(awardPairing),
    letBack: withTournament(readmit),
  },
};

async function enter(context: Context, tournament: Tournament): Promise<void> {
  const { service, caller, captain, t } = context;
  const joined = await join(service, caller, tournament);
  if (!joined.ok) return refuse(context, joined.refusal);
  if (joined.value === 'playing') return tell(context, t('arena.inMatch'));
  if (!captain.pings) return tell(context, t('tournament.joinedWithoutPings'));
  await tell(context, t(joined.value === 'waiting' ? 'arena.waiting' : 'tournament.joined'));
}

/** An arena's threads hold many results, so the button works for any entrant, whoever's result it is on. */
async function nextMatch(context: Context, { settings }: MatchHandle): Promise<void> {
  const { service, caller, t } = context;
  const tournament = settings.tournament && (await findTournament(service, settings.tournament.id));
  if (!tournament) return refuse(context, { code: 'tournament-over' });
  await (entrantOf(tournament, caller.id) ? enter(context, tournament) : tell(context, t('arena.joinFirst')));
}

async function quit(context: Context, tournament: Tournament, [answer]: Args): Promise<void> {
  const { service, caller, t } = context;
  const { id, state } = tournament;
  const knocksOut = state === 'running' && formatOf(tournament).eliminates;
  const isBetweenMatches = positionOf(tournament, caller.id) >= 0 && !isInAMatch(tournament, caller.id);
  if (knocksOut && isBetweenMatches && answer !== CONFIRMED)
    return confirm(context, t('tournament.askLeave'), [
      button(t, 'leave', [], { id: customId('quit', id, CONFIRMED) }),
    ]);
  const left = await leave(service, caller, tournament);
  if (!left.ok) return refuse(context, left.refusal);
  const keepsPoints = state === 'running' && !knocksOut && entrantOf(tournament, caller.id);
  await (answer === CONFIRMED ? conclude : tell)(context, t(keepsPoints ? 'arena.left' : 'tournament.left'));
}

async function begin(context: Context, tournament: Tournament, [answer]: Args): Promise<void> {
  const { service, t } = context;
  const { id, settings, closesAt } = tournament;
  const isEarly = settings.isTimed && closesAt > after(service.now(), NEARLY_TIME);
  if (isEarly && answer !== CONFIRMED && !whyNotStart(tournament, officialOf(context))) {
    const question = t(settings.weekly ? 'calendar.askEarlyWeekly' : 'calendar.askEarly', {
      when: relative(closesAt),
    });
    return confirm(context, question, [button(t, 'beginNow', [], { id: customId('begin', id, CONFIRMED) })]);
  }
  const started = await startTournament(service, officialOf(context), tournament);
  if (!started.ok) return refuse(context, started.refusal);
  await (answer === CONFIRMED ? conclude : tell)(context, t('tournament.started'));
}

export function show(context: Context, named: string | null): Promise<void> {
  const { service, reply, t } = context;
  return inServer(context, async () => {
    const tournaments = await candidates(context, named);
    if (tournaments.length === 0) return invite(context, t('tournament.none'));
    // A moderator learns that a tournament is in a channel that they cannot see, but not who is playing.
    if (
      tournaments.length > MAX_CARDS ||
      tournaments.some(({ channelId }) => sightOf(context, channelId) === 'hidden')
    ) {
      const list = tournaments.map(
        (each) => `- ${dotted(escaped(labelOf(t, each)), channelMention(each.channelId))}`,
      );
      return tell(context, lines(t('tournament.list'), ...fitting(list, t('tournament.list').length)));
    }
    for (const tournament of tournaments) {
      await reply.whisper(privately(await cardOf(service, t, tournament, ownPlace(context, tournament))));
      if (!tournament.crowned) await redrawSoon(service, tournament);
    }
  });
}

function ownPlace({ t, caller }: Context, tournament: Tournament): string | null {
  const standings = formatOf(tournament).standings(tournament.pairings, tournament.entrants);
  const own = standings.find(({ number }) => number === entrantOf(tournament, caller.id)?.number);
  return own ? t('arena.ownPlace', { place: own.place, count: standings.length, points: own.points }) : null;
}
