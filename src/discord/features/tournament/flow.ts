import { channelMention } from '@discordjs/builders';
import { formatOf } from '../../../game/tournament/formats.js';
import { type Outlook, outlookOf } from '../../../service/competition/outlook.js';
import { entrantOf } from '../../../service/competition/progress.js';
import { after, MINUTE } from '../../../service/time.js';
import { join, leave } from '../../../service/tournaments/entering.js';
import type { Tournament } from '../../../service/tournaments/lookup.js';
import { startTournament, whyNotStart } from '../../../service/tournaments/starting.js';
import { redrawSoon } from '../../../service/tournaments/upkeep.js';
import { conclude, confirm, inServer, invite, officialOf, refuse, tell } from '../../answering/answers.js';
import type { Args, Presses } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { sightOf } from '../../answering/visibility.js';
import { type Advice, adviceFor } from '../../messages/outlook.js';
import { button, buttonRows } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { escaped } from '../../parts/names.js';
import { dotted, fitting, lines, relative, sentences } from '../../parts/text.js';
import { privately } from '../../transport/post.js';
import { chooseStart } from './calendar.js';
import { ownCard } from './card.js';
import { candidates, labelOf, onCard, withTournament } from './choosing.js';
import { awardPairing, cancel, readmit } from './officiating.js';

/** With more tournaments than this, `/tournament show` lists them, since each card is a message. */
const MAX_CARDS = 3;
/** Start asks first if the tournament is due later than this. */
const NEARLY_TIME = 15 * MINUTE;
const CONFIRMED = 'sure';

// The chore redraws the card a moment after any of these, once for everyone who pressed.
export const presses: Presses = {
  onResult: {
    nextMatch: (context, { settings }) =>
      withTournament(askForMatch)(context, [settings.tournament?.id ?? '']),
  },
  other: {
    when: chooseStart,
    join: onCard(enter),
    pairMe: withTournament(askForMatch),
    quit: onCard(quit),
    begin: onCard(begin),
    scrap: withTournament(cancel),
    award: withTournament(awardPairing),
    letBack: withTournament(readmit),
  },
};

function advice({ t, captain }: Context, { id }: Tournament, outlook: Outlook): Advice {
  return adviceFor(t, id, outlook, captain.pings);
}

function advise(context: Context, tournament: Tournament, outlook: Outlook): Promise<void> {
  const { text, buttons } = advice(context, tournament, outlook);
  return tell(context, text, buttonRows(...buttons));
}

function ownOutlook({ service, caller }: Context, tournament: Tournament): Outlook {
  return outlookOf(tournament, caller.id, service.now());
}

async function enter(context: Context, tournament: Tournament): Promise<void> {
  const joined = await join(context.service, context.caller, tournament);
  await (joined.ok ? advise(context, tournament, joined.value) : refuse(context, joined.refusal));
}

/** An arena's threads hold many results and pings, so Next match works for any entrant, whoever's it is on. */
function askForMatch(context: Context, tournament: Tournament): Promise<void> {
  return entrantOf(tournament, context.caller.id)
    ? enter(context, tournament)
    : advise(context, tournament, ownOutlook(context, tournament));
}

async function quit(context: Context, tournament: Tournament, [answer]: Args): Promise<void> {
  const { service, caller, reply, t } = context;
  const { stage } = ownOutlook(context, tournament);
  if (formatOf(tournament).eliminates && (stage === 'through' || stage === 'opening') && answer !== CONFIRMED)
    return confirm(context, t('tournament.askLeave'), [
      button(t, 'leave', [], { id: customId('quit', tournament.id, CONFIRMED) }),
    ]);
  const left = await leave(service, caller, tournament);
  if (!left.ok) return refuse(context, left.refusal);
  const { text, buttons } = advice(context, tournament, left.value);
  if (answer === CONFIRMED) return conclude(context, text);
  const isOffTheList = left.value.stage === 'outside' && stage !== 'outside';
  // A private copy of the card may have Leave first, where a double tap would land on this answer's Join.
  const rows = reply.pressed?.kind === 'ephemeral' ? [] : buttonRows(...buttons);
  await tell(context, sentences(isOffTheList && t('tournament.left'), text), rows);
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
      const outlook = ownOutlook(context, tournament);
      await reply.whisper(privately(await ownCard(service, t, tournament, outlook, context.captain.pings)));
      if (!tournament.crowned) await redrawSoon(service, tournament);
    }
  });
}
