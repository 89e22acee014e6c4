import { sameCell } from '../../../game/cell.js';
import { LETTERED_LIMITS } from '../../../game/custom-rules.js';
import { isBeforeBattle } from '../../../game/match.js';
import { MAX_INPUT, type Placement, parsePlacement } from '../../../game/notation.js';
import type { PlacementRefusal } from '../../../game/refusal.js';
import type { Result } from '../../../game/result.js';
import { type Direction, slotsLeft } from '../../../game/vessel.js';
import { botCanPost, isInvited, type MatchHandle } from '../../../service/handle.js';
import { findMatch } from '../../../service/matches/lookup.js';
import { meantMatch } from '../../../service/matches/meant.js';
import { type Arrangement, fleetMark, type Placing, place, unready } from '../../../service/matches/moves.js';
import type { AnyRefusal } from '../../../service/refusal.js';
import { isHeldIn, seatOf } from '../../../service/seats.js';
import type { Manner } from '../../announce/route.js';
import { refuse, tell } from '../../answering/answers.js';
import type { Args, MatchPress, Presses } from '../../answering/buttons.js';
import { answerChange } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { showBoard } from '../../answering/show.js';
import { inMeantMatch } from '../../answering/which-match.js';
import { exampleFor, FORM_FIELD, type Hand, shipForm, takeInHand } from '../../messages/panel.js';
import { customId, decodeBerths, decodeCells, encodeBerths } from '../../parts/custom-id.js';
import { refusalWords } from '../../parts/refusals.js';
import { lines, sentences } from '../../parts/text.js';
import { vocabularyOf } from '../../parts/vocabulary.js';

const onPanel =
  (arrangement: Arrangement, ready = false): MatchPress =>
  (context, match, [shown = '']) =>
    arrange(context, match, { arrangement, ready, shown });

export const presses: Presses = {
  inMatch: {
    early: placeEarly,
    quick: quickStart('both'),
    shuffle: onPanel('shuffle'),
    undo: onPanel('undo'),
    clear: onPanel('clear'),
    ready: onPanel('keep', true),
    async unready(context, match): Promise<void> {
      const unlocked = await unready(context.service, context.caller, match);
      if (!unlocked.ok) return refusePlacement(context, match, unlocked.refusal);
      await answerChange(context, unlocked, 'board', (placing) => showBoard(context, placing));
    },
    hand: showBerths(true),
    berth: showBerths(false),
    rotate: showBerths(false),
    overview: (context, match) => showBoard(context, match),
    moor,
    type: openForm,
    typed: submitForm,
    place: (context, match, [ready, placement = '']) =>
      arrange(context, match, { arrangement: decodePlacement(placement), ready: ready === '1' }),
  },
  onPing: { mineQuick: quickStart('aside') },
};

export async function placeTyped(
  context: Context,
  text: string,
  ready: boolean,
  named: string | null,
): Promise<void> {
  const { service, caller, place: here } = context;
  const idFor = (match: MatchHandle): string | null => {
    const parsed = read(context, match, text);
    return parsed.ok ? customId('place', match.id, Number(ready), encodePlacement(parsed.value)) : null;
  };
  const fits = (match: MatchHandle): boolean => read(context, match, text).ok;
  const meant = await meantMatch(service, caller.id, here, { purpose: 'place', named, fits });
  await inMeantMatch(context, meant, idFor, (match) => arrangeTyped(context, match, text, { ready }));
}

/**
 * Changes the caller's fleet. `typed` is what they wrote, if anything. Its answer must be private, because
 * Discord lets others read the arguments behind a public one.
 */
async function arrange(
  context: Context,
  match: MatchHandle,
  placing: Placing,
  typed?: string,
): Promise<void> {
  const { service, caller, drafts } = context;
  const placed = await place(service, caller, match, placing);
  if (!placed.ok) return refusePlacement(context, match, placed.refusal, typed);
  const isSecret = typed !== undefined;
  if (isSecret) drafts.delete(draftKey(match.id, caller.id));
  const isInItsChat = !botCanPost(match.venue) && isHeldIn(match, context.place.venue.channelId);
  const offersStart = isSecret && !isBeforeBattle(placed.value) && isInItsChat;
  const hand = nextInHand(context, placed.value, placing.arrangement);
  await answerChange(context, placed, isSecret ? 'private' : 'board', (after) =>
    showBoard(context, after, { offersStart, hand }),
  );
}

/**
 * After a ship is placed by taps, the next unplaced one is picked up. No column is open, so a double tap
 * places nothing.
 */
function nextInHand({ caller }: Context, match: MatchHandle, arrangement: Arrangement): Hand | undefined {
  const view = match.seenBy(caller);
  if (!view || typeof arrangement === 'string' || !('slot' in arrangement)) return undefined;
  const left = slotsLeft(view.rules, view.grids[view.viewer].vessels);
  const slot = left.find((each) => each > arrangement.slot) ?? left[0];
  return slot === undefined ? undefined : takeInHand(view, slot, arrangement.to.direction);
}

function placeEarly(context: Context, match: MatchHandle): Promise<void> {
  const seat = seatOf(match, context.caller.id);
  if (match.phase === 'challenge' && seat !== match.host)
    return tell(context, context.t('panel.acceptFirst'));
  return seat === null ? refuse(context, { code: 'not-a-captain' }) : showBoard(context, match);
}

function quickStart(manner: Manner): MatchPress {
  return async (context, match) => {
    const { service, caller } = context;
    const placed = await place(service, caller, match, { arrangement: 'random', ready: true });
    await answerChange(context, placed, manner, (after) => showBoard(context, after));
  };
}

function directionOf(letter: string | undefined): Direction {
  return letter === 'V' ? 'V' : 'H';
}

/** Picks up a ship or, if it is in hand already, opens a column for it or rotates it, and shows where it can go. */
function showBerths(isPickUp: boolean): MatchPress {
  return (context, match, [, slot, letter, column]) => {
    const view = match.seenBy(context.caller);
    if (!view || placementFault(context, match))
      return refusePlacement(context, match, { code: 'fleet-locked' });
    const direction = directionOf(letter);
    const hand = isPickUp
      ? takeInHand(view, Number(slot), direction)
      : { slot: Number(slot), direction, column: column ? Number(column) : null };
    return showBoard(context, match, { hand });
  };
}

function moor(context: Context, match: MatchHandle, [shown = '', slot, direction, at]: Args): Promise<void> {
  const [cell = { x: 0, y: 0 }] = decodeCells(at);
  const arrangement = { slot: Number(slot), to: { ...cell, direction: directionOf(direction) } };
  const view = match.seenBy(context.caller);
  const ship = view?.grids[view.viewer].vessels.find((vessel) => vessel.slot === arrangement.slot);
  // The ship is already there, so this is the second tap of a double tap.
  if (ship && sameCell(ship, cell) && ship.direction === arrangement.to.direction)
    return showBoard(context, match, { hand: nextInHand(context, match, arrangement) });
  return arrange(context, match, { arrangement, shown });
}

async function openForm(context: Context, match: MatchHandle, [shown]: Args): Promise<void> {
  const { t, caller, reply, drafts, interaction } = context;
  const view = match.seenBy(caller);
  const isStale = view && shown && shown !== fleetMark(view.grids[view.viewer].vessels);
  if (!view || isStale || placementFault(context, match))
    return refusePlacement(context, match, { code: 'stale-panel' });
  const form = shipForm(t, match.id, view, interaction.id, drafts.get(draftKey(match.id, caller.id)));
  if (!(await reply.form(form))) await tell(context, t('form.tooLate'));
}

function submitForm(context: Context, match: MatchHandle, [shown]: Args): Promise<void> {
  const { interaction, t } = context;
  if (!interaction.isModalSubmit()) return tell(context, t('notice.unknown'));
  const text = interaction.fields.getTextInputValue(FORM_FIELD);
  return arrangeTyped(context, match, text, shown ? { shown } : {});
}

function arrangeTyped(
  context: Context,
  match: MatchHandle,
  text: string,
  rest: Omit<Placing, 'arrangement'>,
): Promise<void> {
  const parsed = read(context, match, text);
  return parsed.ok
    ? arrange(context, match, { ...rest, arrangement: parsed.value }, text)
    : refusePlacement(context, match, parsed.refusal, text);
}

function read({ caller, t }: Context, match: MatchHandle, text: string): Result<Placement, PlacementRefusal> {
  const view = match.seenBy(caller);
  return parsePlacement(text, match.rules, view?.grids[view.viewer].vessels, vocabularyOf(t));
}

/** The reason why the caller cannot place ships at all, or null if they can. */
function placementFault({ caller }: Context, match: MatchHandle): AnyRefusal | null {
  const view = match.seenBy(caller);
  if (!view) return { code: 'not-a-captain' };
  if (view.phase === 'over') return { code: 'match-over' };
  if (isInvited(match, caller.id)) return { code: 'not-accepted' };
  return view.grids[view.viewer].ready ? { code: 'fleet-locked' } : null;
}

/** Explains a refusal on an up-to-date panel, so that the next try is one press away. */
async function refusePlacement(
  context: Context,
  stale: MatchHandle,
  refused: AnyRefusal,
  typed?: string,
): Promise<void> {
  const { t, service, caller, drafts, reply } = context;
  const match = (await findMatch(service, stale.id)) ?? stale;
  const view = match.seenBy(caller);
  const fault = placementFault(context, match);
  if (!view || isInvited(match, caller.id)) return refuse(context, fault ?? refused);
  const reason = view.phase === 'battle' ? t('panel.battleBegun') : refusalWords(t, fault ?? refused);
  // Before the battle, a locked fleet's panel is shown even for a command, since it has Unready.
  if (!isBeforeBattle(view) && !reply.pressed) return tell(context, reason);
  if (fault || typed === undefined) return showBoard(context, match, { notice: reason });

  drafts.set(draftKey(match.id, caller.id), typed.slice(0, MAX_INPUT));
  const example = exampleFor(view);
  const outcome = 'nth' in refused ? t('panel.nonePlaced', { nth: refused.nth }) : t('panel.nothingPlaced');
  await showBoard(context, match, {
    notice: lines(reason, sentences(outcome, example && t('panel.example', { example }))),
  });
}

function encodePlacement(placement: Placement): string {
  if (typeof placement === 'string') return `-${placement}`;
  // To keep the id short, we keep one ship more than the largest fleet. That is enough to be refused as too
  // many.
  const berths = placement.slice(0, LETTERED_LIMITS.vessels + 1);
  const slots = berths
    .map(({ slot }) => slot?.toString(36) ?? '_')
    .join('')
    .replace(/_+$/, '');
  // Slots are added only for ships that were named, and only if the id has room. A ship then takes four
  // characters, and the rest of the id leaves 70.
  return [encodeBerths(berths), ...(slots && berths.length * 4 < 70 ? [slots] : [])].join('.');
}

function decodePlacement(text: string): Placement {
  if (text === '-random' || text === '-clear') return text === '-random' ? 'random' : 'clear';
  const [berths = '', slots = ''] = text.split('.');
  return decodeBerths(berths).map((berth, nth) => {
    const slot = Number.parseInt(slots.charAt(nth), 36);
    return Number.isNaN(slot) ? berth : { ...berth, slot };
  });
}

function draftKey(matchId: string, captainId: string): string {
  return `${matchId} ${captainId}`;
}
