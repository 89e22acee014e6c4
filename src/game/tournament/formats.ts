import { ARENA } from './arena.js';
import type { Format } from './format.js';
import { KNOCKOUT } from './knockout.js';

export const FORMAT_NAMES = ['knockout', 'arena'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export const FORMATS: Readonly<Record<FormatName, Format>> = { knockout: KNOCKOUT, arena: ARENA };

export function formatOf({ settings }: { readonly settings: { readonly format: FormatName } }): Format {
  return FORMATS[settings.format];
}
