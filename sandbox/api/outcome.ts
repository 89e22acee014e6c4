import type { ServerResponse } from 'node:http';
import type { Fault } from './faults.js';

/** The answer to one REST request. */
export interface Outcome {
  status: number;
  json?: object | undefined;
  html?: string;
  code?: number | undefined;
  headers?: Record<string, string>;
}

export function send(response: ServerResponse, { status, json, html, headers }: Outcome): void {
  const body = html ?? JSON.stringify(json);
  const type = body ? { 'content-type': html ? 'text/html' : 'application/json' } : {};
  response.writeHead(status, { ...type, ...headers }).end(body);
}

export function tooManyRequests(seconds: number, global: boolean, code?: number): Outcome {
  return {
    status: 429,
    code,
    json: { message: 'You are being rate limited.', retry_after: seconds, global, code },
    headers: {
      'retry-after': String(seconds),
      // Code 0 is a ban of the bot's address, which comes with none of the rate limiter's headers.
      ...(code !== 0 && { 'x-ratelimit-scope': global ? 'global' : 'user' }),
      ...(global && { 'x-ratelimit-global': 'true' }),
    },
  };
}

export function spoils({ status, code, drop, html }: Fault): boolean {
  return Boolean(status ?? code ?? drop ?? html);
}

/** Nothing, where the connection is to be dropped. */
export function faultOutcome(fault: Fault): Outcome | undefined {
  const { status = 400, code, retryAfter = 0.05, global = false, errors } = fault;
  if (fault.drop) return undefined;
  if (fault.html) return { status, html: '<!doctype html><title>Access denied</title>' };
  if (status === 429 && retryAfter !== null) return tooManyRequests(retryAfter, global, code);
  return { status, code: code ?? 0, json: { message: 'Injected fault', code: code ?? 0, errors } };
}
