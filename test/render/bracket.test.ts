import { expect, test } from 'vitest';
import { bracketScene } from '../../src/render/charts/bracket.js';
import { drawBracket } from '../../src/render/index.js';
import { astray, CAPTION, decode, lettersOf, named } from './support.js';

/** A knockout in which the first `played` pairings went to their first captain. */
function knockout(names, played) {
  const places = 2 ** Math.ceil(Math.log2(names.length));
  const waiting = names.map((name) => named(name));
  const isBye = (nth) => nth % 2 === 1 && nth >> 1 < places - names.length;
  let feeders = Array.from({ length: places }, (_, nth) => ({
    settled: true,
    through: isBye(nth) ? null : waiting.shift(),
  }));
  let left = played;
  const rounds = [];
  while (feeders.length > 1) {
    const round = Array.from({ length: feeders.length / 2 }, (_, nth) => {
      const pair = feeders.slice(2 * nth, 2 * nth + 2);
      const captains = pair.map(({ through }) => through);
      const settled = pair.every((each) => each.settled) && (!captains[1] || left-- > 0);
      return { captains, wins: [0, 0], winner: settled ? 0 : null, settled };
    });
    rounds.push(round);
    feeders = round.map(({ captains, settled }) => ({ settled, through: settled ? captains[0] : null }));
  }
  return rounds;
}

const altOf = async (rounds) => (await drawBracket(rounds, CAPTION.t)).alt;

test.each(Array.from({ length: 63 }, (_, nth) => nth + 2))(
  '%i captains: all who are still in can be read on a phone',
  (count) => {
    const names = Array.from({ length: count }, (_, nth) => `<${nth}>`);
    for (const played of [0, count >> 2, count >> 1, count - 2, count - 1]) {
      const rounds = knockout(names, played);
      const scene = bracketScene(rounds);
      const out = rounds.flat().flatMap(({ settled, captains }) => (settled ? captains[1]?.name : []));
      const written = lettersOf(scene);
      expect(names.filter((name) => !out.includes(name) && !written.includes(name))).toEqual([]);
      expect(astray(scene)).toEqual([]);
      expect(scene.width / scene.height).toBeGreaterThan(1.15);
      const sizes = scene.stamps.flatMap(({ art }) => /^glyph (\d+)/.exec(art.key)?.[1] ?? []).map(Number);
      expect(Math.min(...sizes) / scene.width).toBeGreaterThanOrEqual(0.028);
    }
  },
);

test('the alt text says who plays, who waits and who is out', async () => {
  const rounds = knockout(['Ana', 'Ben', 'Cy', 'Di'], 1);
  rounds[0][1].wins = [1, 0];
  expect(await altOf(rounds)).toBe(
    'A tournament bracket. Playing now: Cy against Di (1–0). Waiting for an opponent: Ana. Knocked out: Ben.',
  );
});

test('a final names its champion, unless both are out', async () => {
  const [[final]] = knockout(['Ana', 'Ben'], 1);
  const deserted = [[{ ...final, winner: null }]];
  expect(await altOf([[final]])).toContain('Ana is the champion.');
  expect(await altOf(deserted)).toBe('A tournament bracket. Knocked out: Ana, Ben.');
  expect(lettersOf(bracketScene(deserted), 'reticle')).toBe('');
});

test('64 of the longest names fit the picture and its alt text', async () => {
  const rounds = knockout(Array(64).fill('W'.repeat(32)), 10);
  const { png, alt } = await drawBracket(rounds, CAPTION.t);
  expect(alt).toMatch(/^.{700,1023}\.$/);
  expect(astray(bracketScene(rounds))).toEqual([]);
  expect((await decode(png)).width).toBe(800);
});

test.each([8, 16, 32, 64])('a line leads on from every pairing among %i captains', (count) => {
  const { stamps } = bracketScene(knockout(Array(count).fill('A'), 0));
  const slabs = (colour) =>
    stamps.filter(({ art }) => art.key.startsWith('slab') && art.key.includes(colour));
  const touches = (card, line) =>
    line.x <= card.x + card.art.width &&
    card.x <= line.x + line.art.width &&
    Math.abs(line.y - card.y - card.art.height / 2) < 3;
  expect(slabs('night').length).toBeGreaterThanOrEqual(count / 2);
  expect(slabs('night').filter((card) => !slabs('steel').some((line) => touches(card, line)))).toEqual([]);
});

test('a captain who has left is shown as out before their pairing is settled', async () => {
  const rounds = knockout(['Ana', 'Ben', 'Cy', 'Di'], 1);
  rounds[1][0].gone = [true, false];
  expect(await altOf(rounds)).toBe(
    'A tournament bracket. Playing now: Cy against Di. Knocked out: Ana, Ben.',
  );
});
