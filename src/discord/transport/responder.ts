import {
  type APIApplicationCommandOptionChoice,
  type APIModalInteractionResponseCallbackData,
  RESTJSONErrorCodes as Code,
  type Interaction,
  InteractionContextType,
  MessageFlags,
  type RawFile,
  RequestMethod,
  InteractionResponseType as Response,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import { type Api, sentSchema, withRetries } from './api.js';
import { hasCode } from './failures.js';
import { asNewMessage, type Payload, type Post, type PrivatePost, type PublicPost } from './post.js';
import type { Attached } from './shown.js';
import { ORIGINAL, RawWebhook, type Sent, TOKEN_LIFE, type Tokens, type Webhook } from './webhook.js';

const callbackSchema = z.object({ resource: z.object({ message: sentSchema }) });

/**
 * What the interaction's `@original` message is: none yet, a private "thinking…" placeholder, the message
 * that was pressed, an ephemeral reply, or a lasting (not ephemeral) reply.
 */
type Original = 'none' | 'placeholder' | 'pressed' | 'ephemeral' | 'lasting';

export interface Pressed {
  readonly id: string;
  /**
   * Who sees the message. `personal` is a lasting message in someone's DM with the bot, and `shared` is one
   * that others may see.
   */
  readonly kind: 'ephemeral' | 'personal' | 'shared';
  readonly content: string;
  readonly files: readonly Attached[];
}

/** Discord already has a first response: one whose confirmation was lost, or one from before a restart. */
class AlreadyAcknowledged extends Error {}

/**
 * Answers one interaction, and defers it if the work is slow. A deferral is always private, and each method
 * takes posts of one audience, so nothing private can land where others see it.
 */
export class Responder {
  readonly pressed: Pressed | null;
  readonly #webhook: RawWebhook;
  readonly #isBotDm: boolean;
  readonly #timer: NodeJS.Timeout;
  #original: Original = 'none';
  #previous: Promise<unknown> = Promise.resolve();
  #answered = false;

  constructor(
    private readonly interaction: Interaction,
    private readonly api: Api,
    private readonly tokens: Tokens,
    now: Date,
    deferAfter: number,
    /** The text for the private placeholder when the real answer is a public message. */
    private readonly done: () => PrivatePost,
  ) {
    const message = 'message' in interaction ? interaction.message : null;
    this.#isBotDm = interaction.context === InteractionContextType.BotDM;
    const lasting = this.#isBotDm ? 'personal' : 'shared';
    this.pressed = message && {
      id: message.id,
      kind: message.flags.has(MessageFlags.Ephemeral) ? 'ephemeral' : lasting,
      content: message.content,
      files: message.attachments.map(({ id, description }) => ({ id, alt: description ?? '' })),
    };
    const expiresAt = now.getTime() + TOKEN_LIFE;
    this.#webhook = new RawWebhook(api, interaction.applicationId, interaction.token, expiresAt);
    // A failed deferral is ignored here. The answer that follows will fail too, and report it.
    this.#timer = setTimeout(() => this.#enqueue(() => this.#defer()).catch(() => {}), deferAfter);
  }

  get webhook(): Webhook {
    return this.#webhook;
  }

  /** Whether the caller has been shown something. */
  get answered(): boolean {
    return this.#answered;
  }

  /** Sends a new message that only the caller sees. */
  whisper(post: PrivatePost): Promise<Sent<PrivatePost>> {
    return this.#answer(async () => {
      if (this.#original === 'none') return (await this.#reply(post, 'ephemeral')).sent;
      return this.#original === 'placeholder' ? this.#fill(post) : this.#followUpPrivately(post);
    });
  }

  /** Shows a private post in place of the ephemeral message that was pressed, or else as a new one. */
  async show(post: PrivatePost): Promise<Sent<PrivatePost>> {
    return (this.pressed?.kind === 'ephemeral' && (await this.#update(post))) || this.whisper(post);
  }

  /**
   * Shows a private post as a lasting message in the caller's DM with the bot, by editing the pressed message
   * or replying. Null anywhere else, or if it is too late for that.
   */
  async keep(post: PrivatePost): Promise<Sent<PrivatePost> | null> {
    if (!this.#isBotDm) return null;
    if (this.pressed) return this.pressed.kind === 'personal' ? this.#update(post) : null;
    return this.#answer(async () =>
      this.#original === 'none' ? (await this.#reply(post, 'lasting')).sent : null,
    );
  }

  /** Sends a new message that the whole channel sees, and returns its id. */
  say(post: PublicPost): Promise<string> {
    return this.#answer(async () => {
      if (this.#original === 'placeholder') await this.#fill(this.done());
      const reply = this.#original === 'none' && (await this.#reply(post, 'lasting'));
      const sent = await (reply
        ? this.#webhook.checkedPublic(reply.sent, reply.flags)
        : this.#webhook.say(post));
      this.tokens.remember(sent);
      return sent.id;
    });
  }

  /** Edits the message that was pressed, for whoever can see it. False if that is no longer possible. */
  async update(post: PublicPost): Promise<boolean> {
    const sent = await this.#update(post);
    if (sent && this.pressed?.kind !== 'ephemeral') this.tokens.remember(sent);
    return sent !== null;
  }

  /**
   * Tells Discord that a press has arrived, without showing anything, unless it has been answered already. The
   * press's token can then edit the pressed message, so it is kept if others see that message.
   */
  acknowledge(): Promise<void> {
    const { pressed } = this;
    return this.#enqueue(async () => {
      if (!pressed || this.#original !== 'none') return;
      await this.#defer();
      if (pressed.kind !== 'ephemeral') this.tokens.remember(this.#webhook.sent(pressed.id, ORIGINAL));
    });
  }

  /**
   * Opens a form. False if the interaction was already acknowledged, since a form must be the first response.
   */
  form(data: APIModalInteractionResponseCallbackData): Promise<boolean> {
    return this.#answer(async () => {
      if (this.#original !== 'none') return false;
      await this.#callback({ type: Response.Modal, data }, 'ephemeral');
      return true;
    });
  }

  suggest(choices: readonly APIApplicationCommandOptionChoice<string>[]): Promise<void> {
    return this.#answer(() => this.#suggest(choices));
  }

  /** Acknowledges now, before work that is known to be slow. */
  think(): Promise<void> {
    return this.#enqueue(async () => {
      if (this.#original === 'none') await this.#placeholder();
    });
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  async #answer<T>(step: () => Promise<T>): Promise<T> {
    const result = await this.#enqueue(step);
    this.#answered ||= result !== null;
    return result;
  }

  #enqueue<T>(step: () => Promise<T>): Promise<T> {
    const result = this.#previous.then(step).catch((error: unknown) => {
      if (!(error instanceof AlreadyAcknowledged)) throw error;
      return step();
    });
    this.#previous = result.catch(() => {});
    return result;
  }

  #update(post: Post): Promise<Sent<Post> | null> {
    const { pressed } = this;
    return this.#answer(async () => {
      if (!pressed || (this.#original !== 'none' && this.#original !== 'pressed')) return null;
      const isUpdated = this.#original === 'none' && (await this.#updateAtOnce(post, pressed));
      const sent = this.#webhook.sent(pressed.id, ORIGINAL);
      if (!isUpdated) {
        await this.#defer();
        await sent.edit(post);
      }
      return sent;
    });
  }

  /**
   * Updates the pressed message as the first response. That must name each file to keep, so it returns false
   * if the picture was replaced after the press. An ordinary edit names none, and keeps the new one.
   */
  async #updateAtOnce(post: Post, { id, files: attached }: Pressed): Promise<boolean> {
    try {
      const send = ({ body, files }: Payload, onUnanswered: () => void): Promise<unknown> =>
        this.#callback({ type: Response.UpdateMessage, data: body }, 'pressed', files, onUnanswered);
      await this.api.shown.edit(id, post, send, attached);
      return true;
    } catch (error) {
      if (attached.length > 0 && hasCode(error, Code.InvalidFormBodyOrContentType)) return false;
      throw error;
    }
  }

  async #reply(post: Post, original: 'ephemeral' | 'lasting'): Promise<{ sent: Sent<Post>; flags: number }> {
    const { id, flags } = await this.api.shown.create(post, async (payload) => {
      const { body, files } = asNewMessage(payload, original === 'ephemeral');
      const type = Response.ChannelMessageWithSource;
      const answer = await this.#callback({ type, data: body }, original, files);
      return callbackSchema.safeParse(answer).data?.resource.message ?? this.#readOriginal();
    });
    return { sent: this.#webhook.sent(id, ORIGINAL), flags };
  }

  async #readOriginal(): Promise<{ id: string; flags: number }> {
    return sentSchema.parse(await this.#webhook.read(ORIGINAL));
  }

  #kindOf({ id, flags }: { id: string; flags: number }): Original {
    if (id === this.pressed?.id) return 'pressed';
    if (!(flags & MessageFlags.Ephemeral)) return 'lasting';
    return flags & MessageFlags.Loading ? 'placeholder' : 'ephemeral';
  }

  async #defer(): Promise<void> {
    if (this.#original !== 'none') return;
    if (this.interaction.isAutocomplete()) await this.#suggest([]);
    else if (this.pressed) await this.#callback({ type: Response.DeferredMessageUpdate }, 'pressed');
    else await this.#placeholder();
  }

  async #placeholder(): Promise<void> {
    const data = { flags: MessageFlags.Ephemeral };
    await this.#callback({ type: Response.DeferredChannelMessageWithSource, data }, 'placeholder');
  }

  async #suggest(choices: readonly APIApplicationCommandOptionChoice<string>[]): Promise<void> {
    if (this.#original !== 'none') return;
    const type = Response.ApplicationCommandAutocompleteResult;
    await this.#callback({ type, data: { choices } }, 'ephemeral');
  }

  async #fill(post: PrivatePost): Promise<Sent<PrivatePost>> {
    const sent = await this.#webhook.fill(post);
    this.#original = 'ephemeral';
    return sent;
  }

  async #followUpPrivately(post: PrivatePost): Promise<Sent<PrivatePost>> {
    try {
      return await this.#webhook.whisper(post);
    } catch (error) {
      const isCapped = hasCode(error, Code.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages);
      if (!isCapped || !((await this.#readOriginal()).flags & MessageFlags.Ephemeral)) throw error;
      return this.#webhook.fill(post);
    }
  }

  /** Sends the first response. It is safe to retry, since Discord takes only one and refuses the rest. */
  async #callback(
    body: { type: Response; data?: object },
    original: Original,
    files: RawFile[] = [],
    onUnanswered?: () => void,
  ): Promise<unknown> {
    const request = {
      method: RequestMethod.Post,
      fullRoute: Routes.interactionCallback(this.interaction.id, this.interaction.token),
      query: new URLSearchParams(
        body.type === Response.ChannelMessageWithSource ? { with_response: 'true' } : {},
      ),
      body,
      files,
    };
    let attempts = 0;
    try {
      const response = await withRetries(() => {
        attempts++;
        return this.api.acknowledge(request);
      }, onUnanswered);
      this.#original = original;
      return response;
    } catch (error) {
      if (!hasCode(error, Code.InteractionHasAlreadyBeenAcknowledged)) throw error;
      // Ask Discord which response it took. A wrong guess could put a fleet into a public message.
      const message = await this.#readOriginal();
      this.#original = this.#kindOf(message);
      // Our own earlier attempt may be the one that Discord took. For a pressed message we cannot tell,
      // because a deferral leaves it as `@original` just as an update does.
      const wasThisOne = attempts > 1 && this.#original === original && original !== 'pressed';
      if (!wasThisOne) throw new AlreadyAcknowledged();
      return { resource: { message } };
    }
  }
}
