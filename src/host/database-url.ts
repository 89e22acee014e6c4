import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expandHome, HOME, MEANS_NO, MEANS_YES, unexpandedIn } from './paths.js';

const EXPECTED = 'must be a SQLite file (file:./data/harbor-clash.db) or start with postgresql://';

/** The same URL, with a leading ~ as the name of a folder in the working directory. */
function literally(url: string): string {
  return url.replace(/^(file:)?~/, './~');
}

/** What gets pasted in place of a path. Taken for one, it would start the bot on a new, empty file. */
function mistakeIn(url: string): string | undefined {
  if (/.postgres(ql)?:\/\//i.test(url))
    return 'It has something before postgresql://. Keep only the URL, with no quotes';
  // In a file:/// URL, %EF%BC is two escapes and not a variable.
  const path = url.startsWith('file:///') ? url.replaceAll(/%[\da-f]{2}/gi, '') : url.replace(/^file:/, '');
  const unexpanded = unexpandedIn(path);
  if (unexpanded) return unexpanded;
  if (HOME.test(path) && sqliteFileExists(literally(url)))
    return 'Its ~ was once taken for the name of a folder';
  if (/^file:./.test(url)) return undefined;
  if (MEANS_NO.test(url) || MEANS_YES.test(url))
    return 'It cannot be turned on or off. Leave it empty for the default file';
  // One letter before a colon is a Windows drive, not a scheme.
  if (/^[\w+]{2,}:|..:\/\//.test(url)) return 'It is another kind of address';
  if (/^psql\s/.test(url)) return 'It is a command. Copy the connection URL instead';
  if (/^[\w ]+=/.test(url)) return 'It is written as name=value. Give the path or the URL alone';
  if (/^[^/\\]{2,}:|:.*@.*:\d|^postgres(ql)?\/\//.test(url))
    return 'It looks like an address without its postgresql://';
  return undefined;
}

export function isPostgresUrl(url: string): boolean {
  return /^postgres(ql)?:\/\//.test(url);
}

export function sqlitePath(url: string): string {
  // Prisma's connection parameters, such as ?connection_limit=1, mean nothing to this driver.
  const location = url.replace(/\?\w+=.*$/, '');
  if (location.startsWith('file:///')) return fileURLToPath(location);
  return resolve(expandHome(location.replace(/^file:/, '')));
}

/** The driver forgives a % that is plainly no escape, but `%de` is one, of half a character. */
function hasBrokenEscape(url: string): boolean {
  if (/ |%(?![\da-f]{2})/i.test(url)) return false;
  try {
    decodeURIComponent(url.slice(0, url.lastIndexOf('@') + 1));
    return false;
  } catch {
    return true;
  }
}

export function sqliteFileExists(url: string): boolean {
  try {
    return statSync(sqlitePath(url)).isFile();
  } catch {
    return false;
  }
}

/** A bot has played on the file of that name, so whoever corrects the setting must hear of it. */
function strandedFile(url: string): string {
  if (!sqliteFileExists(literally(url))) return '';
  const start = url.replace(/^file:/, '').replace(/([:=]|\s-).*/, '');
  const where = url.endsWith(start)
    ? `is ${resolve(start)}`
    : `starts with ${resolve(start)} (the rest may hold a password)`;
  return `.\nA SQLite database already exists under that name. Its path ${where}. To keep its matches, move it to data/harbor-clash.db, with any -wal file beside it as data/harbor-clash.db-wal, and unset DATABASE_URL. From there, harbor-clash transfer copies it to PostgreSQL`;
}

/** Why a DATABASE_URL will not do, in words that follow its name and never repeat a password. */
export function faultInDatabaseUrl(url: string): string | undefined {
  if (isPostgresUrl(url)) {
    return hasBrokenEscape(url) ? 'has a % in its user or password. Write each % as %25' : undefined;
  }
  const cause = mistakeIn(url);
  return cause && `${EXPECTED}\n${cause}${strandedFile(url)}`;
}
