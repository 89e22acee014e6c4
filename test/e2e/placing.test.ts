import { describe, expect, it } from 'vitest';
import { FLEET, HOUR, openHarbor } from '../support/harbor.js';

/** Ann's panel in a match that Bob has accepted. */
async function placing(options = {}) {
  const harbor = await openHarbor();
  const { ann, press, accepted, settle } = harbor;
  const card = await accepted({ options });
  const { message: panel } = await press(ann, 'Place my fleet', card);
  const taps = async (...labels) => {
    for (const label of labels) await press(ann, label, panel);
  };
  const form = async () => (await press(ann, 'Type a ship', panel)).modal;
  const type = async (text) => {
    await ann.submit(await form(), [text]);
    await settle();
  };
  return { ...harbor, card, panel, taps, form, type };
}

const shown = (panel) => panel.files[0].description;
const layout = (panel) => shown(panel).match(/Placed: (.*?)\./)?.[1] ?? '';
const enabled = (panel) => panel.buttons.filter(({ disabled }) => !disabled).map(({ label }) => label);

describe('by taps', () => {
  it('takes 12 from the card to a chosen Harbor layout, locked', async () => {
    const { cat, card, panel, press, taps } = await placing();
    expect((await press(cat, 'Place my fleet', card)).text).toContain('only its captains');
    expect(panel.ephemeral).toBe(true);
    const chosen = ['Battleship (4)', 'B', 'B2', 'D', 'D7', 'Rotate', 'G', 'G1', 'A', 'A5', 'Ready'];
    await taps(...chosen);
    expect(layout(panel)).toMatch(/B2 to E2.*D7 to F7.*G1 to G3.*A5 to A6/);
    expect(card.text).toContain('Ann is ready');
  });

  it('puts any ship anywhere in four, in any order, and moves it without disturbing the rest', async () => {
    const { panel, taps } = await placing();
    await taps('Submarine (3)', 'Rotate', 'H', 'H6');
    expect(layout(panel)).toBe('Submarine (3) at H6 to H8');
    expect(panel.text).toContain('**Destroyer (2)**, down');
    await taps('H');
    expect(enabled(panel).filter((label) => /^H\d/.test(label))).toEqual(['H1', 'H2', 'H3', 'H4']);
    await taps('H1', 'Back', 'Submarine (3)');
    expect(shown(panel)).toContain('Placing now: Submarine');
    await taps('H', 'H5');
    expect(layout(panel)).toMatch(/Submarine \(3\) at H5 to H7.*Destroyer \(2\) at H1 to H2/);
  });

  it('turns a placed ship in the picture, and turns it back', async () => {
    const { panel, taps } = await placing();
    await taps('Battleship (4)', 'B', 'B2', 'Back', 'Battleship (4)');
    const across = panel.files[0].bytes;
    await taps('Rotate');
    expect(panel.files[0].bytes.equals(across)).toBe(false);
    await taps('Rotate');
    expect(panel.files[0].bytes.equals(across)).toBe(true);
  });

  it('takes a double tap on a cell as one', async () => {
    const { ann, panel, press, taps } = await placing();
    await taps('Battleship (4)', 'A');
    const held = panel.copy();
    await taps('A1');
    expect(enabled(panel).filter((label) => /\d/.test(label))).toEqual([]);
    const once = [panel.text, panel.rows];
    await press(ann, 'A1', held);
    expect([panel.text, panel.rows]).toEqual(once);
    await taps('Back', 'Undo');
    expect(layout(panel)).toBe('');
  });

  it.each([
    ['harbor', [2, 3, 11]],
    ['classic', [5, 10, 26]],
    ['salvo', [4, 25]],
    ['sea-battle', [6, 10]],
    ['split', [2, 10, 22, 26]],
  ])('fills a fleet in %s, at sizes %j', async (mode, sizes) => {
    const { guild, bob, accepted, press } = await openHarbor();
    for (const size of sizes) {
      // The second seat, whose half of a split sea does not begin at A.
      const card = await accepted({ first: guild.addMember(`Host${size}`), options: { mode, size } });
      const { message: panel } = await press(bob, 'Place my fleet', card);
      const pick = async (action) => {
        const button = panel.buttons.find((it) => !it.disabled && it.custom_id.startsWith(action));
        const options = panel.menus.flatMap((menu) => (menu.disabled ? [] : menu.options));
        await (button
          ? bob.press(panel, button.custom_id)
          : bob.select(panel, [options.find(({ value }) => value.startsWith(action)).value]));
      };
      await pick('hand:');
      for (const _ of card.history[0].content.match(/(?:ships|squares) ([\d, ]+)/)[1].split(',')) {
        await pick('berth:');
        await pick('moor:');
      }
      await press(bob, 'Ready', panel);
      expect(card.text).toContain('Bob is ready');
    }
  });

  it('offers a large fleet in a menu, with the placed ships marked', async () => {
    const { ann, panel, taps } = await placing({ size: 26, fleet: '2 '.repeat(20) });
    const last = panel.menus[0].options[19].label;
    for (const pick of [last, 'Y', 'Y26']) await ann.select(panel, [pick]);
    await taps('Back');
    expect(panel.menus[0].options.filter(({ emoji }) => emoji).map(({ label }) => label)).toEqual([last]);
    expect(layout(panel)).toContain('Y26 to Z26');
  });

  it('turns a ship that fits only the other way', async () => {
    const { panel, taps } = await placing({ size: 3, fleet: '3 2', touching: false });
    await taps('Cruiser (3)', 'Rotate', 'A', 'A1', 'Back', 'Destroyer (2)');
    expect(panel.text).toContain('**Destroyer (2)**, down');
    await taps('Rotate');
    expect(panel.text).toContain('fits nowhere like this');
  });
});

it('undoes each change, Shuffle and Clear included, and unlocks until the battle begins', async () => {
  const { ann, bob, card, panel, press, taps, type } = await placing();
  await type('b2,4,h');
  const layouts = [];
  for (const change of ['Shuffle', 'Shuffle', 'Clear']) {
    layouts.push(layout(panel));
    await taps(change);
  }
  expect(layouts[1]).toContain('B2 to E2');
  expect(new Set([...layouts, layout(panel)]).size).toBe(4);
  for (const earlier of layouts.toReversed()) {
    await taps('Undo');
    expect(layout(panel)).toBe(earlier);
  }

  await taps('Shuffle');
  const [open, chosen] = [panel.copy(), layout(panel)];
  await taps('Ready');
  expect((await press(ann, 'Shuffle', open)).text).toContain('locked');
  await taps('Unready');
  expect([layout(panel), card.text.includes('is ready')]).toEqual([chosen, false]);
  await taps('Ready');
  const locked = panel.copy();
  await press(bob, 'Quick start', card);
  expect((await press(ann, 'Unready', locked)).text).toMatch(/Your turn.*locked/s);
});

it('undoes the last 20 changes and no more', async () => {
  const { panel, taps, type } = await placing({ size: 5, fleet: '2' });
  for (const ship of ['A1 2 H', 'A2 2 H']) await type(ship);
  for (let nth = 0; nth < 20; nth++) await type(`C${3 + (nth % 2)} 2 H`);
  await taps(...Array(20).fill('Undo'));
  expect(layout(panel)).toContain('A2 to B2');
  // With no earlier layout left, Undo takes the last ship off the grid.
  await taps('Undo');
  expect(layout(panel)).toBe('');
});

it('never acts on a fleet that the panel does not show', async () => {
  const { ann, card, panel, press, taps, form } = await placing();
  await taps('Shuffle');
  const [overview, modal] = [panel.copy(), await form()];
  await taps('Battleship (4)', 'Back', 'Shuffle');
  const current = layout(panel);
  for (const label of ['Ready', 'Shuffle', 'Clear', 'Undo', 'Type a ship']) {
    expect((await press(ann, label, overview)).text).toContain('nothing was done');
    expect(layout(panel)).toBe(current);
  }
  expect((await ann.submit(modal, ['clear'])).text).toContain('nothing was done');
  expect([layout(panel), card.text.includes('is ready')]).toEqual([current, false]);
});

describe('by typing', () => {
  it('puts a refusal next to the buttons, and brings its text back to the form', async () => {
    const { panel, type, form } = await placing();
    await type('A1 4 H, H8 3 down');
    expect(panel.embeds[0].description).toMatch(
      /Rejected: vessel would leave the grid.*ship 2.*Nothing was placed/s,
    );
    expect(layout(panel)).toBe('');
    expect((await form()).components[0].component.value).toBe('A1 4 H, H8 3 down');
    await type('A1 4 H');
    expect(panel.embeds).toEqual([]);
    expect((await form()).components[0].component.value).toBeUndefined();
  });

  it.each([[{}], [{ size: 3 }], [{ mode: 'split' }]])(
    'gives only examples that are legal, in %j',
    async (options) => {
      const { bob, run, accepted } = await openHarbor();
      await accepted({ options });
      const place = (ships) => run(bob, 'place', { ships });
      for (let answer = await place('?'); !answer.text.includes('All placed'); ) {
        const example = (await place('?')).text.match(/`(.+)`/)[1];
        answer = await place(example);
        expect(answer.message.embeds).toEqual([]);
      }
    },
  );

  it('applies all of several ships or none, and answers every /place in private', async () => {
    const { ann, bob, cat, channel, run, accepted, board } = await openHarbor();
    const place = async (who, ships, ready = false) => {
      const { message, text } = await run(who, 'place', { ships, ready });
      expect(message.ephemeral).toBe(true);
      return `${text} ${message.files[0]?.description}`;
    };
    expect(await place(ann, 'A1 4 H')).toContain('no match');
    await accepted();
    expect(await place(ann, 'A1 4 H; A1 3 V')).toMatch(/overlap.*Still to place: Battleship/s);
    expect(await place(ann, 'Z1 4 H')).toContain('Rejected: column must be A-H');
    expect(await place(ann, 'A1 4 H', true)).toMatch(/not complete.*Still to place: Battleship/s);
    expect(await place(ann, 'A1 4 H')).toContain('Still to place: Cruiser');
    expect(await place(ann, 'clear')).toContain('Still to place: Battleship');
    expect(await place(ann, FLEET, true)).toContain('locked');
    expect(await place(ann, 'clear')).toContain('locked');
    await place(bob, 'random', true);
    expect(board().text).toContain('The battle begins');
    expect(cat.sees(channel).flatMap(({ exposedArguments }) => exposedArguments.ships ?? [])).toEqual([]);
  });

  it.each(['its own', 'Ready’s'])(
    'answers in private a form with %s id, though the chat is owed news',
    async (id) => {
      const { discord, ann, bob, run, press, accepted, settle, pass } = await openHarbor({
        userInstall: true,
      });
      const group = discord.addGroup(ann, bob);
      for (const who of [ann, bob]) who.installApp();
      const card = await accepted({ where: group, options: { pace: 'daily' } });
      // Once the card's token has expired, only a public answer could tell the chat that Bob is ready.
      await pass(HOUR);
      await run(bob, 'place', { ships: FLEET, ready: true }, group);
      const { message: panel } = await run(ann, 'place', { ships: FLEET }, group);
      const { modal } = await press(ann, 'Type a ship', panel);
      // No form starts a battle today. The rule must hold for one that does.
      if (id !== 'its own') modal.custom_id = panel.buttons.find(({ label }) => label === 'Ready').custom_id;

      await ann.submit(modal, ['G1 4 V']);
      await settle();

      expect(shown(panel)).toContain(id === 'its own' ? 'G1' : 'Your waters');
      expect(group.messages.filter(({ ephemeral }) => !ephemeral)).toEqual([card]);
    },
  );

  it('offers Start battle only in the chat that it can be shown to', async () => {
    const { discord, ann, bob, cat, run, accepted } = await openHarbor({ userInstall: true });
    const group = discord.addGroup(ann, bob, cat);
    for (const who of [ann, bob, cat]) who.installApp();
    for (const [second, where] of [
      [bob, group],
      [cat, cat.dm],
    ]) {
      await accepted({ second, where: group });
      await run(ann, 'place', { ships: FLEET, ready: true }, group);
      const { message } = await run(second, 'place', { ships: FLEET, ready: true }, where);
      expect(message.labels.includes('Start battle')).toBe(where === group);
    }
  });

  it('tells a captain whose remaining ships no longer fit', async () => {
    const { ann, run, accepted } = await openHarbor();
    await accepted({ options: { size: 3, fleet: '3 1', touching: false } });
    expect((await run(ann, 'place', { ships: 'B2 1' })).text).toContain('no longer fit');
    expect((await run(ann, 'place', { ships: 'random' })).text).toContain('does not fit');
  });
});
