import { z } from 'zod';

const ERRORS = {
  'bad-token': [401, 0, '401: Unauthorized'],
  'unknown-route': [404, 0, '404: Not Found'],
  'unknown-application': [404, 10002, 'Unknown Application'],
  'unknown-channel': [404, 10003, 'Unknown Channel'],
  'unknown-guild': [404, 10004, 'Unknown Guild'],
  'unknown-member': [404, 10007, 'Unknown Member'],
  'unknown-message': [404, 10008, 'Unknown Message'],
  'unknown-user': [404, 10013, 'Unknown User'],
  'unknown-webhook': [404, 10015, 'Unknown Webhook'],
  'unknown-interaction': [404, 10062, 'Unknown interaction'],
  'old-edits': [400, 30046, 'Maximum number of edits to messages older than 1 hour reached'],
  'too-large': [413, 40005, 'Request entity too large'],
  'already-acknowledged': [400, 40060, 'Interaction has already been acknowledged.'],
  'too-many-follow-ups': [400, 40094, 'This interaction has hit the maximum number of follow up messages'],
  'missing-access': [403, 50001, 'Missing Access'],
  'empty-message': [400, 50006, 'Cannot send an empty message'],
  'dm-closed': [403, 50007, 'Cannot send messages to this user'],
  'not-a-text-channel': [400, 50008, 'Cannot send messages in a non-text channel'],
  'missing-permissions': [403, 50013, 'Missing Permissions'],
  'wrong-channel-type': [400, 50024, 'Cannot execute action on this channel type'],
  'token-expired': [401, 50027, 'Invalid Webhook Token'],
  'invalid-body': [400, 50035, 'Invalid Form Body'],
  'thread-archived': [400, 50083, 'Thread is archived'],
  'entry-point-omitted': [400, 50240, "You cannot remove this app's Entry Point command in a bulk update"],
  'no-shared-guild': [403, 50278, 'Cannot send messages to this user due to having no mutual guilds'],
  'reply-without-history': [400, 160002, 'Cannot reply without permission to read message history'],
  'thread-exists': [400, 160004, 'A thread has already been created for this message'],
  'thread-locked': [403, 160005, 'Thread is locked'],
  'uploads-limited': [403, 400001, 'Access to file uploads has been limited for this guild'],
} as const;

/** One of Discord's error answers. */
export class Rejection extends Error {
  readonly status: number;
  readonly code: number;

  /** `violation` is given when only a bug in the bot can have caused the error. */
  constructor(
    reason: keyof typeof ERRORS,
    readonly violation?: string,
  ) {
    const [status, code, message] = ERRORS[reason];
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function reject(reason: keyof typeof ERRORS, violation?: string): never {
  throw new Rejection(reason, violation);
}

export function parseBody<T>(schema: z.ZodType<T>, body: unknown): T {
  const parsed = schema.safeParse(body);
  return parsed.success ? parsed.data : reject('invalid-body', z.prettifyError(parsed.error));
}

export function allDifferent(values: readonly unknown[]): boolean {
  return new Set(values).size === values.length;
}

/** Discord counts characters, where JavaScript counts UTF-16 units. */
export function text(min: number, max: number): z.ZodString {
  return z
    .string()
    .min(min)
    .refine((value) => value.length <= max || [...value].length <= max, `at most ${max} characters`);
}
