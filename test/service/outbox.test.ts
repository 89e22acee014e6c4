import { expect, it, onTestFinished } from 'vitest';
import { secureRandom } from '../../src/game/random.js';
import { PRESETS } from '../../src/game/rules.js';
import { createLog } from '../../src/host/log.js';
import { accept, challenge } from '../../src/service/challenges.js';
import { findTable } from '../../src/service/lookup.js';
import { LEASE, takeLease } from '../../src/service/outbox.js';
import { openDatabase } from '../../src/store/database/index.js';
import { scratchDatabaseUrl } from '../support/database.js';
import { must } from '../support/engine.js';

it('gives the lease to one announcer at a time, and ignores one who outstays it', async () => {
  const log = createLog('silent');
  const database = await openDatabase(await scratchDatabaseUrl(), log);
  onTestFinished(() => database.close());
  let time = 0;
  const service = { database, log, random: secureRandom, now: () => new Date(time) };
  const caller = (id) => ({ id, name: id, requestId: null });
  const posted = (messageId) => ({
    channelId: '2',
    messageId,
    phase: 'challenge',
    from: 0,
    to: 0,
    reminder: false,
  });

  const venue = { guildId: '1', channelId: '2' };
  const table = must(
    await challenge(service, caller('ann'), { venue, rules: PRESETS.harbor, opponentId: 'bob', terms: {} }),
  );
  const due = { id: table.id, guildId: '1' };
  const stalled = await takeLease(service, table);
  expect(await takeLease(service, due)).toBeNull();

  must(await accept(service, caller('bob'), table));
  time += LEASE;
  const rivals = await Promise.all([takeLease(service, due), takeLease(service, due)]);
  expect(rivals.filter(Boolean)).toHaveLength(1);
  await rivals.find(Boolean).told(posted('new'), '2');
  await stalled.told(posted('old'), '2');
  expect(await findTable(service, table.id)).toMatchObject({
    announced: 2,
    announceAt: null,
    posted: { messageId: 'new' },
  });
});
