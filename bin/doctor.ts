import { resolve } from 'node:path';
import { verifyToken } from '../src/discord/startup/set-up.js';
import { messageOf } from '../src/host/errors.js';
import { type Finding, fine, note, problem } from '../src/host/finding.js';
import { checkDisk, checkMemory } from '../src/host/machine.js';
import { version } from '../src/host/package.js';
import { ENV_FILE, readSettings, type SavedSettings } from '../src/host/settings.js';
import { awaitsUpgrade, checkBackups, checkDatabase } from '../src/store/database/doctor.js';

const MARGIN = 23;

async function checkBot({ token, ...settings }: SavedSettings): Promise<Finding[]> {
  const verified = await verifyToken(token, settings.apiUrl);
  const { checkDiscord } = await import('../src/discord/startup/checks.js');
  const { commands } = await import('../commands/index.js');
  const { definitionsOf } = await import('../src/discord/command.js');
  const definitions = definitionsOf(commands);
  return [
    fine('Token', 'Discord accepts it.'),
    ...(await checkDiscord({ ...settings, token: verified }, definitions)),
  ];
}

/** A check that throws has found a problem, and the rest still run. */
async function report(
  subject: string,
  check: () => Finding | Finding[] | Promise<Finding | Finding[]>,
): Promise<void> {
  const findings = await Promise.resolve()
    .then(check)
    .catch((error: unknown) => problem(subject, messageOf(error)));
  for (const { verdict, subject, text } of [findings].flat()) {
    const label = `${verdict.padEnd(9)}${subject}`.padEnd(MARGIN);
    console.log(label + text.replaceAll(/\n(?=.)/g, `\n${' '.repeat(MARGIN)}`));
    if (verdict === 'problem') process.exitCode = 1;
  }
}

/** Looks at all that the bot needs. It changes nothing, so the bot may be running. */
export async function doctor(): Promise<void> {
  console.log(`Harbor Clash ${version} on Node.js ${process.versions.node}\n`);
  let settings: SavedSettings;
  const warnings: Finding[] = [];
  try {
    settings = readSettings(process.env, ENV_FILE, (text) => warnings.push(note('Settings', text)));
  } catch (error) {
    return report('Settings', () => problem('Settings', messageOf(error)));
  }
  await report('Settings', () => (warnings.length > 0 ? warnings : fine('Settings', 'All are valid.')));
  await report('Token', () => checkBot(settings));
  await report('Database', () => checkDatabase(settings.databaseUrl));
  await report('Disk', () => checkDisk(settings.databaseUrl, awaitsUpgrade(settings.databaseUrl)));
  const { backupDir } = settings;
  if (backupDir) await report('Backups', () => checkBackups(settings.databaseUrl, resolve(backupDir)));
  await report('Memory', checkMemory);
}
