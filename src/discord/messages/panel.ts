import { LabelBuilder, ModalBuilder, TextInputBuilder } from '@discordjs/builders';
import { type APIModalInteractionResponseCallbackData, TextInputStyle } from 'discord.js';
import { MAX_INPUT } from '../../game/notation.js';
import { fits } from '../../game/packing.js';
import type { Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { Table } from '../../service/table.js';
import { VESSEL_EXAMPLES } from '../../words/game.js';
import { customId } from '../custom-id.js';
import type { Row } from '../transport/post.js';
import { LABELS } from '../words/labels.js';
import { CARD } from '../words/match.js';
import { PANEL } from '../words/private.js';
import { touchingRule } from '../words/rules.js';
import { buttonRows, type Choice, lines, Primary, Secondary, Success } from './components.js';

export const FORM_FIELD = 'ships';

export function panelText(table: Table, { rules, grids, viewer }: View<Seat>): string {
  const { vessels, ready, waters } = grids[viewer];
  const title = PANEL.title(table, viewer);
  const deadline = table.deadline && CARD.placeBy(table.deadline);
  const left = [...rules.fleet.keys()].filter((slot) => !vessels.some((vessel) => vessel.slot === slot));
  if (ready) return lines(title, PANEL.locked(table, viewer));
  if (left.length === 0) return lines(title, PANEL.complete, deadline);
  return lines(
    title,
    PANEL.left(rules, left),
    rules.waters === 'halves' && PANEL.half(waters.x, waters.x + waters.width - 1),
    !rules.touching && touchingRule(rules),
    fits(rules, viewer, vessels) ? PANEL.howTo(rules) : PANEL.noRoom,
    deadline,
  );
}

export function panelRows(
  { id }: Table,
  { rules, grids, viewer }: View<Seat>,
  extras: readonly Choice[],
): Row[] {
  const { vessels, ready } = grids[viewer];
  if (ready) return buttonRows(...extras);
  const [empty, complete] = [vessels.length === 0, vessels.length === rules.fleet.length];
  return [
    ...buttonRows(
      { id: customId('shuffle', id), label: LABELS.shuffle, style: complete ? Secondary : Primary },
      { id: customId('type', id), label: LABELS.type, disabled: complete },
      { id: customId('ready', id), label: LABELS.ready, style: Success, disabled: !complete },
    ),
    ...buttonRows(
      { id: customId('undo', id), label: LABELS.undo, disabled: empty },
      { id: customId('clear', id), label: LABELS.clear, disabled: empty },
      ...extras,
    ),
  ];
}

export function vesselForm({ id, rules }: Table): APIModalInteractionResponseCallbackData {
  const input = new TextInputBuilder()
    .setCustomId(FORM_FIELD)
    .setStyle(TextInputStyle.Short)
    .setPlaceholder(VESSEL_EXAMPLES[rules.shape])
    .setMaxLength(MAX_INPUT);
  const label = new LabelBuilder().setLabel(PANEL.formLabel).setDescription(PANEL.formHelp(rules));
  return new ModalBuilder()
    .setCustomId(customId('typed', id))
    .setTitle(PANEL.formTitle)
    .addLabelComponents(label.setTextInputComponent(input))
    .toJSON();
}
