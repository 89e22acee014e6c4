import { expect, it } from 'vitest';
import { FLEET, openHarbor } from '../support/harbor.js';

it('reads a cell in any script, or dictated', async () => {
  const { ann, run, fire } = await openHarbor();
  await run(ann, 'solo');
  for (const [typed, cell] of [
    ['А1', 'A1'],
    ['с3', 'C3'],
    ['Ε４', 'E4'],
    ['B٥', 'B5'],
    ['D१०', 'D10'],
    ['b six', 'B6'],
  ]) {
    expect((await fire(ann, typed)).text).toContain(`**${cell}**:`);
  }
  expect((await fire(ann, 'Ж1')).text).toContain('Latin letters');
});

it('reads a ship as people write it', async () => {
  const { ann, run, accepted } = await openHarbor();
  await accepted({ options: { mode: 'classic' } });
  const place = async (ships) => {
    const { message } = await run(ann, 'place', { ships });
    return message.embeds[0]?.description ?? message.files[0].description;
  };
  for (const [typed, placed] of [
    ['H1-H3', 'Cruiser (3) at H1 to H3'],
    ['E2-H2', 'Battleship (4) at E2 to H2'],
    ['a1,a2,a3,a4', 'Battleship (4) at A1 to A4'],
    ['a1 down', 'Carrier (5) at A1 to A5'],
    ['carrier a1 across', 'Carrier (5) at A1 to E1'],
    ['submarine с3 down', 'Submarine (3) at C3 to C5'],
  ]) {
    expect(await place(typed)).toContain(`Placed: ${placed}.`);
    await place('clear');
  }
  await place(`${FLEET}, A9 5 H`);
  expect(await place('H1 4 V')).toContain('Battleship (4) at H1 to H4');
  expect(await place('J1 3 V')).toContain('To move one, tap its button');
});

it('gives a small grid a fleet that suits it, and says which', async () => {
  const { ann, run } = await openHarbor();
  expect((await run(ann, 'challenge', { size: 3 })).text).toContain('3×3 · ships 2, 1');
  expect((await run(ann, 'solo', { size: 4 })).text).toContain('4×4 · ships 3, 2');
  expect((await run(ann, 'challenge', { fleet: '5-4-3' })).text).toContain('ships 5, 4, 3');
});

it('refuses in private to challenge someone who has left', async () => {
  const { guild, ann, bob, run, posted } = await openHarbor();
  guild.removeMember(bob);
  expect((await run(ann, 'challenge', { opponent: bob })).text).toContain('Bob is not in this server');
  expect(posted()).toEqual([]);
});
