import { type APIButtonComponentWithCustomId, ButtonStyle, ComponentType } from 'discord.js';
import type { KeyIn, Words } from '../../locales/words.js';
import type { Row } from '../transport/post.js';
import { customId } from './custom-id.js';
import { clip } from './text.js';

export const { Primary, Secondary, Success, Danger } = ButtonStyle;

export interface Choice {
  readonly id: string;
  readonly label: string;
  readonly style?: APIButtonComponentWithCustomId['style'];
  readonly disabled?: boolean;
  /** Adds a tick to a menu's option, since an option has no colour. */
  readonly isMarked?: boolean;
}

const MAX_LABEL = 80;
export const PER_ROW = 5;
const PER_MENU = 25;
/** Two rows of buttons. Longer lists become menus. */
const MAX_BUTTONS = 10;

/** A button whose id and label both come from the name of its action. */
export function button(
  t: Words,
  action: KeyIn<'button'>,
  args: readonly (string | number)[] = [],
  look: Partial<Choice> = {},
): Choice {
  return { id: customId(action, ...args), label: t(`button.${action}`), ...look };
}

export function refreshButton(t: Words, matchId: string): Choice {
  return button(t, 'refresh', [], { id: customId('fleet', matchId) });
}

/** The way into a match, for a message that would otherwise lead nowhere. */
export function playRows(t: Words): Row[] {
  return buttonRows(button(t, 'play', [], { style: Primary }));
}

/**
 * The last row of a list whose buttons each ask a question. A question's own buttons appear over the last
 * row, so this keeps them from under the finger.
 */
export function cancelRows(t: Words): Row[] {
  return buttonRows(button(t, 'cancel'));
}

/** Spreads buttons evenly over as few rows as will hold them. */
export function buttonRows(...choices: readonly (Choice | false)[]): Row[] {
  const buttons = choices.filter((choice) => choice !== false);
  return evenly(buttons, PER_ROW).map((row) => ({
    type: ComponentType.ActionRow,
    components: row.map(({ id, label, style = Secondary, disabled = false }) => ({
      type: ComponentType.Button,
      custom_id: id,
      label: clip(label, MAX_LABEL),
      style,
      disabled,
    })),
  }));
}

/**
 * Lays out choices as buttons or, for a long list, as menus. The number of rows depends only on the number of
 * choices, so nothing shifts as they are used up. A menu option's value is the id that its button would have,
 * so both are routed alike.
 */
export function choiceRows(
  name: string,
  choices: readonly Choice[],
  placeholder: (from: string, to: string) => string,
): Row[] {
  if (choices.length <= MAX_BUTTONS) return buttonRows(...choices);
  return evenly(choices, PER_MENU).map((part, index) => {
    const open = part.filter(({ disabled }) => !disabled);
    const options = (open.length > 0 ? open : part.slice(0, 1)).map(({ id, label, isMarked }) => ({
      label,
      value: id,
      ...(isMarked && { emoji: { name: '✅' } }),
    }));
    const menu = {
      type: ComponentType.StringSelect,
      custom_id: customId('menu', name, index),
      placeholder: placeholder(part[0]?.label ?? '', part.at(-1)?.label ?? ''),
      disabled: open.length === 0,
      options,
    } as const;
    return { type: ComponentType.ActionRow, components: [menu] };
  });
}

function evenly<T>(items: readonly T[], most: number): T[][] {
  const count = Math.ceil(items.length / most);
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}
