import { InteractionType, MessageFlags, InteractionResponseType as Reply } from 'discord.js';
import { z } from 'zod';
import { choices } from '../checks/command-body.js';
import { modalBody } from '../checks/components.js';
import type { Draft } from '../checks/message-body.js';
import { parseBody, reject } from '../checks/rejection.js';
import type { Action, Interaction } from '../world/interaction.js';
import { Message } from '../world/message.js';
import { type ApiRequest, draftOf } from './request.js';

const callbackBody = z.object({ type: z.enum(Reply), data: z.unknown().optional() });
const choicesBody = z.object({ choices });

function allowedReplies({ type, source }: Action): Reply[] {
  if (type === InteractionType.ApplicationCommandAutocomplete)
    return [Reply.ApplicationCommandAutocompleteResult];
  return [
    Reply.ChannelMessageWithSource,
    Reply.DeferredChannelMessageWithSource,
    ...(source ? [Reply.UpdateMessage, Reply.DeferredMessageUpdate] : []),
    ...(type === InteractionType.ModalSubmit ? [] : [Reply.Modal]),
  ];
}

export function callback(request: ApiRequest): object | undefined {
  const interaction = request.world.interactions.get(request.param('interaction_token'));
  if (interaction?.id !== request.param('interaction_id') || interaction.expired)
    reject('unknown-interaction');
  interaction.mayRepeat ||= request.faulted;
  if (interaction.acknowledged) {
    reject('already-acknowledged', interaction.mayRepeat ? undefined : 'acknowledged twice');
  }
  const { type, data = {} } = parseBody(callbackBody, request.body);
  if (!allowedReplies(interaction.action).includes(type)) {
    reject(
      'invalid-body',
      `callback ${type} cannot answer an interaction of type ${interaction.action.type}`,
    );
  }
  const message = acknowledge(interaction, type, { ...request, body: data });
  interaction.acknowledged = true;
  interaction.original = message;
  if (message) interaction.messages.set(message.id, message);
  if (request.query.get('with_response') !== 'true') return undefined;
  return {
    interaction: {
      id: interaction.id,
      type: interaction.action.type,
      response_message_id: message?.id,
      response_message_loading: message?.loading,
      response_message_ephemeral: message?.ephemeral,
    },
    resource: { type, message: type === Reply.DeferredMessageUpdate ? undefined : message },
  };
}

/** Carries out the first response, and returns the message that `@original` names from now on. */
function acknowledge(interaction: Interaction, type: Reply, request: ApiRequest): Message | undefined {
  const { source } = interaction.action;
  switch (type) {
    case Reply.ChannelMessageWithSource:
      return post(interaction, draftOf(request));
    case Reply.DeferredChannelMessageWithSource: {
      const { flags, uploads } = draftOf(request);
      if (flags && flags !== MessageFlags.Ephemeral) reject('invalid-body', 'a defer takes only flag 64');
      return post(interaction, { flags, uploads }, true);
    }
    case Reply.UpdateMessage:
      return edit(interaction, existing(source), draftOf(request));
    case Reply.DeferredMessageUpdate:
      interaction.defer();
      return source;
    case Reply.Modal:
      interaction.settle('modal', {
        modal: { ...parseBody(modalBody, request.body), openedBy: interaction },
      });
      return undefined;
    default:
      interaction.settle('choices', parseBody(choicesBody, request.body));
      return undefined;
  }
}

function post(interaction: Interaction, draft: Draft, loading = false): Message {
  const { channel, user, invocation } = interaction.action;
  if (channel.deleted) reject('unknown-channel');
  if (channel.locked && !((draft.flags ?? 0) & MessageFlags.Ephemeral)) reject('thread-locked');
  // Nothing promises that a public follow-up hides the command's arguments, so it carries them too.
  const message = new Message(channel, draft, { answers: user, invocation }, loading);
  interaction.messages.set(message.id, message);
  if (loading) interaction.defer();
  else interaction.settle('reply', { message });
  return message;
}

function edit(interaction: Interaction, message: Message, draft: Draft): Message {
  message.edit(draft);
  interaction.settle(message === interaction.action.source ? 'update' : 'reply', { message });
  return message;
}

function existing(message: Message | undefined): Message {
  if (message?.channel.deleted) reject('unknown-channel');
  return message && !message.deleted ? message : reject('unknown-message');
}

function webhookOf({ world, param }: ApiRequest): Interaction {
  const interaction = world.interactions.get(param('webhook_token'));
  if (!interaction?.acknowledged || param('webhook_id') !== world.bot.id) reject('unknown-webhook');
  return interaction.expired ? reject('token-expired') : interaction;
}

export function followUp(request: ApiRequest): Message {
  const interaction = webhookOf(request);
  const draft = draftOf(request);
  const { original } = interaction;
  // The first follow-up after a defer fills the placeholder, whatever visibility it asks for.
  if (original?.loading && !original.deleted) return edit(interaction, original, { ...draft, flags: 0 });
  return post(interaction, draft);
}

export function getReply(request: ApiRequest): Message {
  const { original, messages } = webhookOf(request);
  const id = request.param('message_id');
  return existing(id === '@original' ? original : messages.get(id));
}

export function editReply(request: ApiRequest): Message {
  return edit(webhookOf(request), getReply(request), draftOf(request));
}

export function deleteReply(request: ApiRequest): undefined {
  getReply(request).delete();
  webhookOf(request).settle('deleted');
}
