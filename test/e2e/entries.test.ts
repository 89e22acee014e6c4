import { expect, it } from 'vitest';
import { FLEET, HOUR, MINUTE, openHarbor } from '../support/harbor.js';

async function logged() {
  const harbor = await openHarbor();
  const entries = () => harbor.database.run((db) => db.entry.findMany());
  return { ...harbor, entries };
}

it('keeps every entry for an hour after a match finishes, and then only its last', async () => {
  const { ann, battle, trade, resign, pass, restart, entries } = await logged();
  await battle();
  await trade(2);
  await resign(ann);
  const all = await entries();
  await restart(59 * MINUTE);
  expect(await entries()).toEqual(all);
  await pass(HOUR);
  expect(await entries()).toEqual([all.find(({ events }) => events.includes('"ended"'))]);
});

it('trims more than a batch of matches that finished at once, however far they got, but no live one', async () => {
  const { guild, ann, bob, run, press, accepted, resign, pass, restart, entries } = await logged();
  for (let nth = 0; nth < 12; nth++) {
    const first = guild.addMember(`Host${nth}`);
    await press(bob, 'Decline', (await run(first, 'challenge', { opponent: bob })).message);
  }
  await accepted();
  await resign(ann);
  await pass(59 * MINUTE);
  await accepted();
  await restart(MINUTE);
  expect(await entries()).toHaveLength(12 + 1 + 2);
});

it('adds no entry for a press on a placing panel, and still refuses its redelivery', async () => {
  const { ann, database, run, press, accepted, restart, heard, entries } = await logged();
  await accepted();
  const { message: panel } = await run(ann, 'place', { ships: FLEET });
  const before = await entries();
  const shuffle = await press(ann, 'Shuffle', panel);
  await press(ann, 'Undo', panel);
  const ready = await press(ann, 'Ready', panel);
  await press(ann, 'Unready', panel);
  expect(await entries()).toEqual(before);

  // The layout is again the one that both presses were made on, so only their ids can give them away.
  await restart();
  const revisions = () => database.run((db) => db.match.findMany({ select: { revision: true } }));
  const saved = await revisions();
  for (const { interaction } of [shuffle, ready]) interaction.redeliver();
  await heard();
  expect(await revisions()).toEqual(saved);
});
