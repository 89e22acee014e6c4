import type { BySeat } from '../game/seat.js';
import type { Words } from '../locales/words.js';
import { DRAWABLE } from './art/lettering.js';

export interface Nameplate {
  readonly name: string;
  /** A username is always ASCII, so it stands in for a name that the fonts lack. Null if it is not stored. */
  readonly username: string | null;
}

/** For a captain with no name that can be drawn, who then goes by colour alone. */
const NAMELESS = '•••';

/** A captain's name in characters that the fonts hold. */
export function drawnName({ name, username }: Nameplate): string {
  return legible(name) || legible(username ?? '') || NAMELESS;
}

/** The part of a name that the fonts can draw, or nothing if too little is left to know the name by. */
function legible(name: string): string {
  const folded = name.normalize('NFKC').trim();
  const kept = Array.from(folded, drawable).join('').replace(/ +/g, ' ').trim();
  return kept === folded || lettersIn(kept) > lettersIn(folded) / 2 ? kept : '';
}

/** The character, or the same without its accents, or nothing. */
function drawable(character: string): string {
  if (DRAWABLE.test(character)) return character;
  return DRAWABLE.exec(character.normalize('NFD'))?.[0] ?? '';
}

function lettersIn(text: string): number {
  return text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
}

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
