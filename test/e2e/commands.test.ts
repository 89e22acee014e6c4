import { describe, expect, it } from 'vitest';
import { FLEET, openHarbor } from '../support/harbor.js';

describe('a refused shot', () => {
  it('is private and costs no turn', async () => {
    const { ann, bob, cat, run, fire, accepted, posted } = await openHarbor();
    const refused = async (who, cell) => {
      const before = posted().length;
      const { message, text } = await fire(who, cell);
      expect([message.ephemeral, posted().length]).toEqual([true, before]);
      return text;
    };
    await accepted();
    expect(await refused(ann, 'A1')).toContain('battle has not begun');
    for (const who of [ann, bob]) await run(who, 'place', { ships: FLEET, ready: true });
    expect(await refused(cat, 'A1')).toContain('no match');
    expect(await refused(bob, 'A1')).toContain('not your turn');
    expect(await refused(ann, 'Z1')).toBe('Rejected: column must be A-H');
    expect(await refused(ann, '@everyone **hi**')).toContain('not a cell');
    expect((await fire(ann, ' ｅ-６ ')).text).toContain('**E6**');
    await fire(bob, 'A1');
    expect(await refused(ann, '6e')).toBe('You already fired there. Choose another cell.');
  });
});

describe('a press', () => {
  it('is explained to a spectator, out of turn, when stale and after the end', async () => {
    const { ann, bob, cat, battle, press, fire, resign, latest, posted } = await openHarbor();
    await battle();
    const columns = latest().copy();
    expect((await press(cat, 'A')).text).toContain('only its captains');
    expect((await press(bob, 'A')).text).toContain('not your turn');
    await press(ann, 'A');
    const cells = latest().copy();
    await press(ann, 'A1');
    await fire(bob, 'A1');

    const count = posted().length;
    await press(ann, 'A2', cells);
    expect(ann.sees(latest().channel).at(-1).text).toContain(`earlier turn`);
    expect(posted()).toHaveLength(count);
    expect(cells.original.labels).toEqual([]);

    await resign(bob);
    await press(ann, 'B', columns);
    expect(ann.sees(latest().channel).at(-1).text).toContain('match is over');
  });
});

it('suggests only untried cells', async () => {
  const { ann, bob, channel, battle, fire } = await openHarbor();
  await battle();
  await fire(ann, 'E6');
  await fire(bob, 'E1');
  const suggested = async (cell) =>
    (await ann.autocomplete(channel, 'fire', { cell })).choices.map(({ value }) => value);
  expect(await suggested('e')).toEqual(['E1', 'E2', 'E3', 'E4', 'E5', 'E7', 'E8']);
  expect(await suggested('6')).toEqual(['A6', 'B6', 'C6', 'D6', 'F6', 'G6', 'H6']);
  expect(await suggested('')).toHaveLength(25);
});

describe('/board', () => {
  it("gives a captain their own view to fire from, and others the spectators'", async () => {
    const { ann, bob, cat, battle, run, tap, press, latest } = await openHarbor();
    await battle();
    const { message: watching } = await run(cat, 'board');
    expect([watching.ephemeral, watching.labels]).toEqual([true, []]);
    expect(watching.files[0].bytes).toEqual(latest().files[0].bytes);

    const { message: own } = await run(ann, 'board');
    expect(own.ephemeral).toBe(true);
    expect(own.files[0].bytes).toEqual((await press(ann, 'My fleet')).message.files[0].bytes);
    expect(own.files[0].bytes).not.toEqual(watching.files[0].bytes);
    await tap(ann, 'A1', own);
    expect(latest().text).toContain('**A1**: Hit!');
    expect(own.text).toContain(`Waiting for ${bob.mention}`);

    await tap(bob, 'H1');
    await tap(ann, 'B1', own);
    expect(latest().text).toContain('**B1**: Hit!');
  });
});

it('resigns only once confirmed', async () => {
  const { ann, bob, battle, run, press, latest } = await openHarbor();
  await battle();
  const board = latest();
  await press(ann, 'Cancel', (await run(ann, 'resign')).message);
  expect(latest()).toBe(board);
  await press(ann, 'Resign', (await run(ann, 'resign')).message);
  expect(latest().text).toMatch(new RegExp(`${bob.mention} \\*\\*wins!.*${ann.mention} resigned`));
});

it('fits /help on one screen and names every command that a player has', async () => {
  const { discord, ann, run } = await openHarbor();
  const { text } = await run(ann, 'help');
  const names = discord.commands.map(({ name }) => name).filter((name) => !['help', 'admin'].includes(name));
  expect(names.filter((name) => !text.includes(`/${name}`))).toEqual([]);
  expect(text).toMatch(/<\/challenge:\d+>/);
  expect(text.split('\n').length).toBeLessThanOrEqual(12);
});

describe('with several matches', () => {
  it('asks which, and the button completes the same action', async () => {
    const { guild, ann, run, press, fire, accepted, latest } = await openHarbor();
    const rivals = ['Dan', '@everyone **Eve**'].map((name) => guild.addMember(name));
    for (const second of rivals) await accepted({ second });
    const asked = await run(ann, 'place', { ships: 'H1 4 V, A3 3 H, A5 3 V, G8 2 H', ready: true });
    expect(asked.message.labels).toEqual(['1. vs Dan', '2. vs @everyone **Eve**']);
    expect(asked.text).not.toContain('@everyone');
    await press(ann, asked.message.labels[1], asked.message);
    expect((await run(ann, 'place', { ships: FLEET, ready: true })).text).toContain(rivals[0].mention);
    for (const rival of rivals) await run(rival, 'place', { ships: FLEET, ready: true });

    const which = await fire(ann, 'A1');
    expect(which.text).toContain('Which match');
    await press(ann, which.message.labels[1], which.message);
    expect(latest().pinged).toEqual([rivals[1]]);
    // Only one match now waits on Ann.
    expect((await fire(ann, 'A1')).message.pinged).toEqual([rivals[0]]);
    expect((await fire(rivals[1], 'H4')).text).toContain('Hit!');
    expect((await fire(rivals[0], 'H4')).text).toContain('Miss.');
  });

  it('prefers the match in this channel, and reports a move from elsewhere at home', async () => {
    const { discord, guild, ann, bob, cat, battle, fire, latest, posted } = await openHarbor();
    const [annex, lobby] = ['annex', 'lobby'].map((name) => guild.addChannel(name));
    await battle();
    await battle({ second: cat, where: annex });
    expect((await fire(ann, 'A1', annex)).message.pinged).toEqual([cat]);
    expect((await fire(ann, 'A2', annex)).text).toContain('not your turn');

    const away = await fire(ann, 'H8', lobby);
    expect([away.message.ephemeral, posted(lobby)]).toEqual([true, []]);
    expect(away.text).toContain('**H8**: Miss.');
    expect(latest().pinged).toEqual([bob]);

    const abroad = discord.addGuild('Abroad');
    abroad.addMember(bob);
    expect((await fire(bob, 'A1', abroad.addChannel())).text).toContain('no match');
  });
});
