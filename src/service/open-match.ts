import { randomBytes } from 'node:crypto';
import type { Step } from '../game/engine.js';
import { ok } from '../game/result.js';
import { lockGuild } from '../store/guilds.js';
import { insertMatch } from '../store/matches.js';
import type { Kind, MatchRecord, Terms } from '../store/record.js';
import { type Admission, once } from './change.js';
import { LEASE } from './outbox.js';
import type { Outcome, Service, Venue } from './service.js';
import { isHunt, tableOf } from './table.js';
import { after, stoppedClock } from './timing.js';

const PLAIN_TERMS: Terms = {
  host: 0,
  pace: null,
  pilots: [null, null],
  reports: 'channel',
  seeded: false,
  unrated: null,
  series: null,
  backers: [0, 0],
  reminded: false,
  restarted: false,
  ratings: null,
};

export interface Opening {
  readonly kind: Kind;
  readonly venue: Venue;
  readonly captains: MatchRecord['captains'];
  readonly start: Step;
  readonly terms: Partial<Terms>;
  readonly cause: string | null;
}

/** Stores a new match, unless `admit`, which runs while the server is locked, finds a reason not to. */
export function openMatch(
  service: Service,
  { kind, venue, captains, start, terms, cause }: Opening,
  admit: Admission,
): Promise<Outcome> {
  const now = service.now();
  const isNews = !isHunt({ kind });
  const draft: MatchRecord = {
    // 96 bits: short enough for a button, and not to be guessed.
    id: randomBytes(12).toString('base64url'),
    kind,
    guildId: venue.guildId,
    channelId: venue.channelId,
    captains,
    match: start.match,
    terms: { ...PLAIN_TERMS, ...terms },
    revision: 1,
    news: isNews ? 1 : 0,
    announced: 0,
    announceAt: isNews ? after(now, LEASE) : null,
    posted: null,
    deadline: null,
    dueAt: null,
    createdAt: now,
    changedAt: now,
  };
  const record = { ...draft, ...stoppedClock(draft) };
  return once(service, async (tables) => {
    await lockGuild(tables, venue.guildId);
    const refused = await admit(tables);
    if (refused) return refused;
    await insertMatch(tables, record, { events: start.events, cause });
    return ok(tableOf(record, isNews));
  });
}
