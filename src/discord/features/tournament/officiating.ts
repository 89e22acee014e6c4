import { absenteeOf } from '../../../service/competition/absentees.js';
import { entrantOf, positionOf } from '../../../service/competition/progress.js';
import { objectionToEnding } from '../../../service/matches/stopping.js';
import type { Person } from '../../../service/service.js';
import { cancelTournament, whyNotCancel } from '../../../service/tournaments/cancelling.js';
import type { Tournament } from '../../../service/tournaments/lookup.js';
import { isLive } from '../../../service/tournaments/lookup.js';
import {
  award,
  letBack,
  proposeAward,
  removeCaptain,
  takesEntrants,
} from '../../../service/tournaments/officials.js';
import { conclude, confirm, officialOf, refuse, tell } from '../../answering/answers.js';
import type { Args } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { button, buttonRows } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { escapedName, tournamentTitle } from '../../parts/names.js';
import { lines } from '../../parts/text.js';
import { withChosenTournament } from './choosing.js';
import { entrantName, pairingName } from './naming.js';

// The commands of a tournament's organiser and of the server's moderators.

export function askToAward(context: Context, winner: Person, named: string | null): Promise<void> {
  const { service, t } = context;
  const hasPairing = (tournament: Tournament): boolean => positionOf(tournament, winner.id) >= 0;
  return withChosenTournament(context, named, hasPairing, async (tournament) => {
    const proposed = proposeAward(tournament, officialOf(context), winner.id);
    if (!proposed.ok) return refuse(context, proposed.refusal);
    const { position, side, pairing } = proposed.value;
    const objection =
      pairing.matchId && (await objectionToEnding(service, officialOf(context), pairing.matchId));
    if (objection) return refuse(context, objection.refusal);
    const question = t('tournament.askAward', {
      pairing: pairingName(t, tournament, pairing),
      name: escapedName(t, winner),
    });
    return confirm(context, question, [button(t, 'award', [tournament.id, position, side])]);
  });
}

export async function awardPairing(context: Context, tournament: Tournament, [at, to]: Args): Promise<void> {
  const { service, announcer, t } = context;
  const [position, side] = [Number(at), to === '1' ? 1 : 0] as const;
  const awarded = await award(service, officialOf(context), tournament, { position, side });
  if (!awarded.ok) return refuse(context, awarded.refusal);
  const name = entrantName(t, tournament, tournament.pairings[position]?.sides[side] ?? null);
  await conclude(context, t('tournament.awarded', { name }));
  if (awarded.value) await announcer.announce(awarded.value);
}

/** Removing someone who is already removed gives the same answer, so its button can always be found again. */
export function remove(context: Context, person: Person, named: string | null): Promise<void> {
  const { service, announcer, t } = context;
  const hasThem = (each: Tournament): boolean =>
    takesEntrants(each) && Boolean(entrantOf(each, person.id) ?? absenteeOf(each, person.id));
  return withChosenTournament(context, named, hasThem, async (tournament) => {
    const removed = await removeCaptain(service, officialOf(context), tournament, person.id);
    if (!removed.ok) return refuse(context, removed.refusal);
    const match = removed.value;
    const answer = lines(
      t('tournament.removed', { name: escapedName(t, person) }),
      match === 'plays-on' && t('tournament.playsOn'),
    );
    await tell(context, answer, buttonRows(button(t, 'letBack', [tournament.id, person.id])));
    if (match && match !== 'plays-on') await announcer.announce(match);
  });
}

export async function readmit(
  context: Context,
  tournament: Tournament,
  [captainId = '']: Args,
): Promise<void> {
  const { service, t } = context;
  const done = await letBack(service, officialOf(context), tournament, captainId);
  await (done.ok ? conclude(context, t('tournament.letBack')) : refuse(context, done.refusal));
}

export function askToCancel(context: Context, named: string | null): Promise<void> {
  const { caller, t } = context;
  const isOwn = ({ organiserId }: Tournament): boolean => organiserId === caller.id;
  return withChosenTournament(context, named, isOwn, (tournament) => {
    const refused = whyNotCancel(tournament, officialOf(context));
    if (refused) return refuse(context, refused.refusal);
    const question = t('tournament.askCancel', { name: tournamentTitle(t, tournament.settings) });
    const callOff = button(t, 'callOff', [], { id: customId('scrap', tournament.id) });
    // A weekly tournament's second question follows, and its answers must not appear where Call off was.
    return confirm(context, question, [callOff], {
      no: 'keep',
      isStacked: Boolean(tournament.settings.weekly),
    });
  });
}

export async function cancel(context: Context, tournament: Tournament, [weeks]: Args): Promise<void> {
  const { service, t } = context;
  const mayCancel = isLive(tournament) && !whyNotCancel(tournament, officialOf(context));
  if (tournament.settings.weekly && mayCancel && weeks === undefined) {
    const answers = (['thisWeek', 'allWeeks'] as const).map((each) =>
      button(t, each, [], { id: customId('scrap', tournament.id, each) }),
    );
    const question = t('calendar.askWhich', { name: tournamentTitle(t, tournament.settings) });
    return confirm(context, question, answers, { inPlace: true, no: 'keep' });
  }
  const cancelled = await cancelTournament(service, officialOf(context), tournament, weeks === 'allWeeks');
  await (cancelled.ok
    ? conclude(context, context.t('tournament.cancelled'))
    : refuse(context, cancelled.refusal));
}
