import { userMention } from '@discordjs/builders';
import { arenaStandings } from '../../../game/tournament/arena.js';
import type { Words } from '../../../locales/words.js';
import { captainAt } from '../../../service/competition/progress.js';
import { sequelOf } from '../../../service/competition/weekly.js';
import type { Tournament } from '../../../service/tournaments/lookup.js';
import { medalFor } from '../../messages/ranks.js';
import { playRows } from '../../parts/components.js';
import { dotted, fitting, lines } from '../../parts/text.js';
import type { Draft } from '../../transport/post.js';
import { sequelLine } from './calendar.js';
import { championsOf, outcomeLine } from './card.js';
import { withChart } from './chart.js';
import { entrantName, heading } from './naming.js';

// The messages that a tournament posts beside its card.

/** The characters kept for the other text when a podium with many ties is cut to fit. */
const RESERVED = 550;

/** `text` followed by mentions of these people, in as many messages as that takes. */
export function mentioning(text: string, ids: readonly string[]): Draft[] {
  const count = fitting(ids.map(userMention), text.length).length;
  const [ping, rest] = [ids.slice(0, count), ids.slice(count)];
  const message = { content: lines(text, ping.map(userMention).join(' ')), ping };
  return rest.length > 0 ? [message, ...mentioning('', rest)] : [message];
}

/** The entrants who are still in, and have not turned pings off. */
export function pingable(tournament: Tournament): string[] {
  return tournament.entrants.flatMap(({ captainId, left }) =>
    !left && tournament.captain(captainId).pings ? captainId : [],
  );
}

/** What a tournament that has ended says last: who won, or why it was called off. */
export function lastPosts(t: Words, tournament: Tournament): Draft[] {
  const { state, cancelReason, entrants } = tournament;
  const sequel = sequelLine(t, tournament);
  if (state === 'over') {
    const message = crowning(t, tournament);
    const content = lines(message.content, sequel);
    return [withChart(t, tournament, { ...message, content })];
  }
  const hasAudience = entrants.length > 0 || sequelOf(tournament) === 'abandoned';
  if (cancelReason === null || cancelReason === 'channel-deleted' || !hasAudience) return [];
  const text = lines(
    heading(t, tournament),
    t('tournament.cancelled'),
    t(`tournament.because.${cancelReason}`),
    sequel,
  );
  return mentioning(text, pingable(tournament));
}

function crowning(t: Words, tournament: Tournament): Draft {
  const [champion] = championsOf(tournament);
  if (champion === undefined) return { content: lines(heading(t, tournament), outcomeLine(t, tournament)) };
  const pingOf = (number: number): string[] => {
    const id = captainAt(tournament, number);
    return id !== null && tournament.captain(id).pings ? [id] : [];
  };
  const call = (number: number): string =>
    pingOf(number).map(userMention)[0] ?? entrantName(t, tournament, number);
  if (tournament.settings.format === 'knockout') {
    const content = lines(heading(t, tournament), t('tournament.champion', { name: call(champion) }));
    return { content, ping: pingOf(champion) };
  }
  const podium = arenaStandings(tournament.pairings).filter(
    ({ place, points }) => medalFor(place) && points > 0,
  );
  const steps = fitting(
    podium.map(({ number, place, points }) =>
      dotted(`${medalFor(place)} ${call(number)}`, t('arena.points', { points })),
    ),
    RESERVED,
  );
  return {
    content: lines(heading(t, tournament), t('arena.podium'), ...steps),
    ping: podium.slice(0, steps.length).flatMap(({ number }) => pingOf(number)),
    rows: playRows(t),
  };
}
