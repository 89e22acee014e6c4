import { afterAll, expect, test } from 'vitest';
import { after, battle, blind, finished } from '../../bench/battles.js';
import { newMatch } from '../../src/game/match.js';
import { PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';
import { COLOURS } from '../../src/render/art/colours.js';
import { rasterise } from '../../src/render/raster/raster.js';
import { publicScene } from '../../src/render/scenes/index.js';
import { MOST_JOBS, Studio, StudioBusyError } from '../../src/review/index.js';
import { judgeShots, sumUp } from '../../src/review/judge.js';
import { decode, played } from '../render/support.js';

const studio = new Studio();
afterAll(() => studio.close());

const FLEET = ['A1 2 H'];
const SHORT = view(
  played({ ...PRESETS.classic, fleet: [2] }, [FLEET, FLEET], ['A1', 'E5', 'B1']),
  'spectator',
);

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
  const { gif, alt } = await studio.replay(SHORT);
  const opening = await decode(gif);
  expect([opening.at(90, 116), opening.at(588, 116)]).toEqual([COLOURS.hull, COLOURS.hull]);
  const { frames, screen } = play(gif);
  expect(frames).toBe(4);
  const final = rasterise(publicScene(SHORT)).filter((_, nth) => nth % (opening.width + 1) > 0);
  expect(Buffer.compare(screen, final)).toBe(0);
  expect(alt).toMatch(/^A replay of all 3 shots, with every vessel shown\. Blue won\./);
});

test('a Classic match that runs to the last cells is still under 1 MB', async () => {
  const seen = finished(PRESETS.classic, 1, blind);
  expect(seen.volleys.length).toBeGreaterThan(170);
  const { gif, alt } = await studio.replay(seen);
  expect(gif.length).toBeLessThan(1_000_000);
  expect(alt.length).toBeLessThanOrEqual(1024);
});

test('a review from the worker is the one made here, with its chart', async () => {
  const { review, chart } = await studio.review(SHORT);
  expect(review).toEqual(judgeShots(SHORT).map(sumUp));
  expect(chart.alt).toContain(
    'Blue: 2 hits in 2 shots, 0.5 expected. Orange: 0 hits in 1 shot, 0.0 expected.',
  );
  expect(await decode(chart.png)).toMatchObject({ width: 1000, height: 560 });
});

test('a match that ended before any shot has one frame and nobody to review', async () => {
  const seen = view(
    after(newMatch(PRESETS.harbor), { type: 'accept' }, { type: 'resign', seat: 0 }),
    'spectator',
  );
  expect(play((await studio.replay(seen)).gif).frames).toBe(1);
  expect((await studio.review(seen)).review).toEqual([null, null]);
});

test('a live match, or one past the limits, is refused', async () => {
  const live = view(battle(PRESETS.harbor, 1)[9], 'spectator');
  await expect(studio.replay(live)).rejects.toThrow('Only a finished match');
  await expect(studio.review(live)).rejects.toThrow('Only a finished match');
  await expect(studio.review({ ...SHORT, rules: { ...SHORT.rules, size: 27 } })).rejects.toThrow('size 26');
});

test('a full queue refuses before any job ends, and takes work again afterwards', async () => {
  let done = 0;
  const jobs = Array.from({ length: MOST_JOBS }, () => studio.review(SHORT).then(() => done++));
  await expect(studio.replay(SHORT)).rejects.toBeInstanceOf(StudioBusyError);
  expect(done).toBe(0);
  await Promise.all(jobs);
  expect((await studio.review(SHORT)).review[0].hits).toBe(2);
});

test('closing fails unfinished jobs and later ones', async () => {
  const another = new Studio();
  const job = expect(another.replay(SHORT)).rejects.toThrow();
  await another.close();
  await job;
  await expect(another.replay(SHORT)).rejects.toThrow('closed');
});
