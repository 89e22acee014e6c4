import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const EXPECTED = 'must be a SQLite file (file:./data/harbor-clash.db) or start with postgresql://';

/** What gets pasted in place of a path. Taken for one, it would start the bot on a new, empty file. */
function mistakeIn(url: string): string | undefined {
  if (/.postgres(ql)?:\/\//i.test(url))
    return 'It has something before postgresql://. Keep only the URL, with no quotes';
  if (/^file:./.test(url)) return undefined;
  if (/\$[{(]|^\$\w|%[A-Z_]+%|^<.*>$/.test(url))
    return 'It holds a variable or placeholder that was not filled in';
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
  return location.startsWith('file:///') ? fileURLToPath(location) : resolve(location.replace(/^file:/, ''));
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
  if (!sqliteFileExists(url)) return '';
  const start = url.replace(/^file:/, '').replace(/([:=]|\s-).*/, '');
  return `.\nA SQLite database already exists under that name. Its path starts with ${resolve(start)} (the rest may hold a password). To keep its matches, move it to data/harbor-clash.db, with any -wal file beside it as data/harbor-clash.db-wal, and unset DATABASE_URL. From there, harbor-clash transfer copies it to PostgreSQL`;
}

/** Why a DATABASE_URL will not do, in words that follow its name and never repeat a password. */
export function faultInDatabaseUrl(url: string): string | undefined {
  if (isPostgresUrl(url)) {
    return hasBrokenEscape(url) ? 'has a % in its user or password. Write each % as %25' : undefined;
  }
  const cause = mistakeIn(url);
  return cause && `${EXPECTED}\n${cause}${strandedFile(url)}`;
}
