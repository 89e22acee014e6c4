import type { BySeat } from '../game/seat.js';
import type { Words } from '../locales/words.js';
import type { Nameplate } from './names.js';

export interface Picture {
  readonly png: Buffer;
  /** What it shows, in at most `ALT_LIMIT` characters. */
  readonly alt: string;
}

/** Which match a picture shows. It holds no words, so the picture suits any language. */
export interface Title {
  readonly names: BySeat<Nameplate>;
  /** Null for a game that goes by no number, such as a hunt. */
  readonly number: number | null;
}

/** A title, and the language in which to describe the picture. */
export interface Caption extends Title {
  readonly t: Words;
}

/** Discord's limit for an attachment's description. */
export const ALT_LIMIT = 1024;
