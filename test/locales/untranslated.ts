/** Messages that are new since the last release. English stands in for them until a release translates them. */
export const UNTRANSLATED: string[] = [];
