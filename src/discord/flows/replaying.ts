import { SEATS } from '../../game/seat.js';
import { type Job, ReviewPoolBusyError } from '../../review/index.js';
import { rosterOf } from '../../service/captains.js';
import { finishedBattles } from '../../service/history.js';
import { findTable } from '../../service/lookup.js';
import { isHunt, type Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { plainName } from '../messages/choices.js';
import { clip, lines } from '../messages/components.js';
import { CAPTION, upload } from '../messages/pictured.js';
import { canAttach } from '../permissions.js';
import type { Post } from '../transport/post.js';
import { visible } from '../visibility.js';
import { REPLAY, REVIEW } from '../words/review.js';
import { tellCaller } from './answers.js';
import { MAX_SUGGESTIONS } from './suggesting.js';

const MAX_SUGGESTION = 100;

/** For the button, which any number of people may press: the answer is private. */
export function showReplay(call: Call, table: Table): Promise<void> {
  return produce(call, table, replayOf, false);
}

export function showReview(call: Call, table: Table): Promise<void> {
  return produce(call, table, reviewOf, false);
}

/** `wanted` is a suggestion's id, or words from one; without it, the latest. */
export async function findReplay(call: Call, wanted: string): Promise<void> {
  const named = wanted.trim() === '' ? null : await findTable(call.service, wanted.trim());
  const [table] = named
    ? await visible(call, named.guildId === call.place.guildId ? [named] : [])
    : (await offered(call, wanted)).map((offer) => offer.table);
  if (!table) return tellCaller(call, REPLAY.none);
  // Only the channel that watched a match is sure to be allowed its replay.
  await produce(call, table, replayOf, table.channelId === call.place.channelId);
}

export async function suggestReplays(call: Call, typed: string): Promise<void> {
  const offers = (await offered(call, typed)).slice(0, MAX_SUGGESTIONS);
  await call.reply.suggest(offers.map(({ table, name }) => ({ name, value: table.id })));
}

async function offered(call: Call, typed: string): Promise<{ table: Table; name: string }[]> {
  const { service, place, caller } = call;
  if (place.guildId === null) return [];
  const tables = await visible(call, await finishedBattles(service, place.guildId, caller.id));
  const roster = await rosterOf(
    service,
    tables.flatMap(({ captains }) => captains),
  );
  const words = typed.toLowerCase().split(/\s+/);
  return tables
    .map((table) => {
      const name = REPLAY.suggestion(table, plainName(table, 0, roster), plainName(table, 1, roster));
      return { table, name: clip(name, MAX_SUGGESTION) };
    })
    .filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
}

async function produce(
  call: Call,
  table: Table,
  make: (call: Call, table: Table) => Promise<Post | null>,
  forChannel: boolean,
): Promise<void> {
  const { reply } = call;
  if (isHunt(table) || table.phase !== 'over' || table.spectate().volleys.length === 0) {
    return tellCaller(call, REPLAY.notOver);
  }
  try {
    if (!forChannel) await reply.think();
    const post = await make(call, table);
    if (!post) return await tellCaller(call, REPLAY.needsFiles);
    await (forChannel ? reply.say(post) : reply.whisper(post));
  } catch (error) {
    if (!(error instanceof ReviewPoolBusyError)) throw error;
    await tellCaller(call, REPLAY.busy);
  }
}

function jobFor(table: Table, memberId: string): Job {
  const { names, t } = CAPTION;
  return {
    matchId: table.id,
    memberId,
    view: table.spectate(),
    names,
    language: t.language,
    piloted: [false, false],
  };
}

async function replayOf({ studio, interaction, caller }: Call, table: Table): Promise<Post | null> {
  if (!canAttach(interaction)) return null;
  const { gif, alt } = await studio.replay(jobFor(table, caller.id));
  const files = [{ name: 'replay.gif', contentType: 'image/gif', data: gif, alt }];
  return { content: REPLAY.title(table), files, plain: () => ({ content: REPLAY.tooLarge }) };
}

async function reviewOf({ studio, interaction, caller }: Call, table: Table): Promise<Post> {
  const { review, chart } = await studio.review(jobFor(table, caller.id));
  const captains = SEATS.flatMap((seat) => (review[seat] ? REVIEW.captain(table, seat, review[seat]) : []));
  const content = lines(REVIEW.title, ...captains, REVIEW.key);
  return {
    content,
    files: canAttach(interaction) ? [upload(chart, 'race.png')] : [],
    plain: () => ({ content }),
  };
}
