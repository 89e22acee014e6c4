import type { Seat } from '../../game/seat.js';
import type { PublicMatch } from '../../service/handle.js';
import type { DiscordVenue, ReportStyle } from '../../service/service.js';
import type { Sightings } from './presence.js';
import type { Route } from './route.js';
import type { Found } from './unrecorded.js';

/** What sending has revealed so far. Each new fact leads to a new plan. */
export interface Learned {
  /**
   * Why the channel may hold a message that is not recorded: an earlier `attempt` was cut short, or a
   * `token` posted just now and Discord did not answer.
   */
  readonly doubt: 'attempt' | 'token' | null;
  /** The bot's latest messages in each channel that has been searched because of that doubt. */
  readonly searched: Readonly<Record<string, readonly Found[]>>;
  /** The ids of messages that are gone, or that no token can edit. */
  readonly uneditable: readonly string[];
  readonly threadRefused: boolean;
  /** The match's new home, once its own channel has proved unusable. */
  readonly movedTo: DiscordVenue | null;
}

export const NOTHING_LEARNED: Learned = {
  doubt: null,
  searched: {},
  uneditable: [],
  threadRefused: false,
  movedTo: null,
};

/** All that decides how a match is announced. */
export interface Situation extends Sightings {
  /** Its deadline is the one to show, which may start only with this announcement. */
  readonly match: PublicMatch;
  readonly route: Route;
  /** The seat of the captain whose interaction caused the announcement, if a captain's did. */
  readonly actor: Seat | null;
  readonly learned: Learned;
  readonly now: number;
}

/** Where the bot can only answer it keeps one board, whatever style the match began with. */
export function styleOf({ match, route }: Situation): ReportStyle {
  return route.asBot ? match.settings.reports : 'single';
}

/** Whether the channel has yet to see the present phase or the latest move. */
export function hasMovedOn({ match }: Situation): boolean {
  return match.posted?.phase !== match.phase || match.posted.to !== match.spectate().volleys.length;
}
