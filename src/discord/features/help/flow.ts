import { invite } from '../../answering/answers.js';
import type { Context } from '../../answering/context.js';
import { lines, small } from '../../parts/text.js';

export function showHelp(context: Context): Promise<void> {
  const { t, place, identity } = context;
  const link = identity()?.installUrl;
  const inServer = place.venue.kind === 'server';
  return invite(
    context,
    lines(
      t('help.how'),
      t('help.marks'),
      t('help.computer'),
      t('help.modes'),
      t(inServer ? 'help.events' : 'help.serverOnly'),
      t('help.commands'),
      t('help.text'),
      link && small(t('help.install', { link: `<${link}>` })),
    ),
  );
}
