import type { IncomingMessage } from 'node:http';
import { type Draft, messageBody, type Upload } from '../checks/message-body.js';
import { parseBody, reject } from '../checks/rejection.js';
import type { World } from '../world/world.js';

const MIB = 2 ** 20;

export interface Payload {
  body: unknown;
  uploads: Upload[];
}

export interface ApiRequest extends Payload {
  world: World;
  /** The value of a `{name}` in the route's path. */
  param: (name: string) => string;
  query: URLSearchParams;
  gatewayUrl: string;
  /** Whether a fault is tampering with this request. */
  faulted: boolean;
}

/** Returns the JSON to answer with, or nothing for a 204. */
export type Handler = (request: ApiRequest) => object | undefined;

export function draftOf({ body, uploads }: Payload): Draft {
  return { ...parseBody(messageBody, body), uploads };
}

/** Reads a JSON or multipart body. */
export async function readPayload(request: IncomingMessage, keepBytes: boolean): Promise<Payload> {
  const raw = Buffer.concat(await request.toArray());
  if (raw.length > 25 * MIB) reject('too-large', 'request over 25 MiB');
  const type = request.headers['content-type'] ?? '';
  if (!type.startsWith('multipart/')) return { body: parseJson(raw.toString()), uploads: [] };

  const form = await new Response(raw, { headers: { 'content-type': type } }).formData();
  const payload: Payload = { body: {}, uploads: [] };
  for (const [key, part] of form) {
    if (typeof part === 'string') {
      if (key === 'payload_json') payload.body = parseJson(part);
      continue;
    }
    if (part.size > 10 * MIB) reject('too-large', `${part.name} is over 10 MiB`);
    const bytes = keepBytes ? Buffer.from(await part.arrayBuffer()) : undefined;
    payload.uploads.push({ id: key.replace(/\D/g, ''), name: part.name, size: part.size, bytes });
  }
  return payload;
}

function parseJson(json: string): unknown {
  try {
    return json ? JSON.parse(json) : undefined;
  } catch {
    return reject('invalid-body', 'malformed JSON');
  }
}
