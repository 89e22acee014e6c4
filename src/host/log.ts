import { type DestinationStream, type Logger, pino } from 'pino';
import { codeOf, fieldOf } from './errors.js';

export type Log = Logger;

export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** Only these errors' messages are logged. Parsers and Prisma quote their input, which may be a fleet. */
const SAFE_ERRORS =
  /^(Error|TypeError|RangeError|ReferenceError|AbortError|\w*TimeoutError|SocketError|SqliteError|Problem|BusyError|OutageError|HTTPError|DiscordAPIError|Unreachable|Throttled)\b/;

const SECRETS = [
  /(?<=\/(?:interactions|webhooks)\/\d+\/)[^\s/?"\\]+/g, // an interaction token in a URL
  /\b[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}/g, // a bot token
  /(?<=:\/\/[^\s/:@"]*:)[^\s@"]+(?=@)/g, // a password in a URL
];

const MAX_CAUSES = 3;
const MAX_FIELDS = 20;

function redact(line: string): string {
  return SECRETS.reduce((text, secret) => text.replace(secret, '[secret]'), line);
}

function scalar(value: unknown): string | number | undefined {
  return typeof value === 'string' || typeof value === 'number' ? value : undefined;
}

/** The path and code of each field that Discord found invalid. Its messages may quote values, so they stay out. */
function invalidFields(errors: unknown, path: readonly string[] = []): string[] {
  if (typeof errors !== 'object' || errors === null) return [];
  return Object.entries(errors).flatMap(([key, value]: [string, unknown]) =>
    key === '_errors' && Array.isArray(value)
      ? value.map((fault: unknown) => `${path.join('.')}: ${codeOf(fault)}`)
      : invalidFields(value, [...path, key]),
  );
}

/** Copies only what is known to be harmless: errors also carry request bodies and query arguments. */
function describe(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const cause = error.cause ?? fieldOf(fieldOf(fieldOf(error, 'meta'), 'driverAdapterError'), 'cause');
  const fields = invalidFields(fieldOf(fieldOf(error, 'rawError'), 'errors'));
  return {
    type: error.name,
    message: SAFE_ERRORS.test(error.name) ? error.message.split('\n', 1)[0] : undefined,
    code: scalar(fieldOf(error, 'code')),
    driverCode: scalar(fieldOf(cause, 'originalCode')),
    status: scalar(fieldOf(error, 'status')),
    method: scalar(fieldOf(error, 'method')),
    url: scalar(fieldOf(error, 'url')),
    fields: fields.length > 0 ? fields.slice(0, MAX_FIELDS) : undefined,
    stack: error.stack?.replace(error.message, '').match(/(?<=^ {4}at ).+/gm) ?? undefined,
    cause: cause instanceof Error && depth < MAX_CAUSES ? describe(cause, depth + 1) : undefined,
  };
}

/** JSON lines on standard output. Log a failure as `log.error({ err }, 'what failed')`. */
export function createLog(level: LogLevel, destination?: DestinationStream): Log {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describe, error: describe },
      hooks: {
        streamWrite: redact,
        logMethod(args, write): void {
          // Given no message, pino would use the error's own, unfiltered.
          if (typeof args[0] === 'object' && args[1] === undefined) write.call(this, args[0], '');
          else write.apply(this, args);
        },
      },
    },
    destination,
  );
}
