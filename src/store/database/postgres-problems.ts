import { codeOf, fieldOf, messageOf } from '../../host/errors.js';
import { Problem } from '../../host/problem.js';
import { driverCause } from './errors.js';

/** Tried in order against "code message". A pooler gives the one code, 08P01, for everything. */
const FIXES: [failure: RegExp, fix: string][] = [
  [/^ URI malformed/, 'Write each % in the password as %25.'],
  [
    /no encryption|SSL off|(SSL|TLS) required|is insecure/,
    'It may require TLS. Add sslmode=verify-full to the URL.',
  ],
  [
    /^(\w*SELF_SIGNED_CERT\w*|UNABLE_TO_(VERIFY|GET_ISSUER)\w*) /,
    "Its certificate is not from a known authority. Save the server's CA certificate and add sslrootcert=FILE to the URL. Or use sslmode=no-verify, which encrypts but does not check who answers.",
  ],
  [/^ERR_TLS_CERT_ALTNAME_INVALID /, 'Use a host name that its certificate lists, as sslmode checks it.'],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID) /, "Check this machine's clock, or renew the server's certificate."],
  [/does not support SSL/, 'Turn TLS on at the server or, on a network that you trust, use sslmode=disable.'],
  [/^(ENOENT|EACCES|EISDIR) .*\b(open|read)\b/, 'Check the files that sslrootcert, sslcert and sslkey name.'],
  [/^28|authentication failed|no such user/, 'Check the user and the password in the URL.'],
  [/^3D000 |no such database/, 'Create that database first, with createdb or CREATE DATABASE.'],
  [/unsupported startup parameter/, 'The pooler does not accept that parameter. Remove it from the URL.'],
  [/statement pooling/, "Set the pooler's pool_mode to transaction."],
  [/^42501 /, 'Make this user the owner of the database.'],
  [/^42P07 /, 'It holds tables of another program. Use a new database.'],
  [/^25006 /, 'It is read-only. Use the primary server.'],
  [/^53300 /, 'Close other connections, or add connection_limit=3 to the URL of each bot that uses it.'],
  [/^53/, 'The server is out of disk space or memory.'],
  [/^(E\w+|57P03|P1001)? /, 'Check the host, port and sslmode in the URL, and that the server is running.'],
];

/** Words a failure to use the database called `name`, with the fix where one is known. */
export function postgresProblem(error: unknown, name: string): Problem {
  if (error instanceof Problem) return error;
  const cause = driverCause(error);
  const code = String(fieldOf(cause, 'originalCode') ?? codeOf(error));
  const reason = String(fieldOf(cause, 'originalMessage') ?? messageOf(error));
  const [, fix = ''] = FIXES.find(([failure]) => failure.test(`${code} ${reason}`)) ?? [];
  return new Problem(`Cannot use PostgreSQL at ${name} (${reason || code}).\n${fix}`.trim());
}
