import { WEAPON_NAMES, WEAPONS } from '../../../game/weapons.js';
import { isAlone, isHunt, type MatchHandle } from '../../../service/handle.js';
import { mayEndRaid } from '../../../service/matches/raids.js';
import {
  canClaimWin,
  canGiveTime,
  claimWin,
  giveMoreTime,
  losesOnTime,
} from '../../../service/matches/rulings.js';
import { hasCrew, seatOf } from '../../../service/seats.js';
import { back, isBackingOpen } from '../../../service/spectators/backing.js';
import { conclude, officialOf, refuse, tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import { answerChange } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { resumeBoard } from '../../answering/show.js';
import { weaponLine } from '../../messages/aim.js';
import { termsOf } from '../../messages/card.js';
import { backingButtons } from '../../messages/public-board.js';
import { button, buttonRows, type Choice, Danger, Primary, playRows } from '../../parts/components.js';
import { customId, IN_PLACE } from '../../parts/custom-id.js';
import { flagged, nameOf, titleOf } from '../../parts/names.js';
import { lines, sentences } from '../../parts/text.js';
import { privately } from '../../transport/post.js';

// The More button, which states the rules and offers everything that anyone can do in a match besides firing.

export const presses: Presses = {
  inMatch: {
    more: showMore,
    async back(context, match, [side]): Promise<void> {
      const { service, caller, t } = context;
      const seat = side === '1' ? 1 : 0;
      const refused = await back(service, caller, match, seat);
      await (refused
        ? refuse(context, refused.refusal)
        : tell(context, t('board.backed', { name: flagged(t, match, seat) })));
    },
    async claim(context, match): Promise<void> {
      const { service, caller, uptime, t } = context;
      await answerChange(context, await claimWin(service, caller, match, uptime), 'board', (ended) =>
        conclude(context, t(ended.spectate().ending?.winner === null ? 'admin.ended' : 'more.claimed')),
      );
    },
  },
  onPing: {
    async time(context, match): Promise<void> {
      const { service, caller, t } = context;
      await answerChange(context, await giveMoreTime(service, caller, match), 'aside', (given) => {
        const key = given.settings.pace === 'relaxed' ? 'more.daysGiven' : 'more.timeGiven';
        return conclude(context, t(key, { name: nameOf(t, given, given.turn) }));
      });
    },
  },
};

async function showMore(context: Context, match: MatchHandle): Promise<void> {
  const { t, caller, captain, service, reply, place } = context;
  const { id } = match;
  await resumeBoard(context, match);
  if (match.phase === 'over') return refuse(context, { code: 'match-over' });
  const seat = seatOf(match, caller.id);
  const isWaiting = seat !== null && seat !== match.turn;
  const offersDm = seat !== null && captain.dm !== 'on' && !isAlone(match) && !place.isBotDm;
  const { weapons } = match.rules;
  const offersBacking = weapons && seat === null && match.kind === 'duel' && isBackingOpen(match.spectate());
  const mayEnd = hasCrew(match) && (await mayEndRaid(service, officialOf(context), match));
  const claim = losesOnTime(match.settings, match.spectate(), match.turn) ? 'claim' : 'callOff';
  const options = buttonRows(
    ...(offersBacking ? backingButtons(t, match) : []),
    isWaiting && canGiveTime(match) && button(t, 'time', [id], { style: Primary }),
    isWaiting &&
      canClaimWin(match, service.now()) &&
      button(t, claim, [], { id: customId('claim', id), style: Primary }),
    offersDm && button(t, 'dm'),
    button(t, captain.text ? 'pictures' : 'text'),
  );
  // A double tap on More lands on the last row, so that holds one button which changes nothing. Leaving only
  // asks, and its question has Cancel in the same place.
  const leave: Partial<Choice> = { id: customId('leave', id, IN_PLACE), style: Danger };
  const lastRow =
    mayEnd || seat !== null ? buttonRows(button(t, mayEnd ? 'endRaid' : 'resign', [], leave)) : playRows(t);
  const rows = [...options, ...lastRow];
  const hints = sentences(offersDm && t('more.dm'), !captain.text && t('more.text'));
  const terms = isHunt(match)
    ? weapons && sentences(t('rules.until-miss'), t('rules.weapons'))
    : termsOf(t, match);
  const arsenal = weapons
    ? WEAPON_NAMES.map((weapon) => `⚡${WEAPONS[weapon].cost} ${weaponLine(t, weapon)}`)
    : [];
  await reply.whisper(
    privately({ content: lines(titleOf(t, match), terms, ...arsenal, t('help.marks'), hints), rows }),
  );
}
