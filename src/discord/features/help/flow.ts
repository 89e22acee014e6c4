import { invite, tell, withLinks } from '../../answering/answers.js';
import type { Context } from '../../answering/context.js';
import { dotted, type Line, lines, small } from '../../parts/text.js';
import { MAX_CONTENT } from '../../transport/post.js';

const LINKS = ['invite', 'support', 'terms', 'privacy'] as const;

export async function showHelp(context: Context): Promise<void> {
  const { t, place, identity } = context;
  const link = identity()?.installUrl;
  const inServer = place.venue.kind === 'server';
  const help = lines(
    t('help.how'),
    t('help.marks'),
    t('help.computer'),
    t(inServer ? 'help.events' : 'help.serverOnly'),
    t('help.commands'),
    t('help.text'),
    link && small(t('help.install', { link: `<${link}>` })),
  );
  const links = linksLine(context);
  const whole = lines(help, links);
  if (!links || withLinks(context, whole).length <= MAX_CONTENT) return invite(context, whole);
  await invite(context, help);
  await tell(context, links);
}

/** The angle brackets keep Discord from adding a preview of each page. */
function linksLine({ t, identity }: Context): Line {
  const links = LINKS.map((name) => {
    const url = identity()?.links[name];
    return url && `[${t(`help.link.${name}`)}](<${url}>)`;
  });
  return small(dotted(...links));
}
