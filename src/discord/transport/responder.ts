import {
  type APIApplicationCommandOptionChoice,
  type APIModalInteractionResponseCallbackData,
  type Interaction,
  MessageFlags,
  type RawFile,
  RESTJSONErrorCodes,
  RequestMethod,
  InteractionResponseType as Response,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import { type Api, hasCode, persistently, sentSchema } from './api.js';
import { type Post, payloadOf, withFallback } from './post.js';
import type { Tokens } from './tokens.js';
import { ORIGINAL, Webhook } from './webhook.js';

/** Half of Discord's three seconds; the rest is for the network, both ways. */
const DEFER_AFTER = 1500;

const callbackSchema = z.object({ resource: z.object({ message: sentSchema }) });

/** What `@original` is: nothing yet, a private "thinking…", the message pressed, or a reply of either kind. */
type Original = 'none' | 'placeholder' | 'pressed' | 'private' | 'public';

/** Another answer got there first: one whose response was lost, or an earlier run of the bot's. */
class AlreadyAcknowledged extends Error {}

/**
 * Answers one interaction, in time however slow the work. It only ever defers privately, and each
 * method fixes who sees its message, so nothing private can land in a public placeholder.
 */
export class Responder {
  /** The message that was pressed, if any. */
  readonly pressed: { readonly id: string; readonly isPublic: boolean } | null;
  readonly #webhook: Webhook;
  readonly #timer: NodeJS.Timeout;
  #original: Original = 'none';
  #previous: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly interaction: Interaction,
    private readonly api: Api,
    private readonly tokens: Tokens,
    /** Fills a placeholder whose real answer went to the channel. */
    private readonly done: Post,
  ) {
    const message = 'message' in interaction ? interaction.message : null;
    this.pressed = message && {
      id: message.id,
      isPublic: interaction.guildId !== null && !message.flags.has(MessageFlags.Ephemeral),
    };
    this.#webhook = new Webhook(api, interaction.applicationId, interaction.token);
    // If this fails, so will the answer itself, which reports it.
    this.#timer = setTimeout(() => this.#inTurn(() => this.#defer()).catch(() => {}), DEFER_AFTER);
  }

  /** Whether the caller has been shown something. */
  get answered(): boolean {
    return this.#answered;
  }
  #answered = false;

  /** A new message that only the caller sees. */
  whisper(post: Post): Promise<void> {
    return this.#answer(async () => {
      if (this.#original === 'none') await this.#respond(Response.ChannelMessageWithSource, post, true);
      else if (this.#original === 'placeholder') await this.#fill(post);
      else await this.#followUpPrivately(post);
    });
  }

  /** A new message that the channel sees. Answers with its id. */
  say(post: Post): Promise<string> {
    return this.#answer(async () => {
      if (this.#original === 'none') {
        const answer = await this.#respond(Response.ChannelMessageWithSource, post, false);
        const { id } =
          callbackSchema.safeParse(answer).data?.resource.message ?? (await this.#webhook.original());
        this.tokens.remember(id, { token: this.#webhook.token, ref: ORIGINAL });
        return id;
      }
      if (this.#original === 'placeholder') await this.#fill(this.done);
      const id = await this.#webhook.followUp(post, false);
      this.tokens.remember(id, { token: this.#webhook.token, ref: id });
      return id;
    });
  }

  /** Edits the message that was pressed, for whoever can see it. False if that is no longer possible. */
  update(post: Post): Promise<boolean> {
    const { pressed } = this;
    if (!pressed) return Promise.resolve(false);
    return this.#answer(async () => {
      if (this.#original === 'none') await this.#respond(Response.UpdateMessage, post, false);
      else if (this.#original === 'pressed') await this.#webhook.edit(ORIGINAL, post);
      else return false;
      if (pressed.isPublic) this.tokens.remember(pressed.id, { token: this.#webhook.token, ref: ORIGINAL });
      return true;
    });
  }

  /** Private too, but in place of the private message that was pressed, if there is one. */
  async show(post: Post): Promise<void> {
    if (this.pressed?.isPublic !== false || !(await this.update(post))) await this.whisper(post);
  }

  /** False if it is too late: a form can only be the first response. */
  form(data: APIModalInteractionResponseCallbackData): Promise<boolean> {
    return this.#answer(async () => {
      if (this.#original !== 'none') return false;
      await this.#callback({ type: Response.Modal, data }, 'private');
      return true;
    });
  }

  suggest(choices: readonly APIApplicationCommandOptionChoice<string>[]): Promise<void> {
    return this.#answer(() => this.#suggest(choices));
  }

  /** Acknowledges now, before work that is known to be slow. */
  think(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#original === 'none') await this.#placeholder();
    });
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  async #answer<T>(step: () => Promise<T>): Promise<T> {
    const result = await this.#inTurn(step);
    this.#answered = true;
    return result;
  }

  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    const result = this.#previous.then(step).catch((error: unknown) => {
      if (!(error instanceof AlreadyAcknowledged)) throw error;
      return step();
    });
    this.#previous = result.catch(() => {});
    return result;
  }

  #kindOf({ id, flags }: { id: string; flags: number }): Original {
    if (id === this.pressed?.id) return 'pressed';
    if (!(flags & MessageFlags.Ephemeral)) return 'public';
    return flags & MessageFlags.Loading ? 'placeholder' : 'private';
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
    await this.#callback(
      { type: Response.ApplicationCommandAutocompleteResult, data: { choices } },
      'private',
    );
  }

  async #fill(post: Post): Promise<void> {
    await this.#webhook.edit(ORIGINAL, post);
    this.#original = 'private';
  }

  async #followUpPrivately(post: Post): Promise<void> {
    try {
      await persistently(() => this.#webhook.followUp(post, true));
    } catch (error) {
      if (!hasCode(error, RESTJSONErrorCodes.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages))
        throw error;
      const { flags } = await this.#webhook.original();
      if (!(flags & MessageFlags.Ephemeral)) throw error;
      await this.#webhook.edit(ORIGINAL, post);
    }
  }

  #respond(
    type: Response.ChannelMessageWithSource | Response.UpdateMessage,
    post: Post,
    ephemeral: boolean,
  ): Promise<unknown> {
    const original = type === Response.UpdateMessage ? 'pressed' : ephemeral ? 'private' : 'public';
    return withFallback(post, (form) => {
      const { body, files } = payloadOf(form, ephemeral);
      return this.#callback({ type, data: body }, original, files);
    });
  }

  /** Safe to repeat, since Discord takes one acknowledgement and refuses the rest. */
  async #callback(body: object, original: Original, files: RawFile[] = []): Promise<unknown> {
    const request = {
      method: RequestMethod.Post,
      fullRoute: Routes.interactionCallback(this.interaction.id, this.interaction.token),
      query: new URLSearchParams(original === 'public' ? { with_response: 'true' } : {}),
      body,
      files,
    };
    let attempts = 0;
    try {
      const response = await persistently(() => {
        attempts++;
        return this.api.withToken(request);
      });
      this.#original = original;
      return response;
    } catch (error) {
      if (!hasCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
      // Only Discord knows which answer it took. A guess could put a fleet into a public message.
      const message = await this.#webhook.original();
      this.#original = this.#kindOf(message);
      // A pressed message looks the same after a deferral as after an update.
      const wasThisOne = attempts > 1 && this.#original === original && original !== 'pressed';
      if (!wasThisOne) throw new AlreadyAcknowledged();
      return { resource: { message } };
    }
  }
}
