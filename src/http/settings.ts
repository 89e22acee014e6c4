import { readEnvFile, tidy } from '../host/env-file.js';
import { Problem } from '../host/problem.js';
import { ENV_FILE, readSettings, type Settings } from '../host/settings.js';

export interface HttpSettings extends Pick<Settings, 'databaseUrl' | 'logLevel'> {
  host: string;
  port: number;
}

/** Apart from the bot's, since a SQLite file serves one process. */
const OWN_DATABASE = 'file:./data/harbor-clash-http.db';
const MAX_PORT = 65_535;

export function readHttpSettings(environment = process.env, file = ENV_FILE): HttpSettings {
  const { databaseUrl, logLevel } = readSettings(environment, file);
  const saved = readEnvFile(file);
  const given = (name: string): string | undefined =>
    [...saved.filter(([each]) => each === name).map(([, value]) => value), environment[name] ?? '']
      .map(tidy)
      .findLast((value) => value !== '');

  const port = given('HTTP_PORT') ?? '8080';
  if (!/^\d+$/.test(port) || Number(port) > MAX_PORT) {
    throw new Problem(
      `HTTP_PORT must be a whole number from 0 to ${MAX_PORT}.\nCorrect this in ${file} or in the environment.`,
    );
  }
  return {
    host: given('HTTP_HOST')?.replace(/^\[(.+)\]$/, '$1') ?? '127.0.0.1',
    port: Number(port),
    databaseUrl: given('DATABASE_URL') ? databaseUrl : OWN_DATABASE,
    logLevel,
  };
}
