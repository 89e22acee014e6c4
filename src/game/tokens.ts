import { VESSEL_CLASSES, type VesselClass } from './vessel.js';
import { WEAPON_NAMES, type Weapon } from './weapons.js';

/** The words of one language that a captain may type. Case and accents do not matter. */
export interface Vocabulary {
  readonly random: readonly string[];
  readonly clear: readonly string[];
  readonly across: readonly string[];
  readonly down: readonly string[];
  /** What stands between a vessel's two ends, and what may stand before or after them. */
  readonly to?: readonly string[];
  readonly from?: readonly string[];
  readonly ships: Readonly<Record<VesselClass, readonly string[]>>;
  readonly weapons?: Readonly<Record<Weapon, readonly string[]>>;
}

const ENGLISH: Vocabulary = {
  random: ['random'],
  clear: ['clear'],
  across: ['h', 'hor', 'horiz', 'horizontal', 'horizontally', 'across', 'right'],
  down: ['v', 'ver', 'vert', 'vertical', 'vertically', 'down'],
  to: ['through', 'thru', 'until', 'till', '~', '∼', '>', '→', '⟶', '⇒', '↔', '➡'],
  ships: {
    patrol: ['patrol', 'patrol boat', 'boat'],
    destroyer: ['destroyer'],
    cruiser: ['cruiser'],
    submarine: ['submarine', 'sub'],
    battleship: ['battleship'],
    carrier: ['carrier', 'aircraft carrier'],
    dreadnought: ['dreadnought'],
  },
  weapons: { torpedo: ['torpedo', 'torp'], bomb: ['bomb'], barrage: ['barrage'] },
};

const KEYWORDS = ['random', 'clear', 'across', 'down', 'to', 'from'] as const;
type Meaning = (typeof KEYWORDS)[number] | VesselClass | Weapon;

export interface Token {
  /** A number, or a word in capitals. */
  readonly value: string | number;
  /** The spaces, punctuation and filler words between it and the token before. */
  readonly gap: string;
  /** A letter such as H can have a meaning and be a column too: its place in the text decides. */
  readonly meaning?: Meaning | undefined;
}

const FILLER = new Set(
  'FIRE PLACE CELL SHIP SHIPS THE MY AT AND FROM TO COLUMN COL ROW LENGTH SIZE'.split(' '),
);
const NUMBER_WORDS = `ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE THIRTEEN FOURTEEN FIFTEEN
  SIXTEEN SEVENTEEN EIGHTEEN NINETEEN TWENTY`.split(/\s+/);
/** The Cyrillic and Greek capitals that cannot be told from each Latin one. */
const LOOKALIKES = new Map(
  'AАΑ BВΒ CСϹ EЕΕ HНΗҺ IІΙӀ JЈͿ KКΚ MМΜ NΝ OОΟ PРΡ QԚ SЅ TТΤ WԜ XХΧ YУΥҮ ZΖ'
    .split(' ')
    .flatMap((letters) => [...letters].map((letter) => [letter, letters.charAt(0)] as const)),
);

/** Folds width, case, accents, dashes and the digits of every script, and drops what pasted text hides. */
export function normalise(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toUpperCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .normalize('NFC')
    .replaceAll('Ł', 'L')
    .replaceAll('Đ', 'D')
    .replace(/[\p{Pd}−ー]/gu, '-')
    .replace(/(?!\d)\p{Nd}/gu, (digit) => String(digitValue(digit)));
}

/** Unicode lays out every script's digits in order from its zero, in runs of ten. */
function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return (code - zero) % 10;
}

/** Words and numbers, with the meanings that English, and then `vocabulary`, gives them. */
export function tokenise(text: string, vocabulary?: Vocabulary): Token[] {
  const pieces = piecesOf(text);
  const phrases = vocabulary ? new Map([...phrasesOf(vocabulary), ...ENGLISH_PHRASES]) : ENGLISH_PHRASES;
  const tokens: Token[] = [];
  let gap = '';
  while (pieces.length > 0) {
    const phrase = pieces.splice(0, phraseLength(pieces, phrases));
    const word = textOf(phrase);
    const value = /^\d/.test(word) ? Number(word) : (SPELLED.get(word) ?? LOOKALIKES.get(word) ?? word);
    const meaning = phrases.get(word) ?? phrases.get(String(value));
    gap += phrase[0]?.gap ?? '';
    if (FILLER.has(word) && (!meaning || isRangeWord(meaning))) gap += word;
    else {
      tokens.push({ value, gap, meaning });
      gap = '';
    }
  }
  return tokens;
}

function isRangeWord(meaning: Meaning | undefined): boolean {
  return meaning === 'to' || meaning === 'from';
}

/** Turns the words of a range, as in `von B2 bis D2`, into the gaps of `B2-D2`. */
export function joinRanges(tokens: readonly Token[]): Token[] {
  const joined: Token[] = [];
  let gap = '';
  for (const [index, token] of tokens.entries()) {
    // In `de A2 a A4`, a letter is a column if a number follows it or is joined to its front.
    const hasRow =
      typeof tokens[index + 1]?.value === 'number' ||
      (token.gap === '' && typeof tokens[index - 1]?.value === 'number');
    gap += token.gap;
    if (!isRangeWord(token.meaning) || (hasRow && columnOf(token) !== null)) {
      joined.push({ ...token, gap });
      gap = '';
    } else if (token.meaning === 'to') gap += '-';
  }
  return joined;
}

/** The column that a token names, from 0. */
export function columnOf(token: Token | undefined): number | null {
  return typeof token?.value === 'string' && /^[A-Z]$/.test(token.value)
    ? token.value.charCodeAt(0) - 65
    : null;
}

interface Piece {
  readonly text: string;
  readonly gap: string;
}

/** Latin words, numbers, and every other character singly, since some scripts put no space between words. */
function piecesOf(text: string): Piece[] {
  const found = normalise(text).matchAll(/([\s\p{P}`|+=]*)([A-Z]+|\d+|[^\s\p{P}`|+=])/gu);
  return Array.from(found, ([, gap = '', text = '']) => ({ text, gap }));
}

type Phrases = ReadonlyMap<string, Meaning>;

/** Keyed without spaces or hyphens, which people leave out and put in. */
function phrasesOf(vocabulary: Vocabulary): Phrases {
  const keyed = (meaning: Meaning, phrases: readonly string[]): [string, Meaning][] =>
    phrases.map((phrase) => [textOf(piecesOf(phrase)), meaning]);
  return new Map([
    ...KEYWORDS.flatMap((keyword) => keyed(keyword, vocabulary[keyword] ?? [])),
    ...VESSEL_CLASSES.flatMap((ship) => keyed(ship, vocabulary.ships[ship])),
    ...WEAPON_NAMES.flatMap((weapon) => keyed(weapon, vocabulary.weapons?.[weapon] ?? [])),
  ]);
}

const TWENTIES = NUMBER_WORDS.slice(0, 9).map((unit) => `TWENTY${unit}`);
const SPELLED = new Map([...NUMBER_WORDS, ...TWENTIES].map((word, index) => [word, index + 1]));
const ENGLISH_PHRASES = phrasesOf(ENGLISH);
/** The most pieces that a phrase may have. */
const LONGEST_PHRASE = 32;

function textOf(pieces: readonly Piece[]): string {
  return pieces.map((piece) => piece.text).join('');
}

/** How many pieces make the longest phrase that `pieces` starts with, or 1. */
function phraseLength(pieces: readonly Piece[], phrases: Phrases): number {
  let [length, text] = [1, ''];
  for (const [index, piece] of pieces.slice(0, LONGEST_PHRASE).entries()) {
    text += piece.text;
    // The E of `vertical E4` is a column, though `verticale` is a word.
    const beginsCell = piece.gap !== '' && isColumn(piece.text) && /^\d/.test(pieces[index + 1]?.text ?? '');
    if ((phrases.has(text) || SPELLED.has(text)) && !beginsCell) length = index + 1;
  }
  return length;
}

function isColumn(text: string): boolean {
  return /^[A-Z]$/.test(LOOKALIKES.get(text) ?? text);
}
