import { homedir } from 'node:os';

export const MEANS_NO = /^(false|off|no|none|never|null|nil|undefined|disabled?|n\/a|0|-)$/i;
export const MEANS_YES = /^(true|on|yes|enabled?|1)$/i;

export const HOME = /^~(?=$|[/\\])/;

/** Only a shell expands a leading ~, and no shell reads .env or a hosting panel's settings. */
export function expandHome(path: string): string {
  return path.replace(HOME, () => homedir());
}

/** Why a path from the settings cannot be what its writer meant, if it holds something that a shell would replace. */
export function unexpandedIn(path: string): string | undefined {
  if (/\$[{(a-z_]|%[a-z_][\w()]*%|^<.*>$|^~[^/\\]/i.test(path))
    return 'It holds a variable or placeholder that was not filled in. Write the path in full, or begin it with ~/ for your home folder';
  return undefined;
}
