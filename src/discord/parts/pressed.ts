import { ComponentType, type Message } from 'discord.js';

/** The ids of a message's buttons and of its menus' options, which are routed alike. */
export function idsOn({ components: rows }: Message): string[] {
  return rows
    .flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .flatMap((each) =>
      each.type === ComponentType.StringSelect
        ? each.options.map(({ value }) => value)
        : (each.customId ?? []),
    );
}
