import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { reject } from './rejection.js';

const loaded = new Map<string, Ajv2020>();

function load(file: string): Ajv2020 {
  const ajv = new Ajv2020({ strict: false, coerceTypes: true, inlineRefs: false, code: { optimize: false } });
  formats.default(ajv);
  ajv.addFormat('snowflake', true).addFormat('nonce', true);
  ajv.addSchema(JSON.parse(readFileSync(file, 'utf8')), 'discord', undefined, false);
  loaded.set(file, ajv);
  return ajv;
}

/** Checks a request body against Discord's OpenAPI description. Each route is compiled on first use. */
export function checkAgainstOpenApi(file: string, method: string, path: string, body: unknown): void {
  const ajv = loaded.get(file) ?? load(file);
  const route = `${encodeURIComponent(path.replaceAll('/', '~1'))}/${method.toLowerCase()}`;
  const validate = ajv.getSchema(`discord#/paths/${route}/requestBody/content/application~1json/schema`);
  if (!validate) throw new Error(`${file} describes no body for ${method} ${path}`);
  // Coercion rewrites what it checks.
  if (!validate(structuredClone(body))) reject('invalid-body', `OpenAPI: ${ajv.errorsText(validate.errors)}`);
}
