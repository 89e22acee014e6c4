import {
  PermissionFlagsBits as Can,
  InteractionType,
  MessageFlags,
  InteractionResponseType as Reply,
} from 'discord.js';
import { z } from 'zod';
import { choices } from '../checks/command-body.js';
import { modalBody } from '../checks/components.js';
import type { Draft } from '../checks/message-body.js';
import { parseBody, reject } from '../checks/rejection.js';
import { isExternal } from '../world/installs.js';
import type { Action, Interaction } from '../world/interaction.js';
import { Message } from '../world/message.js';
import { refuseLocked } from './channels.js';
import { type ApiRequest, draftOf } from './request.js';

/** The most that one interaction of someone's own app may send. */
const FOLLOW_UPS = 5;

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
    case Reply.UpdateMessage: {
      // Unlike any other edit, this one drops the message's files unless they are listed.
      const draft = draftOf(request);
      const attachments = draft.attachments ?? draft.uploads.map(({ id }) => ({ id }));
      return edit(interaction, existing(source), { ...draft, attachments });
    }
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
  const { channel, user, invocation, typed, owners, source } = interaction.action;
  if (channel.deleted) reject('unknown-channel');
  const flags = (draft.flags ?? 0) | (interaction.forcedPrivate ? MessageFlags.Ephemeral : 0);
  if (!(flags & MessageFlags.Ephemeral)) {
    if (channel.locked) refuseLocked(channel);
    needOwnPermissions(interaction, draft);
  }
  // Nothing promises that a public follow-up hides what was typed, so it carries that too.
  const origin = { answers: user, owners, invocation, typed, repliesTo: interaction.original ?? source };
  const message = new Message(channel, { ...draft, flags }, origin, loading);
  interaction.messages.set(message.id, message);
  if (loading) interaction.defer();
  else interaction.settle('reply', { message });
  return message;
}

/** In a server, someone's own app may show only what that person may. */
function needOwnPermissions({ action, appPermissions }: Interaction, { uploads, embeds }: Draft): void {
  if (!isExternal(action.owners)) return;
  const needed = (uploads.length > 0 ? Can.AttachFiles : 0n) | (embeds?.length ? Can.EmbedLinks : 0n);
  if ((appPermissions & needed) !== needed) reject('missing-permissions');
}

function edit(interaction: Interaction, message: Message, draft: Draft): Message {
  if (!message.ephemeral) needOwnPermissions(interaction, draft);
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
  const { original, action } = interaction;
  // A follow-up whose answer was lost counts too, so only a run without faults proves a bug.
  interaction.mayRepeat ||= request.faulted;
  if (isExternal(action.owners) && interaction.followUps >= FOLLOW_UPS) {
    reject('too-many-follow-ups', interaction.mayRepeat ? undefined : `more than ${FOLLOW_UPS} follow-ups`);
  }
  // The first follow-up after a defer fills the placeholder, whatever visibility it asks for.
  const fills = original?.loading && !original.deleted;
  const message = fills ? edit(interaction, original, { ...draft, flags: 0 }) : post(interaction, draft);
  interaction.followUps++;
  return message;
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
