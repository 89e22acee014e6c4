import type { SlashCommandStringOption } from '@discordjs/builders';
import { choiceOption, flagOption, numberOption, type Options, textOption } from '../src/discord/command.js';
import type { RulesOptions } from '../src/game/custom-rules.js';
import { parseFleet } from '../src/game/notation.js';
import type { RulesRefusal } from '../src/game/refusal.js';
import { ok, type Result } from '../src/game/result.js';
import { DUEL_MODES } from '../src/game/rules.js';
import type { PlainKey } from '../src/locales/words.js';
import { PACES } from '../src/service/service.js';

// The options that several commands share.

export const SIZE = numberOption('size', 'option.size');
export const FLEET = textOption('fleet', 'option.fleet');
export const TOUCHING = flagOption('touching', 'option.touching');
export const MATCH = textOption('match', 'option.match').setAutocomplete(true);

export function modeOption(key: PlainKey): SlashCommandStringOption {
  return choiceOption('mode', key, DUEL_MODES, (mode) => `mode.${mode}`);
}

export function paceOption(key: PlainKey): SlashCommandStringOption {
  return choiceOption('pace', key, PACES, (pace) => `pace.${pace}`);
}

export function customRules(options: Options): Result<Omit<RulesOptions, 'mode'>, RulesRefusal> {
  const typed = options.getString(FLEET.name);
  const fleet = typed === null ? null : parseFleet(typed);
  if (fleet && !fleet.ok) return fleet;
  return ok({
    size: options.getInteger(SIZE.name) ?? undefined,
    fleet: fleet?.value,
    touching: options.getBoolean(TOUCHING.name) ?? undefined,
  });
}
