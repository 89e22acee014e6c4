import { RESTJSONErrorCodes as Code, RequestMethod, Routes } from 'discord.js';
import { z } from 'zod';
import { newMatch } from '../../../game/match.js';
import { PRESETS } from '../../../game/rules.js';
import { bySeat } from '../../../game/seat.js';
import { rewind, view } from '../../../game/view.js';
import { version } from '../../../host/package.js';
import type { KeyIn, Words } from '../../../locales/words.js';
import { drawPublic } from '../../../render/index.js';
import type { MessageRef } from '../../../service/service.js';
import type { Presses } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { button, buttonRows } from '../../parts/components.js';
import {
  missing,
  missingForThreads,
  missingToPost,
  type Needed,
  permissionNames,
  takesThreads,
} from '../../parts/permissions.js';
import { drawing } from '../../parts/pictured.js';
import { dotted, lines, sentences, small } from '../../parts/text.js';
import { errorCode, ForcedPrivate, hasCode, Unreachable } from '../../transport/failures.js';
import { type Files, type PrivatePost, privately, publicly } from '../../transport/post.js';
import { ORIGINAL, type Sent } from '../../transport/webhook.js';
import { asManager } from './flow.js';

// `/admin check` tries each Discord feature that play relies on, and reads the result back. Its report names
// nobody and holds no id.

type Name = KeyIn<'check'>;

/** A round trip is slow if it takes a third of the three seconds in which an interaction must be answered. */
const SLOW_MS = 1000;

const messageSchema = z.object({
  content: z.string(),
  attachments: z.array(z.object({ url: z.string().nullish(), size: z.number().nullish() })),
  components: z.array(z.unknown()).default([]),
});

const threadSchema = z.object({ thread_metadata: z.object({ archived: z.boolean() }) });

/** Discord accepted a request, but the result is not what was asked for. */
class Surprise extends Error {}
/** An earlier check failed, and this one needs what it would have made. */
class Skipped extends Error {}

export const presses: Presses = { other: { tap: checkTap } };

function must(holds: boolean): void {
  if (!holds) throw new Surprise();
}

/** Discord can list an upload that it did not store, which then has no address or no size. */
function hasPicture({ attachments: [file, ...more] }: z.infer<typeof messageSchema>): boolean {
  return Boolean(file?.url && file.size) && more.length === 0;
}

function needs<T>(made: T | undefined): T {
  if (made === undefined) throw new Skipped();
  return made;
}

async function mustBeGone(reading: Promise<unknown>): Promise<void> {
  const error = await reading.then(
    () => new Surprise(),
    (failure: unknown) => failure,
  );
  if (!hasCode(error, Code.UnknownMessage)) throw error;
}

function samplePicture(t: Words): Files {
  const names = bySeat(() => ({ name: 'Harbor Clash', username: null }));
  const empty = rewind(view(newMatch(PRESETS.harbor), 'spectator'), 0);
  return drawing('board.png', drawPublic, empty, { number: null, names, t });
}

/**
 * Runs one check and returns its line of the report. `lacking` are the missing permissions that would explain
 * a refusal.
 */
async function attempt(
  { t }: Context,
  name: Name,
  lacking: readonly Needed[],
  check: () => Promise<unknown>,
): Promise<string> {
  const title = t(`check.${name}`);
  try {
    await check();
    return `✅ ${title}`;
  } catch (error) {
    if (error instanceof Skipped) return `➖ ${dotted(title, t('check.skipped'))}`;
    const code = errorCode(error);
    return `❌ ${dotted(title, sentences(fixFor(t, name, lacking, error), code !== null && `(${code})`))}`;
  }
}

function fixFor(t: Words, name: Name, lacking: readonly Needed[], error: unknown): string {
  if (error instanceof Unreachable) return t('check.fix.unreachable');
  if (error instanceof ForcedPrivate) return t('check.fix.private');
  if (lacking.length > 0) return t('check.fix.permissions', { permissions: permissionNames(t, lacking) });
  if (error instanceof Surprise && name === 'picture') return t('check.fix.picture');
  if (error instanceof Surprise || error instanceof z.ZodError) return t('check.fix.report');
  if (errorCode(error) === null) throw error;
  if (hasCode(error, Code.MessageWasBlockedByAutomaticModeration)) return t('notice.autoMod');
  if (hasCode(error, Code.MissingAccess)) return t('check.fix.access');
  return name === 'dm' || name === 'picture' ? t(`check.fix.${name}`) : t('check.fix.report');
}

export function runChecks(context: Context, withDm: boolean): Promise<void> {
  const { reply, t } = context;
  return asManager(context, async ({ channelId }) => {
    await reply.think();
    const roundTrip = await timeRoundTrip(context);
    const results = await checkAsBot(context, channelId);
    // Fill the "thinking…" placeholder first, or the next check's follow-up would take its place.
    const report = await reply.whisper(privately({ content: lines(t('check.title'), ...results) }));
    results.push(...(await checkWithToken(context)), ...(withDm ? [await checkDm(context)] : []), roundTrip);
    const content = lines(
      t('check.title'),
      ...results,
      small(`Harbor Clash ${version} · Node.js ${process.versions.node}`),
    );
    await report.edit(reportOf(t, content));
  });
}

function reportOf(t: Words, content: string, isTapped = false): PrivatePost {
  const rows = buttonRows(button(t, 'tap', [], { disabled: isTapped }));
  return privately({ content, rows, files: samplePicture(t), plain: () => content });
}

async function timeRoundTrip({ api, t }: Context): Promise<string> {
  const began = performance.now();
  const answered = await api.asBot({ method: RequestMethod.Get, fullRoute: Routes.user() }).then(
    () => true,
    () => false,
  );
  const ms = Math.round(performance.now() - began);
  const fix = !answered ? t('check.fix.unreachable') : ms > SLOW_MS && t('check.fix.slow');
  return `${fix ? '❌' : '✅'} ${dotted(t('check.roundTrip', { ms }), fix)}`;
}

async function checkAsBot(context: Context, channelId: string): Promise<string[]> {
  const { channels, interaction, t } = context;
  const [content, picture] = [t('check.sample'), samplePicture(t)];
  const toRead = missing(interaction, 'ReadMessageHistory');
  let message: MessageRef | undefined;
  let isPictured: true | undefined;
  const read = (): ReturnType<typeof readBack> => readBack(context, needs(message));

  return [
    await attempt(context, 'post', [...missingToPost(interaction), ...toRead], async () => {
      message = {
        channelId,
        messageId: await channels.post(channelId, publicly({ content }), interaction.id),
      };
      must((await read()).content === content);
    }),
    await attempt(context, 'botEdit', toRead, async () => {
      await channels.edit(needs(message), publicly({ content: `⚓ ${content}` }));
      must((await read()).content !== content);
    }),
    await attempt(context, 'picture', [...missing(interaction, 'AttachFiles'), ...toRead], async () => {
      await channels.edit(needs(message), publicly({ content, files: picture }));
      must(hasPicture(await read()));
      isPictured = true;
    }),
    await attempt(context, 'buttons', toRead, async () => {
      const rows = buttonRows(button(t, 'tap', [], { disabled: needs(isPictured) }));
      await channels.edit(needs(message), publicly({ content, rows, files: picture }));
      const shown = await read();
      must(hasPicture(shown) && shown.components.length === 1);
    }),
    ...(takesThreads(interaction) ? await checkThread(context, message) : []),
    await attempt(context, 'botDelete', toRead, async () => {
      await channels.delete(needs(message));
      await mustBeGone(read());
    }),
  ];
}

async function readBack(
  { api }: Context,
  { channelId, messageId }: MessageRef,
): Promise<z.infer<typeof messageSchema>> {
  return messageSchema.parse(
    await api.asBot({ method: RequestMethod.Get, fullRoute: Routes.channelMessage(channelId, messageId) }),
  );
}

async function readAndDelete(context: Context, sample: MessageRef): Promise<void> {
  const { content } = await readBack(context, sample).finally(() => context.channels.delete(sample));
  must(content === context.t('check.sample'));
}

async function checkThread(context: Context, message: MessageRef | undefined): Promise<string[]> {
  const { api, channels, interaction, t } = context;
  const lacking = [...missingForThreads(interaction), ...missing(interaction, 'ReadMessageHistory')];
  let threadId: string | undefined;
  return [
    await attempt(context, 'thread', lacking, async () => {
      const { channelId, messageId } = needs(message);
      // We call the API directly, because `channels.thread` would hide the reason for a refusal.
      await api.asBot({
        method: RequestMethod.Post,
        fullRoute: Routes.threads(channelId, messageId),
        body: { name: 'Harbor Clash' },
      });
      // A thread has the id of the message that it was started from.
      threadId = messageId;
      const sent = await channels.post(threadId, publicly({ content: t('check.sample') }), threadId);
      await readAndDelete(context, { channelId: threadId, messageId: sent });
    }),
    // The thread stays, archived. Deleting it would need Manage Threads, which the bot does not ask for.
    await attempt(context, 'archive', [], async () => {
      await channels.setArchived(needs(threadId), true);
      const thread = await api.asBot({
        method: RequestMethod.Get,
        fullRoute: Routes.channel(needs(threadId)),
      });
      must(threadSchema.parse(thread).thread_metadata.archived);
    }),
  ];
}

async function checkWithToken(context: Context): Promise<string[]> {
  const { webhook } = context.reply;
  const content = context.t('check.sample');
  let sent: Sent | undefined;
  return [
    await attempt(context, 'tokenEdit', [], async () => {
      sent = await webhook.say(publicly({ content }));
      await sent.edit(publicly({ content: `⚓ ${content}` }));
      must(messageSchema.parse(await webhook.read(sent.ref)).content !== content);
    }),
    // An interaction's token lasts 15 minutes. After that, a board that began as an answer is edited this way.
    await attempt(context, 'answerEdit', [], async () => {
      const { id: messageId, ref } = needs(sent);
      await context.channels.edit(
        { channelId: context.place.venue.channelId, messageId },
        publicly({ content: `🚢 ${content}` }),
      );
      must(messageSchema.parse(await webhook.read(ref)).content.startsWith('🚢'));
    }),
    await attempt(context, 'tokenDelete', [], async () => {
      await webhook.delete(needs(sent).ref);
      await mustBeGone(webhook.read(needs(sent).ref));
    }),
  ];
}

function checkDm(context: Context): Promise<string> {
  const { channels, caller, interaction, t } = context;
  return attempt(context, 'dm', [], async () => {
    const dm = await channels.openDm(caller.id);
    const messageId = await channels.postDm(dm, privately({ content: t('check.sample') }), interaction.id);
    await readAndDelete(context, { channelId: dm.dmChannelId, messageId });
  });
}

/**
 * Checks that an answer to a press can change the buttons and keep the picture, as aiming does. Only a real
 * press can test that.
 */
async function checkTap(context: Context): Promise<void> {
  const { api, reply, interaction, t } = context;
  const content = interaction.isButton() ? interaction.message.content : '';
  const line = await attempt(context, 'tap', [], async () => {
    // After a restart the picture would be uploaded again, which proves nothing.
    if (!reply.pressed?.files[0] || !api.shown.has(reply.pressed.id, reportOf(t, content)))
      throw new Skipped();
    await reply.show(reportOf(t, content, true));
    must(hasPicture(messageSchema.parse(await reply.webhook.read(ORIGINAL))));
  });
  await reply.show(privately({ content: lines(content, line) }));
}
