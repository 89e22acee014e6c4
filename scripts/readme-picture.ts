import { writeFileSync } from 'node:fs';
import { battle } from '../bench/battles.js';
import { PRESETS } from '../src/game/rules.js';
import { view } from '../src/game/view.js';
import { drawPublic } from '../src/render/index.js';

// The README's picture: a real Classic match, just after a hit with wrecks on both sides.

const FILE = new URL('../docs/images/board.png', import.meta.url);

const moment = battle(PRESETS.classic, 3)
  .map((match) => view(match, 'spectator'))
  .find(
    ({ grids, volleys }) =>
      grids.every((grid) => grid.wrecks.length >= 2) && volleys.at(-1)?.shots[0]?.outcome === 'hit',
  );
if (!moment) throw new Error('That match has no such moment: choose another seed');
const { png, alt } = await drawPublic(moment);
writeFileSync(FILE, png);
console.log(alt);
