import { type Interaction, RESTJSONErrorCodes } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { type PlainKey, wordsIn } from '../locales/words.js';
import type { Downtime } from '../runtime/downtime.js';
import { greet } from '../service/captains.js';
import { BusyError, DamagedMatchError, isOutage, STRANGER } from '../service/service.js';
import { tell } from './answering/answers.js';
import type { BotContext, Context } from './answering/context.js';
import type { Command } from './command.js';
import { DoubleTaps } from './double-taps.js';
import { personOf, placeOf } from './parts/place.js';
import { press } from './presses.js';
import { ForcedPrivate, hasCode, isDiscords } from './transport/failures.js';
import { privately } from './transport/post.js';
import { Responder } from './transport/responder.js';

/** How many interactions may be handled at once, and how long one may go unacknowledged. */
export interface Limits {
  /**
   * The limit for the whole process. It is well under the database queue's capacity, so that work once begun
   * can be finished.
   */
  readonly inAll: number;
  /**
   * The limit for one member, which is more than anyone can reach by tapping. `service/share.ts` limits their
   * costly work.
   */
  readonly aMember: number;
  /**
   * Milliseconds until an answer is deferred. This is half of Discord's three seconds, and the rest is for
   * the network.
   */
  readonly deferAfter: number;
  /**
   * Milliseconds within which a repeated press is a double tap. So is any repeat of a press that is still being
   * answered. With 0, every press acts.
   */
  readonly doubleTap: number;
}

export const LIMITS: Limits = { inAll: 400, aMember: 25, deferAfter: 1500, doubleTap: 1000 };
/**
 * How many ids are kept to spot a repeated interaction. Discord repeats only those sent just before a
 * connection dropped.
 */
const REMEMBERED = 5000;

/** Hands each interaction to its handler once, and apologises if the handler fails. */
export class Router {
  readonly #seen = new LRUCache<string, true>({ max: REMEMBERED });
  readonly #byMember = new Map<string, number>();
  readonly #taps: DoubleTaps;
  #running = 0;
  #closed = false;

  constructor(
    private readonly bot: BotContext,
    private readonly commands: readonly Command[],
    private readonly downtime: Downtime,
    private readonly limits: Limits,
  ) {
    this.#taps = new DoubleTaps(() => bot.service.now(), limits.doubleTap);
  }

  /** Has the router drop these interactions too, which an earlier process handled. */
  markSeen(ids: readonly string[]): void {
    for (const id of ids) this.#seen.set(id, true);
  }

  /** From now on, callers are asked to try again. */
  close(): void {
    this.#closed = true;
  }

  async handle(interaction: Interaction): Promise<void> {
    if (this.#seen.has(interaction.id)) return;
    this.#seen.set(interaction.id, true);
    const { service, api, channels } = this.bot;
    const { id, user, locale } = interaction;
    const done = (): ReturnType<typeof privately> => privately({ content: context.t('notice.done') });
    const { deferAfter } = this.limits;
    const reply = new Responder(interaction, api, channels.tokens, service.now(), deferAfter, done);
    const place = placeOf(interaction);
    const { channelId } = place.venue;
    let context: Context = {
      interaction,
      caller: {
        ...personOf(user, interaction.guildId, interaction.member),
        locale,
        channelId,
        requestId: id,
        privately: reply.pressed?.kind === 'ephemeral',
      },
      captain: STRANGER,
      place,
      reply,
      t: wordsIn(locale),
      ...this.bot,
    };
    try {
      if (this.#taps.isRepeat(interaction)) return await reply.acknowledge();
      if (this.#closed) return await decline(context, 'notice.restarting');
      // Check the member's limit first. Reaching the process's limit restarts every clock, which one member's
      // flood must not cause.
      if ((this.#byMember.get(user.id) ?? 0) >= this.limits.aMember)
        return await decline(context, 'notice.tooFast');
      if (this.#running >= this.limits.inAll) return await this.#turnAway(context);
      const answer = async (): Promise<void> => {
        const captain = await greet(service, context.caller);
        context = { ...context, captain, t: wordsIn(captain.language ?? locale) };
        const refusal = blockRefusal(context);
        await (refusal ? decline(context, refusal) : this.#dispatch(context));
      };
      await this.#counted(user.id, () => this.#taps.during(interaction, answer));
    } catch (error) {
      await this.#apologise(context, error);
    } finally {
      context.reply.close();
    }
  }

  async #counted(userId: string, work: () => Promise<void>): Promise<void> {
    const count = (change: number): void => {
      const own = (this.#byMember.get(userId) ?? 0) + change;
      this.#running += change;
      if (own > 0) this.#byMember.set(userId, own);
      else this.#byMember.delete(userId);
    };
    count(1);
    await work().finally(() => count(-1));
  }

  async #dispatch(context: Context): Promise<void> {
    const { interaction } = context;
    if (interaction.isStringSelectMenu()) return press(context, interaction.values[0] ?? '');
    if (interaction.isButton() || interaction.isUserSelectMenu() || interaction.isModalSubmit())
      return press(context, interaction.customId);
    const name = 'commandName' in interaction ? interaction.commandName : null;
    const command = this.commands.find(
      ({ definition, onUser }) => name === definition.name || name === onUser?.definition.name,
    );
    if (command && interaction.isChatInputCommand()) return command.run({ ...context, interaction });
    if (command?.suggest && interaction.isAutocomplete()) return command.suggest({ ...context, interaction });
    if (command?.onUser && interaction.isUserContextMenuCommand())
      return command.onUser.run({ ...context, interaction });
    await decline(context, 'notice.unknown');
  }

  async #apologise(context: Context, err: unknown): Promise<void> {
    const { log } = context.service;
    if (err instanceof DamagedMatchError) return decline(context, 'notice.damaged');
    if (err instanceof ForcedPrivate) return decline(context, 'notice.forcedPrivate');
    if (hasCode(err, RESTJSONErrorCodes.MessageWasBlockedByAutomaticModeration))
      return decline(context, 'notice.autoMod');
    // If Discord did not take the answer, it would not take an apology, unless the fault was in the answer.
    if (isDiscords(err) && !hasCode(err, RESTJSONErrorCodes.InvalidFormBodyOrContentType))
      return log.warn({ err }, 'could not answer an interaction');
    log.error({ err }, 'an interaction failed');
    if (err instanceof BusyError) return this.#turnAway(context);
    if (isOutage(err)) this.downtime.databaseFailed();
    await decline(context, isOutage(err) ? 'notice.notSaved' : 'notice.broken');
  }

  /** Someone was kept from moving through no fault of theirs, so the clocks must start afresh. */
  #turnAway(context: Context): Promise<void> {
    this.downtime.interrupted();
    return decline(context, 'notice.busy');
  }
}

/** Nobody loses the right to be forgotten, so a block spares `/forget` and the two buttons of its question. */
function blockRefusal({ interaction, blocks }: Context): PlainKey | null {
  if (interaction.isChatInputCommand() && interaction.commandName === 'forget') return null;
  if (interaction.isButton() && ['forget', 'cancel'].includes(interaction.customId)) return null;
  if (blocks.has(interaction.user.id)) return 'notice.blocked';
  return blocks.has(interaction.guildId) ? 'notice.serverBlocked' : null;
}

function decline(context: Context, notice: PlainKey): Promise<void> {
  return context.interaction.isAutocomplete() ? context.reply.suggest([]) : tell(context, context.t(notice));
}
