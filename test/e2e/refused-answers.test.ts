import { expect, test } from 'vitest';
import { openHarbor } from '../support/harbor.js';

test('a column opens although the picture was replaced after the press, and the new picture stays', async () => {
  const { ann, battle, run, press, channel } = await openHarbor();
  await battle();
  const { message: own } = await run(ann, 'board');
  const pressing = press(ann, 'C', own);
  // The press is on its way to the bot, and an edit now gives the message a new picture.
  const picture = { ...own.files[0], id: channel.world.nextId() };
  own.files = [picture];

  await pressing;
  expect(own.labels).toContain('C1');
  expect(own.files).toEqual([picture]);
});

test('a caller hears of it when Discord finds fault with their answer', async () => {
  const { ann, discord, run } = await openHarbor();
  discord.faults.add('callback', { code: 50035 });
  expect((await run(ann, 'matches')).text).toContain('Something went wrong');
});
