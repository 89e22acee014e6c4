import { randomUUID } from 'node:crypto';
import type { InternalRequest } from 'discord.js';

/**
 * Encodes a request's uploads as one buffer. discord.js would stream them through `FormData`, which takes
 * longer than the rest of the call. File names and types need no escaping, because players never choose them.
 */
export function encodeUploads(request: InternalRequest): InternalRequest {
  const { body, files = [], ...rest } = request;
  if (files.length === 0) return request;
  const boundary = randomUUID();
  const part = (disposition: string, type: string): string =>
    `--${boundary}\r\nContent-Disposition: form-data; ${disposition}\r\nContent-Type: ${type}\r\n\r\n`;
  const pieces = [
    `${part('name="payload_json"', 'application/json')}${JSON.stringify(body)}\r\n`,
    ...files.flatMap(({ name, contentType = 'application/octet-stream', data }, nth) => [
      part(`name="files[${nth}]"; filename="${name}"`, contentType),
      data,
      '\r\n',
    ]),
    `--${boundary}--\r\n`,
  ];
  return {
    ...rest,
    headers: { ...rest.headers, 'Content-Type': `multipart/form-data; boundary=${boundary}` },
    body: Buffer.concat(
      pieces.map((piece) => (piece instanceof Uint8Array ? piece : Buffer.from(`${piece}`))),
    ),
    passThroughBody: true,
  };
}
