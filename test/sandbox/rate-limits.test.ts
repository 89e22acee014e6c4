import { Routes } from 'discord.js';
import { expect, it } from 'vitest';
import { RateLimits } from '../../sandbox/api/rate-limits.js';
import { setUp } from './tiny-bot.js';

const POST = { name: 'createMessage', global: true } as const;

it('counts a route for each channel, and starts afresh when its window ends', () => {
  const limits = new RateLimits();
  const left = Array.from({ length: 5 }, () => limits.count(POST, 'a', 0).headers['x-ratelimit-remaining']);
  expect(left).toEqual(['4', '3', '2', '1', '0']);
  expect(limits.count(POST, 'a', 1500).refusal).toMatchObject({
    status: 429,
    json: { retry_after: 3.5, global: false },
    headers: { 'x-ratelimit-scope': 'user' },
  });
  expect(limits.count(POST, 'b', 1500).refusal).toBeUndefined();
  expect(limits.count(POST, 'a', 5000).refusal).toBeUndefined();
});

it('allows 50 requests a second in all, besides those of interactions', () => {
  const limits = new RateLimits();
  for (let channel = 0; channel < 50; channel++) {
    expect(limits.count(POST, `${channel}`, 0).refusal).toBeUndefined();
  }
  expect(limits.count(POST, 'another', 999).refusal.headers).toMatchObject({ 'x-ratelimit-global': 'true' });
  expect(limits.count({ name: 'followUp', global: false }, 'token', 999).refusal).toBeUndefined();
  expect(limits.count(POST, 'another', 1000).refusal).toBeUndefined();
});

it('refuses a client that ignores the headers, and not discord.js, which heeds them', async () => {
  const { discord, channel, client } = await setUp({ rateLimits: true });
  const post = () =>
    fetch(`${discord.apiUrl}/v10/channels/${channel.id}/messages`, {
      method: 'POST',
      headers: { authorization: `Bot ${discord.token}` },
      body: '{"content":"x"}',
    });
  const responses = await Promise.all(Array.from({ length: 6 }, post));
  expect(responses.map((it) => it.status).sort()).toEqual([200, 200, 200, 200, 200, 429]);
  expect(channel.messages).toHaveLength(5);

  const read = Routes.channelMessage(channel.id, channel.messages[0].id);
  for (let count = 0; count < 6; count++) await client.rest.get(read);
  expect(discord.calls.filter((it) => it.status === 429)).toHaveLength(1);
});
