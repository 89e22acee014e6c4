import type { Interaction } from 'discord.js';
import { BusyError, DamagedMatchError, isOutage } from '../service/service.js';
import type { Call, Command, Harbor } from './call.js';
import { tellCaller } from './flows/answers.js';
import type { Health } from './health.js';
import { press } from './presses.js';
import { type Api, errorCode, Unreachable } from './transport/api.js';
import { Responder } from './transport/responder.js';
import type { Tokens } from './transport/tokens.js';
import { NOTICES } from './words/notices.js';

/** Well under the database queue's capacity, so that work once begun can be finished. */
const MAX_IN_HAND = 400;
/** Discord redelivers only what was sent just before a connection dropped. */
const REMEMBERED = 5000;

/** Hands each interaction to its handler once, and answers for any handler that fails. */
export class Router {
  readonly #seen = new Set<string>();
  #inHand = 0;
  #closed = false;

  constructor(
    private readonly harbor: Harbor,
    private readonly commands: readonly Command[],
    private readonly wire: { api: Api; tokens: Tokens; health: Health },
  ) {}

  /** From now on, callers are asked to try again. */
  close(): void {
    this.#closed = true;
  }

  async handle(interaction: Interaction): Promise<void> {
    if (!this.#isNew(interaction.id)) return;
    const reply = new Responder(interaction, this.wire.api, this.wire.tokens, { content: NOTICES.done });
    const call: Call = {
      ...this.harbor,
      interaction,
      reply,
      caller: { id: interaction.user.id, name: interaction.user.displayName, requestId: interaction.id },
      place: { guildId: interaction.guildId, channelId: interaction.channelId ?? '' },
    };
    this.#inHand++;
    try {
      if (this.#closed) await decline(call, NOTICES.restarting);
      else if (this.#inHand > MAX_IN_HAND) await this.#turnAway(call, NOTICES.busy);
      else await this.#dispatch(call);
    } catch (error) {
      await this.#apologise(call, error);
    } finally {
      this.#inHand--;
      reply.close();
    }
  }

  #isNew(id: string): boolean {
    if (this.#seen.has(id)) return false;
    this.#seen.add(id);
    const [oldest] = this.#seen;
    if (oldest && this.#seen.size > REMEMBERED) this.#seen.delete(oldest);
    return true;
  }

  async #dispatch(call: Call): Promise<void> {
    const { interaction } = call;
    if (interaction.isStringSelectMenu()) return press(call, interaction.values[0] ?? '');
    if (interaction.isButton() || interaction.isModalSubmit()) return press(call, interaction.customId);
    const name = 'commandName' in interaction ? interaction.commandName : null;
    const command = this.commands.find(({ definition }) => definition.name === name);
    if (command && interaction.isChatInputCommand()) return command.run({ ...call, interaction });
    if (command?.suggest && interaction.isAutocomplete()) return command.suggest({ ...call, interaction });
    await decline(call, NOTICES.unknown);
  }

  async #apologise(call: Call, err: unknown): Promise<void> {
    const { log } = call.service;
    // Where the answer itself was what failed, there is no way left to say so.
    if (err instanceof Unreachable || errorCode(err) !== null)
      return log.warn({ err }, 'could not answer an interaction');
    log.error(
      { err, ...(err instanceof DamagedMatchError && { matchId: err.matchId }) },
      'an interaction failed',
    );
    if (err instanceof BusyError) return this.#turnAway(call, NOTICES.busy);
    if (err instanceof DamagedMatchError) return decline(call, NOTICES.damaged);
    await (isOutage(err) ? this.#turnAway(call, NOTICES.notSaved) : decline(call, NOTICES.broken));
  }

  /** Someone was kept from moving through no fault of theirs, so the clocks must start afresh. */
  #turnAway(call: Call, notice: string): Promise<void> {
    this.wire.health.interrupted();
    return decline(call, notice);
  }
}

function decline(call: Call, notice: string): Promise<void> {
  return call.interaction.isAutocomplete() ? call.reply.suggest([]) : tellCaller(call, notice);
}
