import { z } from 'zod';
import {
  databaseUrl,
  ENV_FILE,
  MAX_PORT,
  readVariables,
  type Settings,
  variables,
  wholeNumber,
} from '../host/settings.js';

export interface HttpSettings extends Pick<Settings, 'databaseUrl' | 'logLevel'> {
  host: string;
  port: number;
}

const httpVariables = variables.extend({
  // The default is not the bot's file, since a SQLite file serves one process.
  DATABASE_URL: databaseUrl.default('file:./data/harbor-clash-http.db'),
  HTTP_HOST: z
    .string()
    .transform((host) => host.replace(/^\[(.+)\]$/, '$1'))
    .default('127.0.0.1'),
  HTTP_PORT: wholeNumber(0, MAX_PORT).default(8080),
});

export function readHttpSettings(environment = process.env, file = ENV_FILE): HttpSettings {
  const data = readVariables(httpVariables, environment, file);
  return {
    host: data.HTTP_HOST,
    port: data.HTTP_PORT,
    databaseUrl: data.DATABASE_URL,
    logLevel: data.LOG_LEVEL,
  };
}
