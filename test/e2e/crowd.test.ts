import { expect, it, onTestFinished, vi } from 'vitest';
import { inBattle } from './in-battle.js';

it('100 backers at once cost a transaction each, leave the snapshot alone, and share their redraws', async () => {
  // With its timer stopped, the scheduler sweeps only in `settle`, however long the presses take.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  let transactions = 0;
  const wrap = (database) => ({
    ...database,
    transaction(job) {
      transactions++;
      return database.transaction(job);
    },
  });
  const { discord, guild, database, board, settle } = await inBattle('single', { wrap });
  const stored = () =>
    database.run((tables) => tables.match.findFirst({ select: { revision: true, snapshot: true } }));
  const before = await stored();
  const crowd = Array.from({ length: 100 }, (_, nth) => guild.addMember(`Fan${nth}`));
  transactions = 0;

  const answers = await Promise.all(
    crowd.map((fan, nth) => fan.press(board(), nth < 60 ? 'Ann will win' : 'Bob will win')),
  );
  await settle();

  expect(answers.filter(({ text }) => text.includes('You are backing'))).toHaveLength(100);
  expect(board().text).toMatch(/Backers:.*60.*40/);
  expect([transactions, await stored()]).toEqual([100, before]);
  const redraws = discord.calls.filter(({ route }) => route === 'editReply' || route === 'editMessage');
  expect(redraws).toHaveLength(1);
});
