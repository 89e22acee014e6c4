import type { Words } from '../locales/words.js';

/** A sentence, or one round a list that can be cut short when room is scarce. An empty list says nothing. */
export type Fact = string | List;

export interface List {
  readonly items: readonly string[];
  say(list: string): string;
  /** A list is cut only once every list of less worth has been. The default is 0. */
  readonly worth?: number;
}

/** A line for each paragraph, with lists cut, the longest first, until all of it fits in `limit` characters. */
export function fit(t: Words, paragraphs: readonly (readonly Fact[])[], limit: number): string {
  const drafts = paragraphs.map((facts) =>
    facts.map((fact) => {
      const shown = typeof fact === 'string' ? 0 : fact.items.length;
      const worth = typeof fact === 'string' ? 0 : (fact.worth ?? 0);
      return { fact, shown, worth, text: sentence(t, fact, shown) };
    }),
  );
  for (;;) {
    const text = drafts
      .map((line) => line.flatMap((draft) => draft.text || []).join(' '))
      .filter(Boolean)
      .join('\n');
    if (text.length <= limit) return text;
    const [longest] = drafts
      .flat()
      .filter(({ shown }) => shown > 1)
      .sort((a, b) => a.worth - b.worth || b.text.length - a.text.length);
    if (!longest) return `${text.slice(0, limit - 1).replace(/\p{Surrogate}$/u, '')}…`;
    longest.shown = Math.floor(longest.shown * 0.8);
    longest.text = sentence(t, longest.fact, longest.shown);
  }
}

function sentence(t: Words, fact: Fact, shown: number): string {
  if (typeof fact === 'string') return fact;
  if (shown === 0) return '';
  const list = t.list(fact.items.slice(0, shown));
  return fact.say(shown < fact.items.length ? t('describe.more', { list }) : list);
}
