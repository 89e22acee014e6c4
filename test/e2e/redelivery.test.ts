import { describe, expect, it } from 'vitest';
import { FLEET, HITS, MINUTE, openHarbor } from '../support/harbor.js';
import { openRaid } from '../support/raid.js';

async function expectNoChange({ database, restart, heard }, ...answers) {
  await restart();
  const revisions = () =>
    database.run((db) => db.match.findMany({ select: { id: true, revision: true }, orderBy: { id: 'asc' } }));
  const saved = await revisions();
  for (const { interaction } of answers) {
    interaction.redeliver();
    await heard();
  }
  expect(await revisions()).toEqual(saved);
}

describe('a restarted bot changes nothing for a redelivered', () => {
  it('press on a placing panel, though the layout is again the one that it was made on', async () => {
    const harbor = await openHarbor();
    const { ann, run, press, accepted } = harbor;
    await accepted();
    const { message: panel } = await run(ann, 'place', { ships: FLEET });
    const shuffle = await press(ann, 'Shuffle', panel);
    await press(ann, 'Undo', panel);
    const ready = await press(ann, 'Ready', panel);
    await press(ann, 'Unready', panel);
    await expectNoChange(harbor, shuffle, ready);
  });

  it('challenge whose match has been played to its end', async () => {
    const harbor = await openHarbor();
    const { ann, bob, run, press, trade, board } = harbor;
    const opening = await run(ann, 'challenge', { opponent: bob });
    await press(bob, 'Accept', opening.message);
    for (const who of [ann, bob]) await run(who, 'place', { ships: FLEET, ready: true });
    await trade(HITS.length);
    expect(board().labels).toContain('Rematch');
    await expectNoChange(harbor, opening);
  });

  it('command whose hunt has ended, or shot in that hunt when there is another', async () => {
    const harbor = await openHarbor();
    const { ann, run, fire, press } = harbor;
    const opening = await run(ann, 'solo');
    const shot = await fire(ann, 'A1');
    await press(ann, 'Give up', (await run(ann, 'resign')).message);
    await expectNoChange(harbor, opening);
    await run(ann, 'solo');
    await expectNoChange(harbor, shot);
  });

  it('shot whose duel has ended, when there is another to fire in', async () => {
    const harbor = await openHarbor();
    const { ann, bob, cat, battle, fire, resign, pass } = harbor;
    await battle();
    const shot = await fire(ann, 'A1');
    await resign(bob);
    await pass(3 * MINUTE);
    await battle({ second: cat });
    await expectNoChange(harbor, shot);
  });

  it('shot in a raid, when its gunner has since begun a duel in that channel', async () => {
    const raid = await openRaid();
    const shot = await raid.fire(raid.ann, 'A1');
    expect(await raid.crewMoves()).toBe(1);
    await expectNoChange(raid, shot);
    await raid.battle();
    await expectNoChange(raid, shot);
  });
});
