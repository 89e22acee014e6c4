import type { BySeat } from '../game/seat.js';
import type { Words } from '../locales/words.js';
import type { Nameplate } from './names.js';

export interface Picture {
  readonly png: Buffer;
  /** What it shows, in at most `ALT_LIMIT` characters. */
  readonly alt: string;
}

/** Who is playing, and the language to say it in. A picture takes only the names, so it suits any language. */
export interface Caption {
  readonly names: BySeat<Nameplate>;
  readonly t: Words;
}

/** Discord's limit for an attachment's description. */
export const ALT_LIMIT = 1024;
