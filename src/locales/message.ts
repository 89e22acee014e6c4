import { IntlMessageFormat } from 'intl-messageformat';

// What an ICU message takes, and whether a translation of it is safe to send.

type Element = ReturnType<IntlMessageFormat['getAst']>[number];

/** The parser's numbers for a plain argument, a number, a date, a time, a select and a plural. */
const TYPES: Readonly<Record<number, string>> = {
  1: 'string',
  2: 'number',
  3: 'Date',
  4: 'Date',
  5: 'string',
  6: 'number',
};

/** The messages that describe commands and their choices, which Discord wants in every language at once. */
export const FOR_COMMANDS = /^(command|option|choice|mode|level|pace|weapon|day|format|strategy)\./;

/** Discord's limits on the text of its controls. */
const LIMITS: readonly [RegExp, number][] = [
  [/^form\.(title|label)$/, 45],
  [/^(button\.|admin\.clear\.|board\.willWin|match\.leave)/, 80],
  [FOR_COMMANDS, 100],
  [/^form\.(line|square)$/, 100],
  [/^menu\./, 150],
];
/** Any other text must leave room for the other lines of its Discord message. */
const LINE_LIMIT = 700;
/** The characters in the longest count, display name and list of a fleet's lengths. */
const WIDEST = { number: 3, name: 32, fleet: 78 };

export function compile(message: string, language: string): IntlMessageFormat {
  // Discord's own markup, such as `<t:…>`, would be taken for tags.
  return new IntlMessageFormat(message, language, {}, { ignoreTag: true });
}

function branchesOf(element: Element): Element[][] {
  return 'options' in element ? Object.values(element.options).map(({ value }) => value) : [];
}

function flatten(elements: readonly Element[]): Element[] {
  return elements.flatMap((element) => [element, ...branchesOf(element).flatMap(flatten)]);
}

function argumentsIn(elements: readonly Element[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const element of flatten(elements)) {
    const type = TYPES[element.type];
    // A count may also be shown plainly, as `{count}`.
    if (type && 'value' in element && (type !== 'string' || !found.has(element.value)))
      found.set(element.value, type);
  }
  return found;
}

/** Every translation is compared with the same English, which is therefore parsed only once. */
const parsed = new Map<string, ReadonlyMap<string, string>>();

/** The name and TypeScript type of each argument that an ICU message takes. */
export function argumentsOf(message: string): ReadonlyMap<string, string> {
  const found = parsed.get(message) ?? argumentsIn(compile(message, 'en').getAst());
  parsed.set(message, found);
  return found;
}

function widthOf(elements: readonly Element[], types: ReadonlyMap<string, string>): number {
  const widths = elements.map((element) => {
    if ('options' in element) return Math.max(...branchesOf(element).map((branch) => widthOf(branch, types)));
    if (!('value' in element)) return WIDEST.number;
    if (!TYPES[element.type]) return element.value.length;
    if (types.get(element.value) === 'number') return WIDEST.number;
    return ['lengths', 'left'].includes(element.value) ? WIDEST.fleet : WIDEST.name;
  });
  return widths.reduce((sum, width) => sum + width, 0);
}

/** Why `message` cannot stand for the English `source`, or null if it can. Throws if it is not valid ICU. */
export function faultIn(key: string, message: string, source: string): string | null {
  const limit = LIMITS.find(([keys]) => keys.test(key))?.[1] ?? LINE_LIMIT;
  const tooLong = `is over ${limit} characters`;
  if (!message.includes('{') && !source.includes('{')) return message.length > limit ? tooLong : null;

  const elements = compile(message, 'en').getAst();
  const [given, wanted] = [argumentsIn(elements), argumentsOf(source)];
  for (const [name, type] of given) {
    if (!wanted.has(name)) return `has {${name}}, which English lacks. Placeholders are not translated`;
    if (type !== 'string' && type !== wanted.get(name)) return `takes {${name}} for a ${type.toLowerCase()}`;
  }
  const missing = [...wanted.keys()].find((name) => !given.has(name));
  if (missing) return `lacks {${missing}}`;
  // Some styles, such as `currency`, fail only when the message is formatted.
  if (flatten(elements).some((element) => 'style' in element && element.style))
    compile(message, 'en').format(Object.fromEntries([...wanted.keys()].map((name) => [name, 1])));
  return widthOf(elements, wanted) > limit ? tooLong : null;
}
