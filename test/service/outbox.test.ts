import { expect, it } from 'vitest';
import { accept } from '../../src/service/matches/challenges.js';
import { findMatch } from '../../src/service/matches/lookup.js';
import { LEASE, takeLease } from '../../src/service/matches/outbox.js';
import { must } from '../support/engine.js';
import { caller, openService } from './open-service.js';

const posted = (messageId) => ({
  channelId: '2',
  messageId,
  phase: 'challenge',
  from: 0,
  to: 0,
  reminder: false,
});

it('gives the lease to one announcer at a time, and ignores one who outstays it', async () => {
  const { service, clock, challengeIn } = await openService();
  const match = await challengeIn('1');
  const stalled = await takeLease(service, match);
  expect(await takeLease(service, match.id)).toBeNull();

  must(await accept(service, caller(`guest of 1`), match));
  clock.time += LEASE;
  const rivals = await Promise.all([takeLease(service, match.id), takeLease(service, match.id)]);
  expect(rivals.filter(Boolean)).toHaveLength(1);

  const leased = await findMatch(service, match.id);
  clock.time += LEASE / 2;
  await stalled.renew();
  await stalled.failed(false);
  await stalled.told(posted('old'), null);
  const { announceAt, announced } = leased;
  expect(await findMatch(service, match.id)).toMatchObject({ announceAt, announced, posted: null });
  expect(await takeLease(service, match.id)).toBeNull();

  await rivals.find(Boolean).told(posted('new'), null);
  await stalled.told(posted('old'), null);
  expect(await findMatch(service, match.id)).toMatchObject({
    announced: 2,
    announceAt: null,
    posted: { messageId: 'new' },
  });
});
