/**
 * The standard form of a language tag, or null if the text is not one. It reads the styles that translation
 * tools and operating systems write, such as `pt_BR`, `pt-rBR`, `b+zh+Hant` and `de_DE.UTF-8`.
 */
export function readTag(text: string): string | null {
  const tag = text
    .replace(/^b\+|\.utf-?8$/gi, '')
    .replace(/[_+]/g, '-')
    .replace(/-r(?=[A-Z]{2}$)/, '-')
    .replace(/@latin$/, '-Latn');
  try {
    return /^[a-z]{2,3}(-|$)/i.test(tag) ? new Intl.Locale(tag).baseName : null;
  } catch {
    return null;
  }
}

/** A tag's language, script and region, with the likeliest for any that it leaves out. */
export function partsOf(tag: string): (string | undefined)[] {
  const { language, script, region } = new Intl.Locale(tag).maximize();
  // Discord calls Norwegian `no`, and translation tools call it `nb`.
  return [language === 'nb' ? 'no' : language, script, region];
}

/** The tag that has the same language and script as `wanted`, and if possible the same region. */
export function closestTag(wanted: string, tags: readonly string[]): string | undefined {
  const [language, script, region] = partsOf(wanted);
  const readable = tags.filter((tag) => partsOf(tag).slice(0, 2).join() === [language, script].join());
  return readable.find((tag) => partsOf(tag)[2] === region) ?? readable[0];
}
