import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import fastify, { type FastifyInstance } from 'fastify';
import { z } from 'zod';
import type { BotProcess } from '../bot-process.js';
import type { User } from '../stand-in.js';
import { Actions, type Outcome } from './actions.js';
import type { Network } from './network.js';
import { screenOf } from './screen.js';

/** The browser itself then refuses to load anything from outside, or to run text as script. */
const POLICY =
  "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";
const PICTURES = ['.png', '.gif', '.jpg', '.jpeg', '.webp'];
/** Changes that come in a burst are sent as one. */
const BURST_MS = 15;

const networkBody = z.object({ slow: z.boolean() });

type Params<Name extends string> = { Params: Record<Name, string> };

const pageFile = (name: string): string => fileURLToPath(new URL(`page/${name}`, import.meta.url));

/** Serves the page, and connects it to these people. */
export async function demoServer(
  people: User[],
  bot: BotProcess,
  network: Network,
): Promise<FastifyInstance> {
  const { discord } = bot;
  const actions = new Actions();
  const app = fastify({ forceCloseConnections: true });
  const entryPoints = [pageFile('main.js')];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });

  app.addHook('onRequest', async (request, reply) => {
    const { hostname, host, headers } = request;
    // Another site open in the same browser must not be able to drive the demo.
    const local = ['127.0.0.1', 'localhost'].includes(hostname);
    if (!local || (headers.origin && headers.origin !== `http://${host}`)) {
      return reply.code(403).send('The demo answers only its own page, at 127.0.0.1 or localhost.');
    }
    reply.headers({ 'content-security-policy': POLICY, 'x-content-type-options': 'nosniff' });
    return undefined;
  });

  for (const [path, type, body] of [
    ['/', 'text/html', readFileSync(pageFile('index.html'))],
    ['/style.css', 'text/css', readFileSync(pageFile('style.css'))],
    ['/avatar.svg', 'image/svg+xml', readFileSync(pageFile('avatar.svg'))],
    ['/main.js', 'text/javascript', outputFiles[0]?.text],
  ] as const) {
    app.get(path, (_, reply) => reply.type(type).send(body));
  }

  /** Each open page has one, which sends it an action's outcome. */
  const reporters = new Set<(ticket: string, outcome: Outcome) => void>();

  app.get('/screens', (_, reply) => {
    const stream = reply.hijack().raw.writeHead(200, { 'content-type': 'text/event-stream' });
    const sent = new Map<User, string>();
    let due = false;
    const send = (): void => {
      due = false;
      const changed = people.flatMap((person) => {
        const screen = JSON.stringify(screenOf(person));
        if (screen === sent.get(person)) return [];
        sent.set(person, screen);
        return screen;
      });
      stream.write(`data: {"slow":${network.slow},"changed":[${changed}]}\n\n`);
    };
    const stopListening = discord.onChange(() => {
      if (!due) setTimeout(send, BURST_MS);
      due = true;
    });
    const report = (ticket: string, outcome: Outcome): void => {
      // The screens go first, so that the answer is on show when the action counts as answered.
      send();
      stream.write(`event: outcome\ndata: ${JSON.stringify({ ticket, outcome })}\n\n`);
    };
    reporters.add(report);
    stream.on('close', () => {
      stopListening();
      reporters.delete(report);
    });
    send();
  });

  app.get<Params<'person' | 'channel' | 'message' | 'file'>>(
    '/files/:person/:channel/:message/:file',
    ({ params }, reply) => {
      const person = discord.users.get(params.person);
      const message = discord.channels.get(params.channel)?.messagesById.get(params.message);
      const file = person && message?.visibleTo(person) && message.files.find(({ id }) => id === params.file);
      if (!file) return reply.callNotFound();
      const extension = extname(file.name);
      const type = PICTURES.includes(extension) ? `image/${extension.slice(1)}` : 'application/octet-stream';
      return reply.type(type).header('cache-control', 'max-age=86400').send(file.bytes);
    },
  );

  // A browser opens only six connections to a server, so requests that waited for the bot would hold up later taps.
  // This one returns at once, and its outcome follows on the stream under the ticket that the page chose.
  app.post<Params<'person' | 'channel' | 'ticket'>>(
    '/actions/:person/:channel/:ticket',
    ({ params, body }): Outcome => {
      const person = discord.users.get(params.person);
      const channel = discord.channels.get(params.channel);
      if (!person || !channel) return { problem: 'That channel is gone.' };
      void actions.perform(person, channel, body).then((outcome) => {
        for (const report of reporters) report(params.ticket, outcome);
      });
      return {};
    },
  );

  app.post('/network', ({ body }, reply) => {
    const { data } = networkBody.safeParse(body);
    if (!data) return reply.code(400).send({ problem: 'Set slow to true or false.' });
    network.slow = data.slow;
    // Every open page shows the switch.
    discord.emit('change');
    return {};
  });

  let restarting: Promise<void> | undefined;
  app.post('/restart', async (): Promise<Outcome> => {
    restarting ??= bot.restart().finally(() => {
      restarting = undefined;
    });
    return restarting.then(
      () => ({}),
      (error: Error) => ({ problem: error.message }),
    );
  });

  return app;
}
