import { tell } from '../../answering/answers.js';
import type { Context } from '../../answering/context.js';
import { lines, small } from '../../parts/text.js';

export function showHelp(context: Context): Promise<void> {
  const { t, place, identity } = context;
  const link = identity()?.installUrl;
  const inServer = place.venue.kind === 'server';
  return tell(
    context,
    lines(
      t('help.how'),
      `${t('help.marks')}\n`,
      t('help.commands'),
      t(inServer ? 'help.server' : 'help.serverOnly'),
      t('help.text'),
      link && small(t('help.install', { link: `<${link}>` })),
    ),
  );
}
