import { LabelBuilder, ModalBuilder, TextInputBuilder } from '@discordjs/builders';
import { type APIModalInteractionResponseCallbackData, TextInputStyle } from 'discord.js';
import { exampleBerth, freeBerths } from '../../game/berths.js';
import { columnName } from '../../game/cell.js';
import { berthText, MAX_INPUT } from '../../game/notation.js';
import { fits } from '../../game/packing.js';
import type { Rules } from '../../game/rules.js';
import { other, type Seat } from '../../game/seat.js';
import { type Direction, directionsOf, slotsLeft } from '../../game/vessel.js';
import type { View } from '../../game/view.js';
import type { Words } from '../../locales/words.js';
import { shipTitle } from '../../render/index.js';
import type { MatchHandle } from '../../service/handle.js';
import { fleetMark } from '../../service/matches/moves.js';
import type { Activity } from '../../service/service.js';
import { pickerRows } from '../parts/cell-picker.js';
import {
  button,
  buttonRows,
  type Choice,
  choiceRows,
  PER_ROW,
  Primary,
  refreshButton,
  Secondary,
  Success,
} from '../parts/components.js';
import { customId, encodeCells } from '../parts/custom-id.js';
import { placeByLine } from '../parts/match-lines.js';
import { nameOf } from '../parts/names.js';
import { lines, sentences, small } from '../parts/text.js';
import type { Row } from '../transport/post.js';
import { touchingRule } from './card.js';

export const FORM_FIELD = 'ships';

/** The ship being placed. Each button's id carries it, so a restart loses nothing. */
export type Hand = Readonly<NonNullable<Activity['hand']>>;

/** Picks up a ship to place. It points in the `preferred` direction, unless it fits only the other way. */
export function takeInHand({ rules, grids, viewer }: View<Seat>, slot: number, preferred: Direction): Hand {
  const fitting = directionsOf(rules, rules.fleet[slot] ?? 1).filter(
    (direction) => freeBerths(rules, viewer, grids[viewer].vessels, slot, direction).length > 0,
  );
  return {
    slot,
    direction: fitting.includes(preferred) ? preferred : (fitting[0] ?? preferred),
    column: null,
  };
}

function isRotatable(rules: Rules, slot: number): boolean {
  return directionsOf(rules, rules.fleet[slot] ?? 1).length > 1;
}

export function panelText(
  t: Words,
  match: MatchHandle,
  { rules, grids, viewer }: View<Seat>,
  hand?: Hand,
): string {
  const { vessels, ready, waters } = grids[viewer];
  const isEarly = match.phase === 'challenge';
  if (ready)
    return isEarly ? t('panel.lockedEarly') : t('panel.locked', { name: nameOf(t, match, other(viewer)) });
  const deadline = small(!isEarly && match.deadline && placeByLine(t, match, match.deadline));
  if (hand) {
    const ship = shipTitle(t, rules, hand.slot);
    const canRotate = isRotatable(rules, hand.slot);
    const hasRoom = freeBerths(rules, viewer, vessels, hand.slot, hand.direction).length > 0;
    const how = t(!canRotate ? 'panel.corner' : hand.direction === 'H' ? 'panel.across' : 'panel.down', {
      ship,
    });
    return lines(hasRoom ? how : t(canRotate ? 'panel.noBerth' : 'panel.noBerthAtAll', { ship }), deadline);
  }
  if (vessels.length === rules.fleet.length) return lines(t('panel.complete'), deadline);
  const half = { from: columnName(waters.x), to: columnName(waters.x + waters.width - 1) };
  return lines(
    t(fits(rules, viewer, vessels) ? 'panel.howTo' : 'panel.noRoom'),
    sentences(rules.waters === 'halves' && t('panel.half', half), !rules.touching && touchingRule(t, rules)),
    deadline,
  );
}

/**
 * The placing panel's buttons. Each one that changes the fleet carries a mark of the layout that it was drawn
 * for, so a stale press can be refused. Their order makes a double tap harmless: the ships appear where the
 * cells were, and Refresh has the last row to itself after Ready or Quick start.
 */
export function panelRows(
  t: Words,
  match: MatchHandle,
  view: View<Seat>,
  hand: Hand | undefined,
  dm: Choice | false,
): Row[] {
  const { rules, grids, viewer } = view;
  const { vessels, ready } = grids[viewer];
  const panel = [match.id, fleetMark(vessels)];
  if (ready)
    return [...buttonRows(button(t, 'unready', [match.id]), dm), ...buttonRows(refreshButton(t, match.id))];
  if (hand) return berthRows(t, panel, view, hand);

  const left = slotsLeft(rules, vessels);
  const ships = rules.fleet.map((_, slot): Choice => {
    const placed = vessels.find((vessel) => vessel.slot === slot);
    return {
      id: customId('hand', ...panel, slot, placed?.direction ?? 'H'),
      label: shipTitle(t, rules, slot),
      style: placed ? Secondary : Primary,
      isMarked: placed !== undefined,
    };
  });
  const half = Math.ceil(ships.length / 2);
  return [
    ...buttonRows(
      button(t, 'shuffle', panel),
      button(t, 'undo', panel, { disabled: !match.canUndo(viewer) }),
      button(t, 'clear', panel, { disabled: vessels.length === 0 }),
    ),
    // The cells take two rows, so even a few ships do, or Shuffle would appear under the last ship's cell.
    ...(ships.length > PER_ROW
      ? choiceRows('ships', ships, () => t('menu.ship'))
      : [...buttonRows(...ships.slice(0, half)), ...buttonRows(...ships.slice(half))]),
    ...buttonRows(
      button(t, 'ready', panel, { style: Success, disabled: left.length > 0 }),
      button(t, 'type', panel),
      dm,
    ),
  ];
}

function berthRows(
  t: Words,
  panel: readonly string[],
  { rules, grids, viewer }: View<Seat>,
  hand: Hand,
): Row[] {
  const { slot, direction, column } = hand;
  const { vessels, waters } = grids[viewer];
  const picker = pickerRows(t, {
    waters,
    free: freeBerths(rules, viewer, vessels, slot, direction),
    column,
    cellStyle: Success,
    columnId: (x) => customId('berth', ...panel, slot, direction, x),
    cellId: (cell) => customId('moor', ...panel, slot, direction, encodeCells([cell])),
  });
  const rotated = [...panel, slot, direction === 'H' ? 'V' : 'H', column ?? ''];
  const canRotate = isRotatable(rules, slot);
  return [
    ...picker,
    ...buttonRows(button(t, 'rotate', rotated, { disabled: !canRotate }), button(t, 'overview', panel)),
  ];
}

/** An example of a placement that this captain could type now, or null if no ship can be placed. */
export function exampleFor({ rules, grids, viewer }: View<Seat>): string | null {
  const berth = exampleBerth(rules, viewer, grids[viewer].vessels);
  return berth && berthText(rules, berth);
}

/**
 * The form for typing ships. `nonce` makes its id unique, since a phone shows old text in a form whose id it
 * has seen before.
 */
export function shipForm(
  t: Words,
  matchId: string,
  view: View<Seat>,
  nonce: string,
  draft?: string,
): APIModalInteractionResponseCallbackData {
  const input = new TextInputBuilder()
    .setCustomId(FORM_FIELD)
    .setStyle(TextInputStyle.Short)
    .setMaxLength(MAX_INPUT);
  const example = exampleFor(view);
  if (example) input.setPlaceholder(example);
  if (draft) input.setValue(draft);
  const label = new LabelBuilder().setLabel(t('form.label')).setDescription(t(`form.${view.rules.shape}`));
  return new ModalBuilder()
    .setCustomId(customId('typed', matchId, fleetMark(view.grids[view.viewer].vessels), nonce))
    .setTitle(t('form.title'))
    .addLabelComponents(label.setTextInputComponent(input))
    .toJSON();
}
