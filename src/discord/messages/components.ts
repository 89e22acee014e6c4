import { ActionRowBuilder, ButtonBuilder, StringSelectMenuBuilder } from '@discordjs/builders';
import { ButtonStyle } from 'discord.js';
import { MAX_CONTENT, type Row } from '../transport/post.js';

export const { Primary, Secondary, Success, Danger } = ButtonStyle;

export interface Choice {
  readonly id: string;
  readonly label: string;
  readonly style?: ButtonStyle.Primary | ButtonStyle.Secondary | ButtonStyle.Success | ButtonStyle.Danger;
  readonly disabled?: boolean;
}

const MAX_LABEL = 80;
const PER_ROW = 5;
const PER_MENU = 25;

export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** As few rows as will hold them, evenly filled. */
export function buttonRows(...choices: readonly Choice[]): Row[] {
  return evenly(choices, PER_ROW).map((row) =>
    new ActionRowBuilder<ButtonBuilder>({
      components: row.map(({ id, label, style = Secondary, disabled = false }) =>
        new ButtonBuilder({ custom_id: id, label: clip(label, MAX_LABEL), style, disabled }).toJSON(),
      ),
    }).toJSON(),
  );
}

/** An option's value is the id that its button would have had, so both are routed alike. */
export function menuRows(
  choices: readonly Choice[],
  placeholder: (first: string, last: string) => string,
): Row[] {
  const open = choices.filter(({ disabled }) => !disabled);
  return evenly(open, PER_MENU).map((menu, index) => {
    const select = new StringSelectMenuBuilder()
      .setCustomId(`menu:${index}`)
      .setPlaceholder(placeholder(menu[0]?.label ?? '', menu.at(-1)?.label ?? ''))
      .addOptions(menu.map(({ id, label }) => ({ label, value: id })));
    return new ActionRowBuilder<StringSelectMenuBuilder>().addComponents(select).toJSON();
  });
}

export function lines(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter((part) => typeof part === 'string').join('\n');
}

/** As many of the lines as one message holds beside `reserved` characters. */
export function fitting(list: readonly string[], reserved: number): string[] {
  let length = reserved;
  return list.filter((line) => {
    length += line.length + 1;
    return length <= MAX_CONTENT;
  });
}

function evenly<T>(items: readonly T[], most: number): T[][] {
  const count = Math.ceil(items.length / most);
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}
