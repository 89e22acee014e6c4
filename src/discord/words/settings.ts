import type { Captain } from '../../service/captains.js';
import type { GuildSettings } from '../../service/guilds.js';
import type { ReportStyle } from '../../service/service.js';
import { MODE_NAMES } from '../../words/game.js';
import { LABELS } from './labels.js';
import { small } from './match.js';

const onOff = (on: boolean): string => (on ? '**on**' : '**off**');

const REPORTS: Readonly<Record<ReportStyle, string>> = {
  channel: 'in the channel, one message a shot',
  thread: 'in a thread for each match',
  single: 'in a single message, edited in place (edits ping nobody)',
};

export const PREFERENCES = {
  current: ({ dm, pings, text }: Captain): string[] => [
    '⚙️ **Your preferences**',
    `\`dm\` ${onOff(dm === 'on')}: your own grid in a DM, kept current`,
    `\`pings\` ${onOff(pings)}: a ping when it is your turn`,
    `\`text\` ${onOff(text)}: your boards as text, for a screen reader`,
  ],
  dmsOn: 'I will keep your grid current in our DMs. `/preferences dm:false` stops that.',
  hello: '⚓ Your grid will appear here during each match. `/preferences dm:false` stops that.',
  dmsClosed: `I could not DM you, so DMs are off. Nothing is held up: **${LABELS.fleet}** and \`/board\` show the same grid. To try again, allow DMs from this server and use \`/preferences dm:true\`.`,
};

export const FORGET = {
  confirm:
    'Erase what I know of you, in every server? This resigns your live matches and removes your ratings, results and preferences. It cannot be undone. Your opponents keep their own records.',
  done: 'You are forgotten. Messages already posted in Discord are not changed.',
};

export const ADMIN = {
  notAllowed: 'That needs the **Manage Server** permission.',
  settings: ({ reports, mode }: GuildSettings): string[] => [
    '⚙️ **Server settings**',
    `Reports go ${REPORTS[reports]}.`,
    `The default mode is **${MODE_NAMES[mode]}**.`,
    small('Matches under way keep the settings that they began with.'),
  ],
  whichToEnd: 'End which match? It gets no result.',
  ended: 'The match is ended, with no result.',
  confirmReset:
    "Reset this server's leaderboards? All ratings, solo bests and daily streaks go. It cannot be undone.",
  reset: 'The leaderboards are reset.',
};

export const MATCHES = {
  none: 'No live matches. Start one with `/challenge`.',
  own: '**Your matches**',
  others: '**Also in this server**',
  more: (count: number): string => small(`…and ${count} more.`),
};
