import {
  SlashCommandBooleanOption,
  SlashCommandIntegerOption,
  SlashCommandStringOption,
} from '@discordjs/builders';
import type { ChatInputCommandInteraction } from 'discord.js';
import { LETTERED_LIMITS, MIN_SIZE, makeRules } from '../src/game/custom-rules.js';
import { parseFleet } from '../src/game/notation.js';
import type { RulesRefusal } from '../src/game/refusal.js';
import type { Result } from '../src/game/result.js';
import type { Mode, Rules } from '../src/game/rules.js';

type Options = ChatInputCommandInteraction['options'];

export const SIZE = new SlashCommandIntegerOption()
  .setName('size')
  .setDescription(`Cells along each side, ${MIN_SIZE} to ${LETTERED_LIMITS.size}`);

export const FLEET = new SlashCommandStringOption()
  .setName('fleet')
  .setDescription(`Vessel lengths, like 5 4 3 3 2 (${LETTERED_LIMITS.vessels} at most)`);

export const TOUCHING = new SlashCommandBooleanOption()
  .setName('touching')
  .setDescription('Whether vessels may touch. False forbids even corners');

export function rulesFrom(options: Options, mode: Mode): Result<Rules, RulesRefusal> {
  const typed = options.getString(FLEET.name);
  const fleet = typed === null ? null : parseFleet(typed);
  if (fleet && !fleet.ok) return fleet;
  return makeRules({
    mode,
    size: options.getInteger(SIZE.name) ?? undefined,
    fleet: fleet?.value,
    touching: options.getBoolean(TOUCHING.name) ?? undefined,
  });
}

export function choice<T extends string>(
  name: string,
  description: string,
  values: readonly T[],
  label: (value: T) => string = String,
): SlashCommandStringOption {
  const choices = values.map((value) => ({ name: label(value), value }));
  return new SlashCommandStringOption().setName(name).setDescription(description).addChoices(choices);
}

export function chosen<T extends string>(options: Options, name: string, values: readonly T[]): T | null {
  return values.find((value) => value === options.getString(name)) ?? null;
}
