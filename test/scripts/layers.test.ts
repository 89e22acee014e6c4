import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** The features share one row, so none of them may import another. */
const FEATURES = readdirSync('src/discord/features').map((name) => `src/discord/features/${name}`);

/** A folder imports only from the rows below its own. A file belongs to the longest entry that holds it. */
const LAYERS = [
  ['bin'],
  ['commands'],
  ['src/index.ts'],
  ['src/discord', 'src/terminal', 'src/http'],
  FEATURES,
  ['src/discord/answering'],
  ['src/discord/announce', 'src/discord/startup'],
  ['src/discord/messages'],
  ['src/discord/parts'],
  ['src/discord/transport'],
  ['src/runtime'],
  ['src/service/people'],
  ['src/service/tournaments'],
  ['src/service/matches'],
  ['src/service/competition', 'src/service/spectators'],
  ['src/service'],
  ['src/store'],
  ['src/review'],
  ['src/render'],
  ['src/strategy'],
  ['src/words'],
  ['src/locales'],
  ['src/game', 'src/host'],
];

/** What only some folders may import. */
const RESERVED: [target: RegExp, folders: string[]][] = [
  [/^(discord\.js|@discordjs\/)/, ['bin', 'commands', 'src/discord']],
  [/^(fastify|@fastify\/)/, ['src/http', 'src/discord', 'src/runtime']],
  [/^(@prisma\/|src\/store\/generated\/)/, ['src/store']],
  [/^src\/store\//, ['bin', 'src/runtime', 'src/service', 'src/store']],
  // So that a handler cannot reach the database through the service that it is given.
  [/^src\/service\/database\.ts/, ['src/service']],
  [/^src\/discord\//, ['bin', 'commands', 'src/discord']],
  [/^src\/(terminal|http)\//, ['bin', 'src/index.ts', 'src/terminal', 'src/http']],
];

const IMPORT = /(?:\b(?:import|export)\b([^;']*)\bfrom |\bimport[ (])'([^']+)'/g;

const isIn = (path: string, folder: string) => `${path}/`.startsWith(`${folder}/`);
const LONGEST_FIRST = LAYERS.flat().sort((a, b) => b.length - a.length);
const folderOf = (path: string) => LONGEST_FIRST.find((folder) => isIn(path, folder));
const depthOf = (folder: string) => LAYERS.findIndex((row) => row.includes(folder));

/** The imports of a file that break a rule. */
function strayImports(file: string, source: string): string[] {
  const home = folderOf(file);
  if (!home) return [`${file} is in no layer`];
  return [...source.matchAll(IMPORT)].flatMap(([, names = '', specifier = '']) => {
    const ours = specifier.startsWith('.');
    const target = ours ? posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts') : specifier;
    const folder = ours ? folderOf(target) : home;
    const allowed =
      (folder === home || (folder !== undefined && depthOf(folder) > depthOf(home))) &&
      RESERVED.every(
        ([reserved, folders]) => !reserved.test(target) || folders.some((each) => isIn(file, each)),
      ) &&
      // A record holds both fleets. Above the service there are only views.
      !(/\brecordOf\b/.test(names) && !isIn(file, 'src/service'));
    return allowed ? [] : [`${file} imports ${specifier}`];
  });
}

test('imports point down', () => {
  const files = ['bin', 'commands', 'src']
    .flatMap((root) => readdirSync(root, { recursive: true }).map((file) => `${root}/${file}`))
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && !file.includes('/generated/'));
  expect(files).toContain('src/game/engine.ts');
  expect(files.flatMap((file) => strayImports(file, readFileSync(file, 'utf8')))).toEqual([]);
});

test.each([
  ['src/game/a.ts', "import { a } from '../host/log.js'", false],
  ['src/host/a.ts', "await import('../store/database/index.js')", false],
  ['src/locales/a.ts', "import '../words/game.js'", false],
  ['src/store/database/a.ts', "export * from '../../service/a.js'", false],
  ['src/service/a.ts', "import type { A } from 'discord.js'", false],
  ['src/service/a.ts', "import { a } from '../runtime/a.js'", false],
  ['src/service/a.ts', "import { a } from '../store/generated/sqlite/client.js'", false],
  ['src/runtime/a.ts', "import { a } from '../discord/bot.js'", false],
  ['src/http/a.ts', "import { a } from '../discord/bot.js'", false],
  ['src/discord/a.ts', "import { a } from '../store/matches.js'", false],
  ['src/discord/a.ts', "import {\n  a,\n  recordOf,\n} from '../service/handle.js'", false],
  ['commands/a.ts', "import { a } from '../src/http/server.js'", false],
  ['bin/a.ts', "import { a } from '../sandbox/a.js'", false],
  ['src/misc/a.ts', '', false],
  ['src/http/a.ts', "import { a } from '../discord/parts/text.js'", false],
  ['src/discord/features/board/a.ts', "import { a } from '../firing/flow.js'", false],
  ['src/discord/announce/a.ts', "import { a } from '../answering/show.js'", false],
  ['src/discord/messages/a.ts', "import type { A } from '../announce/plan.js'", false],
  ['src/service/competition/a.ts', "import { a } from '../matches/change.js'", false],
  ['src/service/a.ts', "import { a } from './people/profile.js'", false],
  ['src/discord/features/board/a.ts', "import { a } from '../../answering/show.js'", true],
  ['src/service/people/a.ts', "import { recordOf } from '../handle.js'", true],
  ['src/discord/a.ts', "import { a } from '../runtime/a.js'", true],
  ['commands/a.ts', "import { a } from 'discord.js'", true],
])('%s with %j is allowed: %s', (file, source, allowed) => {
  expect(strayImports(file, source)).toHaveLength(allowed ? 0 : 1);
});
