import { IntlMessageFormat } from 'intl-messageformat';

type Element = ReturnType<IntlMessageFormat['getAst']>[number];

/** The parser's numbers for `{x}`, `{x, number}`, `{x, select, …}` and `{x, plural, …}`. */
const TYPES: Readonly<Record<number, string>> = { 1: 'string', 2: 'number', 5: 'string', 6: 'number' };

/** The name and TypeScript type of each argument that an ICU message takes. */
export function argumentsOf(message: string): Map<string, string> {
  const within = (element: Element): [string, string][] => {
    const type = TYPES[element.type];
    if (!type || !('value' in element)) return [];
    const branches = 'options' in element ? Object.values(element.options) : [];
    return [[element.value, type], ...branches.flatMap(({ value }) => value.flatMap(within))];
  };
  return new Map(new IntlMessageFormat(message, 'en', {}, { ignoreTag: true }).getAst().flatMap(within));
}
