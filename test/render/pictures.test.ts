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
import { astray, CAPTION, cell, decode, lettersOf, named, placing, played } from './support.js';

const RULES = { ...PRESETS.classic, fleet: [3, 2] };
const BLUE = ['A1 3 H', 'J9 2 V'];
const ORANGE = ['C3 3 V', 'F6 2 H'];
const VOLLEYS = ['F6', 'E5', 'G6', 'B1', 'A10'];

const BOARDS = {
  large: { left: 36, top: 69, side: 36 },
  small: { left: 420, top: 235, side: 19 },
  left: { left: 40, top: 80, side: 35 },
  right: { left: 436, top: 80, side: 35 },
};

/** The colour at a cell of a 10×10 board, `dx` pixels right of its middle. */
function probe(picture, board, name, dx = 0, dy = 0) {
  const [{ x, y }, { left, top, side }] = [cell(name), BOARDS[board]];
  return picture.at(left + Math.floor((x + 0.5) * side) + dx, top + Math.floor((y + 0.5) * side) + dy);
}

const publicly = (match) => drawPublic(view(match, 'spectator'), CAPTION);
const privately = (match, seat, marks) => drawPrivate(view(match, seat), CAPTION, marks);
const seenByAll = async (match) => decode((await publicly(match)).png);

describe('the public picture', () => {
  test('puts each mark on its own cell', async () => {
    const picture = await seenByAll(played(RULES, [BLUE, ORANGE], VOLLEYS));
    expect(probe(picture, 'large', 'B1')).toBe(COLOURS.core);
    expect(probe(picture, 'large', 'E5', 6)).toBe(COLOURS.miss);
    expect(probe(picture, 'small', 'F6')).toBe(COLOURS.white);
    expect(probe(picture, 'small', 'F6', 10)).toBe(COLOURS.wreck);
    expect(probe(picture, 'small', 'A10', 13)).toBe(COLOURS.reticle);
  });

  test.each([
    [[], COLOURS.orange],
    [['A10'], COLOURS.blue],
  ])('after %j, the waters fired at next are lit, with cells of 20 px on a phone', async (shots, owner) => {
    const picture = await seenByAll(played(RULES, [BLUE, ORANGE], shots));
    const row = Array.from({ length: picture.width }, (_, x) => picture.at(x, 90));
    const inside = row.indexOf(owner, row.indexOf(owner) + 10) - row.indexOf(COLOURS.sea);
    expect(((inside / 10) * 350) / picture.width).toBeGreaterThanOrEqual(20);
    expect(probe(picture, 'large', 'E5', -12, -12)).toBe(COLOURS.sea);
    expect(probe(picture, 'small', 'E5', -6, -6)).toBe(COLOURS.night);
  });

  test('names each captain in or on their colour, and the last shot in the colour of its reticle', () => {
    const scene = publicScene(view(played(RULES, [BLUE, ORANGE], VOLLEYS), 'spectator'), CAPTION);
    const written = ['blue', 'background', 'reticle', 'label'].map((colour) => lettersOf(scene, colour));
    expect(written).toEqual(['Blue Heron', 'Sea Fox', 'A10', 'B1']);
  });

  test('shows both fleets once the match is over', async () => {
    const picture = await seenByAll(after(played(RULES, [BLUE, ORANGE]), { type: 'resign', seat: 0 }));
    expect(probe(picture, 'left', 'B1', 0, 9)).toBe(COLOURS.hull);
    expect(probe(picture, 'right', 'C4', 9)).toBe(COLOURS.hull);
  });

  test('draws no miss on a wreck', () => {
    const rules = { ...PRESETS.split, fleet: [2, 1] };
    const match = played(
      rules,
      [
        ['A1 2', 'A5 1'],
        ['F1 2', 'F5 1'],
      ],
      ['F1', 'A1', 'G2'],
    );
    const { stamps } = publicScene(view(match, 'spectator'), CAPTION);
    expect(view(match, 0).grids[1].shots.at(-1).outcome).toBe('miss');
    expect(stamps.filter(({ art }) => art.key === 'wrecked 36')).toHaveLength(3);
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
    expect(probe(picture, 'large', 'D4')).toBe(COLOURS.label);
    expect(probe(picture, 'large', 'C3')).toBe(COLOURS.sea);
  });
});

test("moving unhit ships changes their owner's picture and nobody else's", async () => {
  const [here, there] = [ORANGE, ['H1 3 H', 'F6 2 H']].map((fleet) => played(RULES, [BLUE, fleet], VOLLEYS));
  expect(await publicly(here)).toEqual(await publicly(there));
  expect(await privately(here, 0)).toEqual(await privately(there, 0));
  const [own, moved] = [await privately(here, 1), await privately(there, 1)];
  expect(own.png.equals(moved.png)).toBe(false);
  expect(own.alt).not.toBe(moved.alt);
});

test('a picture is the same whatever is drawn before it or beside it, and the cache stays bounded', async () => {
  const views = battle(PRESETS.harbor, 1)
    .slice(0, 12)
    .map((match) => view(match, 'spectator'));
  const alone = [];
  for (const seen of views) alone.push((await drawPublic(seen, CAPTION)).png.toString('base64'));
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
      CAPTION,
    );
  expect(cachedBytes()).toBeGreaterThan(CACHE_BYTES / 2);
  expect(cachedBytes()).toBeLessThanOrEqual(CACHE_BYTES);
  const together = await Promise.all(views.map((seen) => drawPublic(seen, CAPTION)));
  expect(together.map(({ png }) => png.toString('base64'))).toEqual(alone);
});

test.each(MODES)('%s draws as a landscape PNG in every phase', async (mode) => {
  const states = battle(PRESETS[mode], 2);
  const cancelled = after(newMatch(PRESETS[mode]), { type: 'cancel', reason: 'declined' });
  for (const match of [newMatch(PRESETS[mode]), cancelled, states[2], states.at(-1)]) {
    for (const { png } of [await publicly(match), await privately(match, 0)]) {
      const { width, height, at } = await decode(png);
      expect(width / height).toBeGreaterThan(1.4);
      expect(at(12, 12)).toBe(COLOURS.background);
      expect(png.length).toBeLessThan(50_000);
    }
  }
});

describe.each(Array.from({ length: 25 }, (_, nth) => nth + 2))('size %i', (size) => {
  const names = [named('Ẳ'.repeat(32)), named('Щ'.repeat(32))];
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
      for (const match of [
        newMatch(rules),
        { ...states[0], phase: 'placement', ready: [false, true] },
        ...few,
        states.at(-1),
      ]) {
        const scenes = [
          publicScene(view(match, 'spectator'), { names, number: 99999 }),
          ...[0, 1].map((seat) => privateScene(view(match, seat), { names, number: 99999 }, seat, 'V')),
        ];
        expect(scenes.flatMap(astray)).toEqual([]);
        expect(boardText(view(match, 0), { ...CAPTION, names })).toMatch(/^.{1,1199}\.$/s);
      }
    }
  });
});

test('the largest match has whole sentences for alt text, within the limit', async () => {
  const states = battle({ ...LARGEST, turn: 'salvo' }, 1);
  for (const match of [states[10], states[40], states.at(-1)]) {
    const { alt } = await privately(match, 0);
    expect(alt).toMatch(/^.{500,1023}\.$/s);
    expect(alt).toContain('Your waters');
  }
});

test('the placement picture shows a placed ship, and marks the one in hand', async () => {
  const match = placing(RULES, 1, ['B2 3 H']);
  const [none, placed, unplaced] = await Promise.all(
    [undefined, 0, 1].map(async (inHand) => decode((await privately(match, 1, { inHand })).png)),
  );
  expect(probe(none, 'large', 'C2', 0, 10)).toBe(COLOURS.hull);
  const ringed = (picture) => probe(picture, 'large', 'C2', 0, 19) === COLOURS.reticle;
  expect([none, placed, unplaced].map(ringed)).toEqual([false, true, false]);
  const inRoster = (picture) => [90, 137].map((y) => picture.at(411, y) === COLOURS.reticle);
  expect([none, placed, unplaced].map(inRoster)).toEqual([
    [false, false],
    [true, false],
    [false, true],
  ]);
  expect((await privately(match, 1, { inHand: 1 })).alt).toMatch(
    /Placing now: Destroyer \(2\)\. Placed: Cruiser \(3\) at B2 to D2\.$/,
  );
});

test('a placed ship in hand is drawn in its new direction, inside the grid', async () => {
  const match = placing(RULES, 1, ['B9 3 H']);
  const picture = await decode((await privately(match, 1, { inHand: 0, direction: 'V' })).png);
  expect(probe(picture, 'large', 'B9', 10)).toBe(COLOURS.hull);
  expect(probe(picture, 'large', 'B8', 19)).toBe(COLOURS.reticle);
  expect(probe(picture, 'large', 'C9', 0, 10)).not.toBe(COLOURS.hull);
});

test.each([0, 1])('placing in a split sea, captain %i is named over their own half', (seat) => {
  const { stamps } = privateScene(
    view(placing({ ...PRESETS.split, fleet: [1] }, seat, [seat ? 'F1 1' : 'A1 1']), seat),
    CAPTION,
  );
  const letters = stamps.filter(({ art }) => /^glyph \d+ (blue|orange)/.test(art.key));
  expect(new Set(letters.map(({ x }) => Number(x > 205)))).toEqual(new Set([seat]));
});

test.each(MODES.filter((mode) => mode !== 'solo'))('every picture of %s has the number', (mode) => {
  const turns = battle(PRESETS[mode], 1);
  for (const match of [newMatch(PRESETS[mode]), turns[1], turns.at(-1)]) {
    for (const scene of [
      publicScene(view(match, 'spectator'), CAPTION),
      privateScene(view(match, 1), CAPTION),
    ])
      expect(lettersOf(scene, 'white')).toContain('#12');
  }
});

test('a captain’s picture is bordered and lit on their turn, and dim while they wait', async () => {
  const match = played(RULES, [BLUE, ORANGE]);
  const [firing, waiting] = [await privately(match, 0), await privately(match, 1)];
  const look = (picture) => [picture.at(2, 200), probe(picture, 'large', 'E5', -12, -12)];
  expect(look(await decode(firing.png))).toEqual([COLOURS.reticle, COLOURS.sea]);
  expect(look(await decode(waiting.png))).toEqual([COLOURS.background, COLOURS.night]);
});

test('the palette leaves one index spare and keeps every named colour exact', () => {
  expect(PALETTE.length).toBeLessThanOrEqual(NO_COLOUR);
  for (const hex of Object.values(COLOURS)) expect(PALETTE[nearest(...rgb(hex))]).toEqual(rgb(hex));
});
