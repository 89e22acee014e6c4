import { writeFileSync } from 'node:fs';
import { battle } from '../bench/battles.js';
import { CAPTION } from '../bench/caption.js';
import { PRESETS } from '../src/game/rules.js';
import { type Grid, type View, view } from '../src/game/view.js';
import { drawPublic } from '../src/render/index.js';

// The README's picture: the first moment of a seeded Classic match that shows every kind of mark.

const FILE = new URL('../docs/images/board.png', import.meta.url);

function isBusy({ shots, wrecks }: Grid): boolean {
  const hits = shots.filter((shot) => shot.outcome !== 'miss').length;
  return wrecks.length >= 2 && hits - wrecks.reduce((sum, wreck) => sum + wreck.length, 0) >= 2;
}

let moment: View<'spectator'> | undefined;
for (let seed = 0; !moment; seed++) {
  moment = battle(PRESETS.classic, seed)
    .map((match) => view(match, 'spectator'))
    .find(({ grids, volleys }) => grids.every(isBusy) && volleys.at(-1)?.shots[0]?.outcome === 'hit');
}
const { png, alt } = await drawPublic(moment, CAPTION);
writeFileSync(FILE, png);
console.log(alt);
