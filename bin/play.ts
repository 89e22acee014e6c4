import { parseFleet } from '../src/game/notation.js';
import { DUEL_MODES } from '../src/game/rules.js';
import { Problem } from '../src/host/problem.js';
import { LEVELS } from '../src/strategy/index.js';
import { HarborClash } from '../src/terminal/harbor-clash.js';
import { oneOf } from '../src/terminal/options.js';
import { explain } from '../src/words/game.js';
import { exitWhenUnread, wholeNumber } from './terminal.js';

export interface PlayFlags {
  mode?: string;
  size?: string;
  fleet?: string[];
  touching: boolean;
  computer?: string;
  seed?: string;
  load?: string;
}

export async function play({ mode, size, fleet, touching, computer, seed, load }: PlayFlags): Promise<void> {
  exitWhenUnread();
  const lengths = fleet && parseFleet(fleet.join(' '));
  if (lengths?.ok === false) throw new Problem(explain(lengths.refusal));
  await new HarborClash({
    mode: mode === undefined ? undefined : oneOf('mode', DUEL_MODES, mode),
    size: wholeNumber(size),
    fleet: lengths?.value,
    // Without the flag, the mode decides.
    touching: touching ? undefined : false,
    computer: computer === undefined ? undefined : oneOf('computer', LEVELS, computer),
    seed: wholeNumber(seed),
    load,
  }).play();
}
