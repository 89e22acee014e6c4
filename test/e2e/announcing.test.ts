import { expect, it } from 'vitest';
import { FLEET, MINUTE, openHarbor, SECOND } from '../support/harbor.js';
import { inBattle } from './in-battle.js';

/** The next message that the bot posts arrives, but Discord then stops answering until the restart. */
function loseNextPost({ discord }, isWanted) {
  let isDown = false;
  discord.faults.decide((call) => {
    if (isDown) return { status: 503 };
    isDown = call.route === 'createMessage' && isWanted(call);
    return isDown ? { status: 502, afterActing: true } : undefined;
  });
}

it('finds a pairing’s card in its thread after a lost response and a late restart', async () => {
  const harbor = await openHarbor();
  const { discord, channel, ann, bob, cat, run, press, restart, posted } = harbor;
  const { message: card } = await run(cat, 'tournament create');
  for (const who of [ann, bob]) await press(who, 'Join', card);
  loseNextPost(harbor, ({ path }) => !path.includes(channel.id));
  await press(cat, 'Start', card);
  const [thread] = channel.threads;
  expect(posted(thread)).toHaveLength(1);

  await restart(3 * MINUTE, () => discord.faults.clear());

  expect(posted(thread)).toHaveLength(1);
  await press(ann, 'Quick start', posted(thread)[0]);
  expect(posted(thread)).toHaveLength(1);
});

it('finds a thread’s first board after a lost response and a late restart', async () => {
  const harbor = await openHarbor();
  const { discord, channel, ann, bob, run, restart, posted } = harbor;
  await harbor.configure({ reports: 'thread' });
  await harbor.accepted();
  await run(ann, 'place', { ships: FLEET, ready: true });
  loseNextPost(harbor, ({ path }) => !path.includes(channel.id));
  await run(bob, 'place', { ships: FLEET, ready: true });
  const [thread] = channel.threads;
  expect(posted(thread)).toHaveLength(1);

  await restart(3 * MINUTE, () => discord.faults.clear());

  expect(posted(thread)).toHaveLength(1);
  await harbor.tap(ann, 'A1', posted(thread)[0]);
  expect(harbor.board(thread).text).toContain('fired at **A1**');
});

it.each([
  [
    'a backer',
    ({ cat, press, board }) =>
      press(
        cat,
        board().labels.find((label) => label.includes('Ann')),
      ),
  ],
  ['a held ping', ({ pass }) => pass(31 * SECOND)],
  ['a reminder', ({ pass }) => pass(4 * MINUTE)],
])('keeps the picture when %s arrives during a tap', async (_, interrupt) => {
  const harbor = await inBattle('single');
  const { discord, ann, board, press } = harbor;
  const asAnnSawIt = board().copy();
  const picture = board().files[0].id;

  await interrupt(harbor);

  expect(discord.calls.some(({ method }) => method === 'PATCH')).toBe(true);
  expect(discord.calls.filter(({ uploads }) => uploads > 0)).toEqual([]);
  await press(ann, 'C', asAnnSawIt);
  expect(board().labels).toContain('C1');
  expect(board().files.map(({ id }) => id)).toEqual([picture]);
});

it('keeps a board in words whole when its picture was refused and a backer arrives', async () => {
  const { discord, ann, cat, board, press, tap } = await inBattle('single');
  discord.faults.decide(({ uploads }) => (uploads > 0 ? { code: 400001 } : undefined));
  await tap(ann, 'A1');
  const fleets = board().text.split('\n').at(-1);

  await press(
    cat,
    board().labels.find((label) => label.includes('Ann')),
  );

  expect(board().files).toEqual([]);
  expect(board().text).toContain('Ann 1');
  expect(board().text.split('\n').at(-1)).toBe(fleets);
});
