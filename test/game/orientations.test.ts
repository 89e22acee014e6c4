import { expect, it } from 'vitest';
import { cellName } from '../../src/game/cell.js';
import { PRESETS } from '../../src/game/rules.js';
import { orientationsOf } from '../../src/game/vessel.js';

it('turns and mirrors a fleet in eight ways', () => {
  const fleets = orientationsOf(PRESETS.arsenal, [{ x: 0, y: 1, length: 3, direction: 'H', slot: 1 }]);
  const berths = fleets.map(([vessel]) => `${cellName(vessel)} ${vessel.direction}`);
  expect(berths.sort()).toEqual(['A2 H', 'A7 H', 'B1 V', 'B6 V', 'F2 H', 'F7 H', 'G1 V', 'G6 V']);
});
