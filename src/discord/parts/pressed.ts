import { ComponentType, type Interaction } from 'discord.js';

/** Whether the pressed message, as Discord now has it, still carries the button or menu option that was used. */
export function isStillOffered(interaction: Interaction): boolean {
  if (!interaction.isMessageComponent()) return false;
  return interaction.message.components
    .flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .some((each) =>
      each.type === ComponentType.StringSelect && interaction.isStringSelectMenu()
        ? each.options.some(({ value }) => value === interaction.values[0])
        : each.customId === interaction.customId,
    );
}
