import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8 or UTF-16. Windows PowerShell appends UTF-16 to a UTF-8 file, which leaves NULs between the letters. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replaceAll('\0', '');
}

/** Drops what comes along with a paste: invisible characters, spaces and quotes of any style. */
export function tidy(value: string): string {
  return value
    .replaceAll(/\p{Cf}/gu, '')
    .trim()
    .replace(/^["'“”‘’](.*)["'“”‘’]$/, '$1')
    .trim();
}
