import { describe, expect, test } from 'vitest';
import { after, battle, LARGEST } from '../../bench/battles.js';
import { newMatch } from '../../src/game/match.js';
import { MODES, PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';
import { COLOURS, rgb } from '../../src/render/art/colours.js';
import { boardText, drawPrivate, drawPublic, warmUp } from '../../src/render/index.js';
import { NO_COLOUR, nearest, PALETTE } from '../../src/render/raster/palette.js';
import { CACHE_BYTES, cachedBytes } from '../../src/render/raster/sprite.js';
import { privateScene, publicScene } from '../../src/render/scenes/index.js';
import { cell, decode, placing, played } from './support.js';

const RULES = { ...PRESETS.classic, fleet: [3, 2] };
const BLUE = ['A1 3 H', 'J9 2 V'];
const ORANGE = ['C3 3 V', 'F6 2 H'];
const VOLLEYS = ['F6', 'E5', 'G6', 'B1', 'A10'];

/** The colour at a cell of the public 10×10 picture, `dx` pixels right of its middle. */
function probe(picture, seat, name, dx = 0, dy = 0) {
  const { x, y } = cell(name);
  return picture.at(46 + seat * 498 + x * 44 + 22 + dx, 82 + y * 44 + 22 + dy);
}

const seenByAll = async (match) => decode((await drawPublic(view(match, 'spectator'))).png);

describe('the public picture', () => {
  test('puts each mark on its own cell', async () => {
    const picture = await seenByAll(played(RULES, [BLUE, ORANGE], VOLLEYS));
    expect(probe(picture, 0, 'B1')).toBe(COLOURS.core);
    expect(probe(picture, 0, 'E5', 7)).toBe(COLOURS.miss);
    expect(probe(picture, 1, 'F6')).toBe(COLOURS.white);
    expect(probe(picture, 1, 'F6', 20)).toBe(COLOURS.wreck);
    expect(probe(picture, 1, 'A10', 23)).toBe(COLOURS.reticle);
  });

  test('lights only the waters that are fired at next', async () => {
    const [first, second] = await Promise.all(
      [[], ['A10']].map((shots) => seenByAll(played(RULES, [BLUE, ORANGE], shots))),
    );
    const corners = (picture) => [0, 1].map((seat) => probe(picture, seat, 'E5', -15, -15));
    expect(corners(first)).toEqual([COLOURS.night, COLOURS.sea]);
    expect(corners(second)).toEqual([COLOURS.sea, COLOURS.night]);
  });

  test('shows both fleets once the match is over', async () => {
    const picture = await seenByAll(after(played(RULES, [BLUE, ORANGE]), { type: 'resign', seat: 0 }));
    expect(probe(picture, 0, 'B1', 0, 12)).toBe(COLOURS.hull);
    expect(probe(picture, 1, 'C4', 12)).toBe(COLOURS.hull);
  });

  test('marks the water round a wreck', async () => {
    const rules = { ...PRESETS['sea-battle'], fleet: [2, 1] };
    const picture = await seenByAll(
      played(
        rules,
        [
          ['A1 2 H', 'J9 1'],
          ['A1 2 H', 'E5 1'],
        ],
        ['E5'],
      ),
    );
    expect(probe(picture, 1, 'D4')).toBe(COLOURS.label);
    expect(probe(picture, 1, 'C3')).toBe(COLOURS.sea);
  });
});

test("moving unhit vessels changes their owner's picture and nobody else's", async () => {
  const [here, there] = [ORANGE, ['H1 3 H', 'F6 2 H']].map((fleet) => played(RULES, [BLUE, fleet], VOLLEYS));
  expect(await drawPublic(view(here, 'spectator'))).toEqual(await drawPublic(view(there, 'spectator')));
  expect(await drawPrivate(view(here, 0))).toEqual(await drawPrivate(view(there, 0)));
  const [own, moved] = [await drawPrivate(view(here, 1)), await drawPrivate(view(there, 1))];
  expect(own.png.equals(moved.png)).toBe(false);
  expect(own.alt).not.toBe(moved.alt);
});

test('a picture is the same whatever is drawn before it or beside it, and the cache stays bounded', async () => {
  const views = battle(PRESETS.harbor, 1)
    .slice(0, 12)
    .map((match) => view(match, 'spectator'));
  const alone = [];
  for (const seen of views) alone.push((await drawPublic(seen)).png.toString('base64'));
  await warmUp();
  for (let size = 5; size <= 26; size++)
    await drawPrivate(
      view(
        played(
          { ...RULES, size },
          [
            ['A1 3 H', 'A2 2 H'],
            ['A1 3 H', 'A2 2 H'],
          ],
          ['A1'],
        ),
        0,
      ),
    );
  expect(cachedBytes()).toBeGreaterThan(CACHE_BYTES / 2);
  expect(cachedBytes()).toBeLessThanOrEqual(CACHE_BYTES);
  const together = await Promise.all(views.map(drawPublic));
  expect(together.map(({ png }) => png.toString('base64'))).toEqual(alone);
});

test.each(MODES)('%s draws as a landscape PNG in every phase', async (mode) => {
  const states = battle(PRESETS[mode], 2);
  const cancelled = after(newMatch(PRESETS[mode]), { type: 'cancel', reason: 'declined' });
  for (const match of [newMatch(PRESETS[mode]), cancelled, states[2], states.at(-1)]) {
    for (const { png } of [await drawPublic(view(match, 'spectator')), await drawPrivate(view(match, 0))]) {
      const { width, height, at } = await decode(png);
      expect(width / height).toBeGreaterThan(1.5);
      expect(at(0, 0)).toBe(COLOURS.background);
      expect(png.length).toBeLessThan(50_000);
    }
  }
});

describe.each(Array.from({ length: 25 }, (_, nth) => nth + 2))('size %i', (size) => {
  const fleet = [size, ...Array(Math.min(19, size - 1)).fill(1)];
  const variants = [
    { ...PRESETS.salvo, size, fleet },
    { ...PRESETS.solo, size, fleet: [size] },
    ...(size % 2 ? [] : [{ ...PRESETS.split, size, fleet: [size / 2, 1] }]),
  ];

  test('keeps every stamp inside the picture and every text within its limit', () => {
    for (const rules of variants) {
      const states = battle(rules, size);
      const few = states.filter((_, nth) => nth % Math.ceil(states.length / 8) === 0);
      for (const match of [newMatch(rules), ...few, states.at(-1)]) {
        const scenes = [
          publicScene(view(match, 'spectator')),
          ...[0, 1].map((seat) => privateScene(view(match, seat))),
        ];
        const astray = scenes.flatMap(({ width, height, stamps }) =>
          stamps.filter(
            ({ art, x, y }) => !(x >= 0 && y >= 0 && x + art.width <= width && y + art.height <= height),
          ),
        );
        expect(astray).toEqual([]);
        expect(boardText(view(match, 0))).toMatch(/^.{1,1199}\.$/s);
      }
    }
  });
});

test('the largest match has whole sentences for alt text, within the limit', async () => {
  const states = battle({ ...LARGEST, turn: 'salvo' }, 1);
  for (const match of [states[10], states[40], states.at(-1)]) {
    const { alt } = await drawPrivate(view(match, 0));
    expect(alt).toMatch(/^.{500,1023}\.$/s);
    expect(alt).toContain('Your fleet');
  }
});

test('the placement picture shows a placed vessel', async () => {
  const { png } = await drawPrivate(view(placing(RULES, 1, ['B2 3 H']), 1));
  expect((await decode(png)).at(52 + 54 * 2 + 27, 52 + 54 + 27 + 15)).toBe(COLOURS.hull);
});

test('the palette leaves one index spare and keeps every named colour exact', () => {
  expect(PALETTE.length).toBeLessThanOrEqual(NO_COLOUR);
  for (const hex of Object.values(COLOURS)) expect(PALETTE[nearest(...rgb(hex))]).toEqual(rgb(hex));
});
