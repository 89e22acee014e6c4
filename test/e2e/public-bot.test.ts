import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runningBot } from '../bin/support.js';
import { scratchFolder } from '../support/database.js';
import { DAY, MINUTE, openHarbor } from '../support/harbor.js';
import { BIN, runNode } from '../support/run.js';
import { startDiscord } from '../support/short-match.js';

const ID = '123456789012345678';

/** A bot whose clock starts at the machine's time, with the host's commands beside it. */
async function hosted(time = Date.now()) {
  const harbor = await openHarbor({ time, userInstall: true });
  const command = (...args: string[]) =>
    runNode([BIN, ...args], scratchFolder(), { DATABASE_URL: harbor.databaseUrl });
  const host = async (...args: string[]) => {
    const { status, stdout, stderr } = await command(...args);
    expect([status, stderr]).toEqual([0, '']);
    await harbor.pass(Math.max(0, Date.now() - harbor.clock.time));
    return stdout;
  };
  return { ...harbor, command, host };
}

describe('/help', () => {
  it('links to the invite, support, the terms and the privacy policy', async () => {
    const discord = await startDiscord();
    discord.application.termsUrl = 'https://example.com/terms of <use>';
    discord.application.privacyUrl = 'https://example.com/privacy';
    const guild = discord.addGuild();
    const [channel, ann] = [guild.addChannel(), guild.addMember('Ann')];
    await runningBot(discord, { SUPPORT_URL: 'https://example.com/help' });
    await ann.command(channel, 'help');
    const { text } = await discord.until(() => channel.messages.find((it) => it.text.includes('Support')));
    expect(text).toMatch(/\[Add to a server\]\(<https:\/\/discord.com\/oauth2\/authorize\S+scope=bot/);
    expect(text).toContain(
      '[Support](<https://example.com/help>) · [Terms](<https://example.com/terms%20of%20%3Cuse%3E>) · [Privacy](<https://example.com/privacy>)',
    );
  });

  it('has no links for a private bot', async () => {
    const { discord, ann, run, restart } = await openHarbor();
    await restart(0, () => Object.assign(discord.application, { isPublic: false, termsUrl: '' }));
    expect((await run(ann, 'help')).text).not.toContain('https:');
  });

  it('keeps long links in a second message', async () => {
    const long = `https://example.com/${'a'.repeat(470)}`;
    const harbor = await openHarbor({ settings: { supportUrl: long } });
    await harbor.restart(0, () =>
      Object.assign(harbor.discord.application, { isPublic: false, termsUrl: long, privacyUrl: long }),
    );
    await harbor.run(harbor.ann, 'help');
    expect(harbor.channel.messages.at(-1)).toMatchObject({
      ephemeral: true,
      text: `-# [Support](<${long}>) · [Terms](<${long}>) · [Privacy](<${long}>)`,
    });
  });

  it('fits in every language beside links of an ordinary length', async () => {
    const link = `https://example.com/${'a'.repeat(80)}`;
    const { discord, channel, ann, run, restart } = await openHarbor({
      userInstall: true,
      settings: { supportUrl: link },
    });
    await restart(0, () => Object.assign(discord.application, { termsUrl: link, privacyUrl: link }));
    for (const file of readdirSync('src/locales').filter((name) => name.endsWith('.json'))) {
      await run(ann, 'preferences', { language: basename(file, '.json') });
      await run(ann, 'help');
      expect(channel.messages.at(-1).text.split(link), file).toHaveLength(4);
    }
  });
});

describe('block', () => {
  it("ends a user's games, refuses them in private, and outlasts /forget until it is lifted", async () => {
    const { ann, bob, cat, run, press, battle, board, host, pass, restart, database, command } =
      await hosted();
    await press(ann, 'Notify me', (await run(ann, 'play')).message);
    const { message: cup } = await run(cat, 'tournament create');
    for (const who of [ann, bob, cat]) await press(who, 'Join', cup);
    await run(ann, 'solo');
    await run(ann, 'challenge', { opponent: cat });
    await battle();
    expect(await database.run((db) => db.subscription.count())).toBe(1);
    expect(await host('block')).toBe('Nobody is blocked.\n');

    expect(await host('block', ann.id)).toContain(`Blocked ${ann.id}.`);
    await pass(MINUTE);
    expect(board().text).toContain('Bob **wins!** Ann resigned.');
    expect(cup.text).toContain('2 captains');
    expect(await database.run((db) => db.match.count({ where: { phase: { not: 'over' } } }))).toBe(0);
    expect(await database.run((db) => db.subscription.count())).toBe(0);
    for (const { message } of [await run(ann, 'solo', {}, ann.dm), await press(ann, 'Join', cup)])
      expect(message).toMatchObject({ ephemeral: true, text: expect.stringContaining('blocked you') });
    expect((await run(bob, 'help')).text).toContain('Harbor Clash');

    const question = async () => (await run(ann, 'forget')).message;
    expect((await press(ann, 'Cancel', await question())).text).toBe('Nothing was changed.');
    const asked = await question();
    expect((await press(ann, asked.labels.at(-1), asked)).text).toContain('You are forgotten');
    await restart();
    expect((await run(ann, 'help')).text).toContain('blocked you');
    expect(await database.run((db) => db.captain.count({ where: { id: ann.id } }))).toBe(0);
    expect(await host('block', ann.id)).toContain('already blocked');
    expect(await host('block')).toMatch(new RegExp(`^${ann.id}  since [\\d-]{10}\n$`));

    await host('unblock', ann.id);
    expect((await run(ann, 'help')).text).toContain('Harbor Clash');
    expect(await command('unblock', ann.id)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('not blocked'),
    });
  });

  it('gives a knockout to the opponent of a blocked entrant, whatever games are left', async () => {
    const { ann, bob, cat, run, press, posted, host, pass } = await hosted();
    const { message: cup } = await run(cat, 'tournament create', { best_of: 3 });
    for (const who of [ann, bob]) await press(who, 'Join', cup);
    await press(cat, 'Start', cup);
    await host('block', ann.id);
    await pass(MINUTE);
    expect(posted().at(-1).text).toContain(`<@${bob.id}> is the **champion**`);
  });

  it('lets nobody challenge a blocked user, by any route', async () => {
    const { ann, bob, cat, run, press, battle, resign, board, host, database } = await hosted();
    await battle();
    await resign(bob);
    const result = board();
    const { message: offer } = await press(cat, 'Rematch', result);
    await host('block', ann.id);
    const answers = [
      await run(bob, 'challenge', { opponent: ann }),
      await bob.useApp(result.channel, 'Challenge', ann),
      await press(bob, 'Rematch', result),
      await press(cat, 'Rematch', result),
      await press(cat, 'Challenge the winner', offer),
    ];
    for (const { text } of answers) expect(text).toContain('cannot be challenged');
    expect(await database.run((db) => db.match.count())).toBe(1);
  });

  it('lets nobody accept the challenge of a user whose block the bot has yet to act on', async () => {
    const { ann, bob, run, press, board, database } = await hosted();
    await press(ann, 'Find opponent', (await run(ann, 'play')).message);
    const card = board();
    await database.run((db) => db.block.create({ data: { id: ann.id, blockedAt: new Date() } }));
    expect((await press(bob, 'Accept', card)).text).toContain('cannot be challenged');
    await press(bob, 'Find opponent', (await run(bob, 'play')).message);
    expect(await database.run((db) => db.match.count({ where: { phase: 'challenge' } }))).toBe(2);
  });

  it('sends a blocked user no ping and no DM', async () => {
    const { ann, bob, run, battle, fire, channel, board, host, pass } = await hosted();
    await run(ann, 'preferences', { dm: true });
    await battle();
    await fire(ann, 'A1');
    await pass(MINUTE);
    const alerts = () => [
      ...ann.dm.messages,
      ...channel.messages.filter(({ pinged }) => pinged.includes(ann)),
    ];
    const before = alerts();
    expect(ann.dm.messages).not.toEqual([]);
    await host('block', ann.id);
    await pass(MINUTE);
    expect(board().text).toContain('Ann resigned');
    expect(channel.messages.at(-1).pinged).toContain(bob);
    expect(
      alerts()
        .filter((message) => !before.includes(message))
        .map(({ text }) => text),
    ).toEqual([]);
  });

  it('refuses everyone in a server, but not elsewhere', async () => {
    const { guild, ann, run, host } = await hosted();
    await host('block', guild.id);
    expect((await run(ann, 'play')).message).toMatchObject({
      ephemeral: true,
      text: expect.stringContaining('blocked this server'),
    });
    expect((await run(ann, 'forget')).text).toContain('Erase what I know');
    expect((await run(ann, 'help', {}, ann.dm)).text).toContain('Harbor Clash');
  });

  it('reaches a process that is not given the chore', async () => {
    const { ann, run, pass, database, clock } = await openHarbor();
    await database.run((db) => db.block.create({ data: { id: ann.id, blockedAt: new Date(clock.time) } }));
    expect((await run(ann, 'help')).text).toContain('Harbor Clash');
    await pass(MINUTE / 2);
    expect((await run(ann, 'help')).text).toContain('blocked you');
  });
});

it.each([
  [['block', 'Ann'], '17 to 20 digits'],
  [['block', ''], '17 to 20 digits'],
  [['unblock', '42'], '17 to 20 digits'],
  [['block', ID], 'There is no database'],
  [['stats'], 'There is no database'],
])('refuses %j, and creates nothing', async (args, cause) => {
  const folder = scratchFolder();
  expect(await runNode([BIN, ...args], folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(readdirSync(folder)).toEqual([]);
});

it("does not upgrade an older bot's database to block someone", async () => {
  const folder = scratchFolder();
  copyFileSync('test/release/1.1.0.db', join(folder, 'old.db'));
  const { stderr } = await runNode([BIN, 'block', ID], folder, { DATABASE_URL: 'old.db' });
  expect(stderr).toContain('Start the bot once');
  expect(readdirSync(folder)).toEqual(['old.db']);
});

it('counts servers, active captains and matches by mode', async () => {
  const { guild, ann, cat, run, battle, resign, clock, databaseUrl } = await openHarbor();
  await battle({ options: { mode: 'harbor' } });
  await resign(ann);
  clock.time += DAY;
  await run(cat, 'challenge', { level: 'cadet', mode: 'classic' });
  await run(ann, 'challenge', { opponent: guild.addMember('Dee') });

  const atBotsTime = `import { mock } from 'node:test'; mock.timers.enable({ apis: ['Date'], now: ${clock.time} });`;
  const preload = `--import=data:text/javascript,${encodeURIComponent(atBotsTime)}`;
  const { stdout } = await runNode([preload, BIN, 'stats'], scratchFolder(), { DATABASE_URL: databaseUrl });
  expect(Object.fromEntries(stdout.split('\n').map((line) => line.trim().split(/ {2,}/)))).toMatchObject({
    Servers: '1',
    'Captains active today': '1',
    'Captains active this month': '3',
    Matches: '2',
    harbor: '1',
    classic: '1',
    salvo: '0',
    'Database size': expect.stringMatching(/^(?!0\.0)\d+\.\d MB$/),
  });
});

it('packs an icon of 1024 pixels square', () => {
  const [file, sizeAt] = ['docs/images/icon.png', 16];
  const png = readFileSync(file);
  expect([png.readUInt32BE(sizeAt), png.readUInt32BE(sizeAt + 4)]).toEqual([1024, 1024]);
  expect(JSON.parse(readFileSync('package.json', 'utf8')).files).toContain(file);
});
