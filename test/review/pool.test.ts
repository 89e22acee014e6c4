import { afterAll, expect, test } from 'vitest';
import { after, battle, blind, finished } from '../../bench/battles.js';
import { newMatch } from '../../src/game/match.js';
import { PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';
import { COLOURS } from '../../src/render/art/colours.js';
import { rasterise } from '../../src/render/raster/sprite.js';
import { publicScene } from '../../src/render/scenes/index.js';
import { MOST_JOBS, MOST_KEPT, ReviewPool } from '../../src/review/index.js';
import { judgeShots, sumUp } from '../../src/review/judge.js';
import { CAPTION, decode, named, played } from '../render/support.js';

const pool = new ReviewPool();
afterAll(() => pool.close());

const FLEET = ['A1 2 H'];
const SHORT = view(
  played({ ...PRESETS.classic, fleet: [2] }, [FLEET, FLEET], ['A1', 'E5', 'B1']),
  'spectator',
);

let count = 0;
/** For a match and a member that no other job has. */
function job(seen, changes = {}) {
  const id = `${count++}`;
  return {
    matchId: id,
    memberId: id,
    view: seen,
    names: CAPTION.names,
    number: CAPTION.number,
    language: 'en',
    piloted: [false, false],
    ...changes,
  };
}

/** Plays a GIF with one global palette: its number of frames, and the indices left on screen. */
function play(gif) {
  const screen = new Uint8Array(gif.readUInt16LE(6) * gif.readUInt16LE(8));
  let [at, frames, clear] = [13 + 768, 0, -1];
  const blocks = () => {
    const parts = [];
    for (; gif[at] > 0; at += gif[at] + 1) parts.push(gif.subarray(at + 1, at + 1 + gif[at]));
    at++;
    return Buffer.concat([...parts, Buffer.alloc(3)]);
  };
  while (gif[at] !== 0x3b) {
    if (gif[at] === 0x21) {
      if (gif[at + 1] === 0xf9) clear = gif[at + 3] & 1 ? gif[at + 6] : -1;
      at += 2;
      blocks();
      continue;
    }
    at += 11;
    frames++;
    for (const [nth, index] of unpack(blocks(), screen.length).entries())
      if (index !== clear) screen[nth] = index;
  }
  return { frames, screen };
}

/** GIF's LZW, for 8-bit indices. A table entry is a stretch of what has been written already. */
function unpack(data, length) {
  const out = new Uint8Array(length);
  let [bit, written, table] = [0, 0, []];
  while (written < length) {
    const width = Math.min(12, Math.max(9, 32 - Math.clz32(257 + table.length)));
    const code = (data.readUIntLE(bit >> 3, 3) >> (bit & 7)) & ((1 << width) - 1);
    bit += width;
    const start = written;
    if (code === 256) table = [];
    else {
      if (code < 256) out[written++] = code;
      else for (let [from, to] = table[code - 258]; from <= to; from++) out[written++] = out[from];
      table.push([start, written]);
    }
  }
  return out;
}

test('a replay opens on both fleets, has a frame a volley and ends on the final picture', async () => {
  const { gif, alt } = await pool.replay(job(SHORT));
  const opening = await decode(gif);
  expect([opening.at(75, 107), opening.at(471, 107)]).toEqual([COLOURS.hull, COLOURS.hull]);
  const { frames, screen } = play(gif);
  expect(frames).toBe(4);
  const final = rasterise(publicScene(SHORT, CAPTION)).filter((_, nth) => nth % (opening.width + 1) > 0);
  expect(Buffer.compare(screen, final)).toBe(0);
  expect(alt).toMatch(/^A replay of 3 shots, with every ship shown\. Blue Heron won\./);
});

test('a Classic match that runs to the last cells is still under 1 MB', async () => {
  const seen = finished(PRESETS.classic, 1, blind);
  expect(seen.volleys.length).toBeGreaterThan(170);
  const { gif, alt } = await pool.replay(job(seen));
  expect(gif.length).toBeLessThan(1_000_000);
  expect(alt.length).toBeLessThanOrEqual(1024);
});

test('a review from the worker is the one made here, with its chart', async () => {
  const { review, chart } = await pool.review(job(SHORT));
  expect(review).toEqual(judgeShots(SHORT).map(sumUp));
  expect(chart.alt).toContain(
    'Blue Heron: 2 hits in 2 shots, 0.5 expected. Sea Fox: 0 hits in 1 shot, 0 expected.',
  );
  expect(await decode(chart.png)).toMatchObject({ width: 800, height: 480 });
});

test('a match that ended before any shot has one frame and nobody to review', async () => {
  const seen = view(
    after(newMatch(PRESETS.harbor), { type: 'accept' }, { type: 'resign', seat: 0 }),
    'spectator',
  );
  expect(play((await pool.replay(job(seen))).gif).frames).toBe(1);
  expect((await pool.review(job(seen))).review).toEqual([null, null]);
});

test('a live match, or one past the limits, is refused', async () => {
  const live = view(battle(PRESETS.harbor, 1)[9], 'spectator');
  await expect(pool.replay(job(live))).rejects.toThrow('Only a finished match');
  await expect(pool.review(job(live))).rejects.toThrow('Only a finished match');
  await expect(pool.review(job({ ...SHORT, rules: { ...SHORT.rules, size: 27 } }))).rejects.toThrow(
    'size 26',
  );
});

test('a seat whose shots the bot chose has no review and no line', async () => {
  const { review, chart } = await pool.review(job(SHORT, { piloted: [true, false] }));
  expect(review).toEqual([null, sumUp(judgeShots(SHORT)[1])]);
  expect(chart.alt).not.toContain('Blue Heron');
});

test('200 people, in any languages, share one replay and one review', async () => {
  const asking = (nth) => job(SHORT, { matchId: 'popular', language: nth % 2 ? 'en' : 'de' });
  const crowd = (ask) => Promise.all(Array.from({ length: 200 }, (_, nth) => ask(asking(nth))));
  const [replays, reviews] = await Promise.all([
    crowd((each) => pool.replay(each)),
    crowd((each) => pool.review(each)),
  ]);
  const latecomer = await pool.replay(asking(0));
  expect(new Set([...replays, latecomer].map(({ gif }) => gif.buffer)).size).toBe(1);
  expect(new Set(reviews.map(({ review }) => review)).size).toBe(1);
});

test('a result is made afresh once a name changes, or newer ones have pushed it out', async () => {
  const first = job(SHORT);
  const { review, chart } = await pool.review(first);
  const renamed = await pool.review({ ...first, names: [named('Someone'), CAPTION.names[1]] });
  expect(renamed.chart.png.equals(chart.png)).toBe(false);
  await Promise.all(Array.from({ length: MOST_KEPT }, () => pool.review(job(SHORT))));
  expect((await pool.review(first)).review).not.toBe(review);
});

test('a member has one job at a time, and may still join any other', async () => {
  const [own, another] = [job(SHORT, { memberId: 'ana' }), job(SHORT)];
  const running = [own, another, own, { ...another, memberId: 'ana' }].map((each) => pool.review(each));
  await expect(pool.replay(own)).rejects.toMatchObject({ name: 'ReviewPoolBusyError', cause: 'member' });
  await Promise.all(running);
  expect((await pool.replay(own)).alt).toContain('A replay');
});

test('a full queue refuses new work at once, but not what is in hand or kept', async () => {
  const kept = job(SHORT);
  await pool.review(kept);
  let done = 0;
  const jobs = Array.from({ length: MOST_JOBS }, () => job(SHORT));
  const running = [...jobs, { ...jobs[0], memberId: 'late' }].map((each) =>
    pool.review(each).then(() => done++),
  );
  await expect(pool.replay(job(SHORT))).rejects.toMatchObject({ cause: 'full' });
  await pool.review(kept);
  expect(done).toBe(0);
  await Promise.all(running);
  expect((await pool.review(job(SHORT))).review[0].hits).toBe(2);
});

test('closing fails unfinished jobs and later ones', async () => {
  const another = new ReviewPool();
  const failure = expect(another.replay(job(SHORT))).rejects.toThrow();
  await another.close();
  await failure;
  await expect(another.replay(job(SHORT))).rejects.toThrow('closed');
});
