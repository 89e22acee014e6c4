import { channelLink, messageLink, TimestampStyles, time } from '@discordjs/builders';
import { cellName } from '../../game/cell.js';
import { type Ending, shotsBy, type Volley } from '../../game/match.js';
import type { Moment } from '../../game/moments.js';
import type { Rules } from '../../game/rules.js';
import { type BySeat, other, SEATS, type Seat } from '../../game/seat.js';
import { type View, volleySize } from '../../game/view.js';
import type { RatingChange } from '../../service/service.js';
import { isHunt, type Table } from '../../service/table.js';
import { counted, MODE_NAMES, shotResult } from '../../words/game.js';
import { COLOURS, flagged, mention, pairing, who } from './captains.js';
import { LABELS } from './labels.js';

export function relative(date: Date): string {
  return time(date, TimestampStyles.RelativeTime);
}

export function small(text: string): string {
  return `-# ${text}`;
}

export function linkTo({ guildId, channelId, posted }: Table): string {
  return posted ? messageLink(posted.channelId, posted.messageId, guildId) : channelLink(channelId, guildId);
}

export function rating(value: number, provisional: boolean): string {
  return `${Math.round(value)}${provisional ? '?' : ''}`;
}

function remark(moment: Moment): string {
  const remarks = {
    'first-hit': 'First blood!',
    comeback: 'What a comeback!',
    'last-vessel': 'One vessel left!',
  };
  return moment.type === 'sinking' ? `${moment.afloat} still afloat.` : remarks[moment.type];
}

function volleyResults(rules: Rules, { shots }: Volley, bold = '**'): string {
  return shots.map((shot) => `${bold}${cellName(shot.cell)}${bold}: ${shotResult(rules, shot)}`).join('  ');
}

export const CARD = {
  challenge: (table: Table): string => {
    const { host, series } = table.terms;
    const target = table.captains[1] === null ? 'anyone' : flagged(table, other(host));
    return `${flagged(table, host)} challenges ${target} to ${series ? 'a rematch' : 'Harbor Clash'}!`;
  },
  lapses: (deadline: Date): string =>
    small(`Lapses ${relative(deadline)}. The challenger can press ${LABELS.decline} to withdraw.`),
  accepted: (table: Table): string =>
    `${who(table, table.terms.host)}, your challenge is accepted! Place your fleet here: ${linkTo(table)}`,
  placing: `⚓ **Place your fleets!** Only you will see yours. **${LABELS.quick}** takes a random one.`,
  readiness: (table: Table, seat: Seat, ready: boolean): string =>
    `${flagged(table, seat)} ${ready ? 'is ready ✅' : 'is placing…'}`,
  placeBy: (deadline: Date): string => small(`Called off ${relative(deadline)} unless both are ready.`),
  line: (table: Table): string => `${pairing(table)} · ${MODE_NAMES[table.rules.mode]}`,
  inThread: (threadId: string): string => `The battle is in <#${threadId}>.`,
  threadNames: (first: string, second: string): string[] => [`${first} vs ${second}`, 'Harbor Clash'],
};

export const REPORT = {
  opening: (table: Table): string => `The battle begins: ${pairing(table)}.`,
  volley: (table: Table, volley: Volley, moment: Moment | null): string =>
    `${flagged(table, volley.seat)} fired at ${volleyResults(table.rules, volley)}${moment ? ` *${remark(moment)}*` : ''}`,
  logLine: (rules: Rules, volley: Volley, index: number): string =>
    `${index + 1}. ${COLOURS[volley.seat]} fired at ${volleyResults(rules, volley, '')}`,
  logLost: small('I need Attach Files to post the whole log.'),
  logAlt: 'Every shot of the battle, in order',
  earlier: (count: number): string => small(`After ${counted(count, 'earlier turn')}:`),
  reminded: '⏰ A reminder went out.',
  turn: (table: Table, view: View, deadline: Date | null): string => {
    const again = view.volleys.at(-1)?.seat === view.turn;
    const call = table.terms.reminded ? '⏰ your time is nearly up!' : again ? 'fire again!' : 'your turn.';
    const hint = (view.volleys.length < 2 || volleySize(view) > 1) && howToAim(view);
    const notes = [hint, deadline && timeLeft(deadline)].filter(Boolean).join(' ');
    return `${flagged(table, view.turn)}, ${call}${notes && `\n${small(notes)}`}`;
  },
  tally: ([blue, orange]: readonly number[]): string =>
    small(`Backers: ${COLOURS[0]} ${blue}, ${COLOURS[1]} ${orange}.`),
  backed: (table: Table, seat: Seat): string => `You are backing ${flagged(table, seat)}.`,
  calledIt: (ids: readonly string[], count: number): string => {
    const names = [
      ...ids.map((id) => mention(id)),
      ...(count > ids.length ? [`${count - ids.length} more`] : []),
    ];
    return count > 0 ? `Called it: ${names.join(', ')}.` : 'No backer called it.';
  },
  series: (table: Table, [first, second]: readonly number[]): string =>
    `Running score: ${who(table, 0)} **${first}–${second}** ${who(table, 1)}`,
  rated: (table: Table, changes: BySeat<RatingChange>): string => {
    const [first, second] = SEATS.map((seat) => `${who(table, seat)} ${ratingChange(changes[seat])}`);
    return small(`Rated: ${first} · ${second}`);
  },
};

function ratingChange({ before, after, provisional }: RatingChange): string {
  const change = Math.round(after) - Math.round(before);
  return `**${Math.round(after)}** (${change < 0 ? '-' : '+'}${Math.abs(change)}${provisional ? ', provisional' : ''})`;
}

export function timeLeft(deadline: Date): string {
  return `Time runs out ${relative(deadline)}.`;
}

export function howToAim(view: View): string {
  const size = volleySize(view);
  return size > 1 ? `Pick ${size} cells, column first.` : 'Pick a column, then a cell.';
}

export function endingLine(table: Table, view: View, ending: Ending): string {
  if (ending.winner !== null) {
    const loser = who(table, other(ending.winner));
    const how = {
      sunk: `It took ${counted(shotsBy(view.volleys, ending.winner).length, 'shot')} to sink ${loser}.`,
      resigned: `${loser} resigned.`,
      timeout: `${loser} ran out of time.`,
    };
    return `🏆 ${flagged(table, ending.winner)} **wins!** ${how[ending.reason]}`;
  }
  const [host, guest] = [who(table, table.terms.host), who(table, other(table.terms.host))];
  const why = {
    declined: `${guest} declined the challenge from ${host}.`,
    withdrawn: `${host} withdrew the challenge.`,
    unanswered: `The challenge from ${host} lapsed unanswered.`,
    unplaced: `${pairing(table)} is called off: a fleet was not ready in time. No result.`,
    lapsed: `${pairing(table)} lapsed after 7 days without a move. No result.`,
    moderated: `A moderator ended ${pairing(table)}. No result.`,
  };
  return `🏳️ ${why[ending.reason]}`;
}

/** One line of a list of live matches. */
export function summary(table: Table, viewerId: string | null): string {
  const view = table.spectate();
  if (isHunt(table)) return `Your ${table.kind} hunt · ${counted(view.volleys.length, 'shot')} so far`;
  const turn = table.captains[view.turn] === viewerId ? '**your turn**' : `${who(table, view.turn)} to fire`;
  const state = { challenge: 'not yet accepted', placement: 'placing', battle: turn, over: 'over' };
  return `${pairing(table)} · ${MODE_NAMES[table.rules.mode]} · ${state[table.phase]} · ${linkTo(table)}`;
}
