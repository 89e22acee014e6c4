import { normalise } from '../../game/tokens.js';

// Finds things by what someone typed, whatever its case, accents and width.

/** An item's name, or all of its names. */
type Names<T> = (item: T) => string | readonly string[];

/** Unicode does not split these capitals into a plain letter and an accent. */
const PLAIN: Readonly<Record<string, string>> = {
  Ø: 'O',
  Æ: 'AE',
  Œ: 'OE',
  ẞ: 'SS',
  Ð: 'D',
  Ħ: 'H',
  '’': "'",
};

/** The form in which names are compared. */
export function fold(text: string): string {
  return normalise(text)
    .replace(/./gu, (character) => PLAIN[character] ?? character)
    .replace(/[\s_]+/g, ' ')
    .trim();
}

/** A word is a run of letters or of digits, so `2月` is a whole word of `2026年2月` and only part of `12月`. */
function isEdge(text: string, at: number): boolean {
  return at === 0 || !/^(\p{L}{2}|\d{2})$/u.test(text.slice(at - 1, at + 1));
}

const FIT = { none: 0, inside: 1, start: 2, word: 3, phrase: 4, name: 5 };

function fitIn(text: string, part: string): number {
  let best = FIT.none;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    const fromStart = isEdge(text, at + part.length) ? FIT.word : FIT.start;
    best = Math.max(best, isEdge(text, at) ? fromStart : FIT.inside);
  }
  return best;
}

function fitOf(names: readonly string[], wanted: string): number {
  if (wanted === '' || names.includes(wanted)) return FIT.name;
  const text = names.join('\n');
  if (fitIn(text, wanted) === FIT.word) return FIT.phrase;
  return Math.min(
    ...wanted
      .split(/[.,]* |(?<=\p{L})[.,]+$/u)
      .filter(Boolean)
      .map((word) => fitIn(text, word)),
  );
}

function lookUp<T>(items: readonly T[], typed: string, namesOf: Names<T>): { item: T; fit: number }[] {
  const wanted = fold(typed);
  return items
    .map((item) => ({ item, fit: fitOf([namesOf(item)].flat().map(fold), wanted) }))
    .filter(({ fit }) => fit > FIT.none)
    .sort((a, b) => b.fit - a.fit);
}

/** The items whose names hold every word that was typed, with the best fits first. */
export function matching<T>(items: readonly T[], typed: string, namesOf: Names<T>): T[] {
  return lookUp(items, typed, namesOf).map(({ item }) => item);
}

/** The items that fit best. A whole name beats a whole word, which beats part of one. */
export function bestMatching<T>(items: readonly T[], typed: string, namesOf: Names<T>): T[] {
  const found = lookUp(items, typed, namesOf);
  return found.filter(({ fit }) => fit === found[0]?.fit).map(({ item }) => item);
}

/** The items of which a whole name was typed. */
export function exactlyMatching<T>(items: readonly T[], typed: string, namesOf: Names<T>): T[] {
  const found = fold(typed) === '' ? [] : lookUp(items, typed, namesOf);
  return found.filter(({ fit }) => fit === FIT.name).map(({ item }) => item);
}

/**
 * The parts of a suggestion's label, last first, or else only the text. Some of Discord's clients send the label
 * instead of the value, so a label carries its value as a part wherever that reads well.
 */
export function partsOfLabel(text: string): [string, ...string[]] {
  const [last = text, ...others] = text.split(' · ').reverse();
  return [last, ...others];
}
