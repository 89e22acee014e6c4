/** One line of `harbor-clash doctor`. A note is worth knowing, and stops nobody from playing. */
export interface Finding {
  readonly verdict: 'ok' | 'note' | 'problem';
  readonly subject: string;
  readonly text: string;
}

export function fine(subject: string, text: string): Finding {
  return { verdict: 'ok', subject, text };
}

export function note(subject: string, text: string): Finding {
  return { verdict: 'note', subject, text };
}

export function problem(subject: string, text: string): Finding {
  return { verdict: 'problem', subject, text };
}
