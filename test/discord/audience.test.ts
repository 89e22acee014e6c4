import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { runNode } from '../support/run.js';

const PREAMBLE = `
import type { Context } from '../../../src/discord/answering/context.js';
import type { privateBoard } from '../../../src/discord/messages/private-board.js';
import { type PublicPost, publicly } from '../../../src/discord/transport/post.js';
import type { Sent } from '../../../src/discord/transport/webhook.js';
declare const { reply, channels, service }: Context;
declare const fleet: Awaited<ReturnType<typeof privateBoard>>;
declare const report: PublicPost;`;

const ALLOWED = [
  'reply.whisper(fleet)',
  'reply.say(report)',
  "channels.post('1', publicly({}), '')",
  'reply.whisper(fleet).then((sent) => sent.edit(fleet))',
  'reply.webhook.say(report).then((sent) => sent.edit(report))',
  "channels.openDm('1').then((dm) => channels.postDm(dm, fleet, ''))",
];
const REFUSED = [
  'reply.say(fleet)',
  'reply.update(fleet)',
  'reply.webhook.say(fleet)',
  'reply.say(publicly(fleet))',
  'reply.say(publicly({ ...fleet }))',
  "channels.post('1', fleet, '')",
  "channels.edit({ channelId: '1', messageId: '2' }, fleet)",
  "channels.postDm('1', fleet, '')",
  "channels.postDm({ dmChannelId: '1' }, fleet, '')",
  "channels.editDm({ dmChannelId: '1' }, '2', fleet)",
  "reply.webhook.edit('@original', fleet)",
  "reply.webhook.sent('1').edit(fleet)",
  'reply.webhook.say(report).then((sent) => sent.edit(fleet))',
  'reply.webhook.say(report).then((sent): Sent<typeof fleet> => sent)',
  'service.database.run',
];

it('does not compile a private message said in public, or a handler that reaches the database', async () => {
  // Inside the project, so that its imports resolve.
  const folder = mkdtempSync(resolve('test/discord/.snippet-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const code = [...PREAMBLE.split('\n'), ...ALLOWED, ...REFUSED];
  writeFileSync(join(folder, 'snippet.ts'), code.join('\n'));
  const config = { extends: '../../../tsconfig.json', include: [], files: ['snippet.ts'] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));

  const { stdout } = await runNode([resolve('node_modules/typescript/bin/tsc'), '-p', '.'], folder);
  const refused = [...stdout.matchAll(/^snippet\.ts\((\d+),/gm)].map(([, line]) => code[line - 1]);
  expect(refused, stdout).toEqual(REFUSED);
});
