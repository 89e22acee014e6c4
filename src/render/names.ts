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
