import { other } from '../../../game/seat.js';
import { isLongEnough, RATED_SHOTS } from '../../../service/competition/fair-play.js';
import { inKnockout, isAlone, isHunt, type MatchHandle, sharesFleet } from '../../../service/handle.js';
import { decline } from '../../../service/matches/challenges.js';
import { meantMatch } from '../../../service/matches/meant.js';
import { resign } from '../../../service/matches/moves.js';
import { hasCrew, seatOf } from '../../../service/seats.js';
import { conclude, confirm, refuse } from '../../answering/answers.js';
import type { Args, Presses } from '../../answering/buttons.js';
import { answerChange } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { askToEndRaid } from '../../answering/raiding.js';
import { showBoard } from '../../answering/show.js';
import { inMeantMatch } from '../../answering/which-match.js';
import { button, cancelRows } from '../../parts/components.js';
import { customId, IN_PLACE } from '../../parts/custom-id.js';
import { huntName, nameOf, numberOf } from '../../parts/names.js';
import { refusalWords } from '../../parts/refusals.js';
import { sentences } from '../../parts/text.js';

export const presses: Presses = {
  inMatch: {
    leave: (context, match, [where]) => askToLeave(context, match, where === IN_PLACE),
    resign: leave,
  },
};

export async function findMatchToLeave(context: Context, named: string | null): Promise<void> {
  const { service, caller, place, t } = context;
  const meant = await meantMatch(service, caller.id, place, { purpose: 'leave', named });
  const idFor = ({ id }: MatchHandle): string => customId('leave', id);
  await inMeantMatch(context, meant, idFor, (match) => askToLeave(context, match, false), cancelRows(t));
}

/**
 * Asks the caller to confirm leaving. The button records the phase, so that a late Call off cannot resign a
 * battle.
 */
function askToLeave(context: Context, match: MatchHandle, inPlace: boolean): Promise<void> {
  const { t, caller } = context;
  if (hasCrew(match)) return askToEndRaid(context, match, inPlace);
  const seat = seatOf(match, caller.id);
  if (seat === null) return refuse(context, { code: 'not-a-captain' });
  if (match.phase === 'over') return refuse(context, { code: 'match-over' });
  const ask = (question: string, verb: 'giveUp' | 'callOff' | 'resign'): Promise<void> =>
    confirm(context, question, [button(t, verb, [], { id: customId('resign', match.id, match.phase) })], {
      inPlace,
      no: verb === 'callOff' ? 'keep' : 'cancel',
      // A hunt's Give up follows its weapons, so a phone may wrap it to anywhere on the last line.
      isStacked: isHunt(match),
    });

  if (isHunt(match)) {
    const question = sharesFleet(match.settings) ? 'leave.sharedHunt' : 'leave.hunt';
    return ask(
      sentences(t(question, { hunt: huntName(t, match) }), match.kind === 'daily' && t('leave.oneTry')),
      'giveUp',
    );
  }
  const about = { number: numberOf(match), name: nameOf(t, match, other(seat)) };
  if (match.phase === 'challenge') return ask(t('leave.challenge', about), 'callOff');
  const stakes = match.outcome.unrated
    ? t('leave.unrated')
    : isLongEnough(match.spectate())
      ? t('leave.rated')
      : t(match.rules.weapons ? 'leave.ratedAfterMoves' : 'leave.ratedLater', { shots: RATED_SHOTS });
  return ask(
    sentences(t('leave.match', about), stakes, inKnockout(match) && t('tournament.knockedOut')),
    'resign',
  );
}

async function leave(context: Context, match: MatchHandle, [askedIn]: Args): Promise<void> {
  const { service, caller, t } = context;
  // A button that does not say which phase it was drawn for cannot be trusted to resign.
  if (!askedIn) return askToLeave(context, match, true);
  const left = await (askedIn === 'challenge' ? decline : resign)(service, caller, match);
  if (!left.ok) return conclude(context, refusalWords(t, left.refusal));
  await answerChange(context, left, 'board', (over) =>
    isAlone(over) ? showBoard(context, over) : conclude(context, t('leave.done')),
  );
}
