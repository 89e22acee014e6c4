import { writeFileSync } from 'node:fs';
import { after } from '../bench/battles.js';
import { CAPTION } from '../bench/caption.js';
import { newMatch } from '../src/game/match.js';
import { seededRandom } from '../src/game/random.js';
import { PRESETS } from '../src/game/rules.js';
import { other, type Seat } from '../src/game/seat.js';
import { type View, view } from '../src/game/view.js';
import { replayGif } from '../src/review/replay.js';
import { nextActions } from '../src/strategy/index.js';
import { captain } from '../src/strategy/simple.js';

// Draws the README's animation: the replay of a seeded Arsenal match between two computer players.

const FILE = new URL('../docs/images/arsenal.gif', import.meta.url);
/** A longer match makes a larger file, and few readers would watch it to the end. */
const MOST_MOVES = 30;

function play(seed: number): View<'spectator'> {
  const random = seededRandom(seed);
  let match = after(newMatch(PRESETS.arsenal), { type: 'accept' });
  for (let seat: Seat = 0; !match.ending; seat = other(seat)) {
    match = after(match, ...nextActions(captain, view(match, seat), random));
  }
  return view(match, 'spectator');
}

/** A short match in which every weapon is fired and both captains sink ships. */
function isWorthShowing({ volleys, grids }: View): boolean {
  const weapons = new Set(volleys.flatMap(({ weapon }) => weapon ?? []));
  return (
    volleys.length <= MOST_MOVES && weapons.size === 3 && grids.every(({ wrecks }) => wrecks.length >= 2)
  );
}

let seed = 0;
while (!isWorthShowing(play(seed))) seed++;
const gif = replayGif(play(seed), CAPTION);
writeFileSync(FILE, gif);
console.log(`Seed ${seed}: ${Math.round(gif.length / 1000)} KB`);
