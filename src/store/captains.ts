import { z } from 'zod';
import { DUEL_MODES } from '../game/rules.js';
import type { Db } from './database/index.js';
import { inLockOrder } from './locks.js';

const optionalText = z.string().nullable().catch(null);

const captainSchema = z.object({
  name: optionalText,
  username: optionalText,
  locale: optionalText,
  language: optionalText,
  dm: z.enum(['off', 'on', 'closed']).catch('off'),
  pings: z.boolean().catch(true),
  text: z.boolean().catch(false),
  /** The mode that they last chose in `/play`. */
  mode: z.enum(DUEL_MODES).nullable().catch(null),
  nicknames: z.array(z.object({ guildId: z.string(), name: z.string() })).catch([]),
});

export type Captain = Readonly<z.infer<typeof captainSchema>>;
export type Preferences = Pick<Captain, 'dm' | 'pings' | 'text' | 'language' | 'mode'>;

/** Someone as Discord shows them. Their locale is known only when they act. */
export interface Person {
  readonly id: string;
  /** What they go by where they were seen, which in a server is their nickname if they have one. */
  readonly name: string;
  readonly username: string;
  readonly locale?: string;
  /** The server that they were seen in, and their name outside it. */
  readonly member?: { readonly guildId: string; readonly globalName: string };
}

/** The defaults, for someone who has no stored row. */
export const STRANGER: Captain = captainSchema.parse({});

/** A captain as a server knows them: by their nickname there, if they have one. */
export function knownIn(guildId: string | null, captain: Captain): Captain {
  const nickname = captain.nicknames.find((each) => each.guildId === guildId);
  return nickname ? { ...captain, name: nickname.name } : captain;
}

export async function captainsById(db: Db, ids: readonly string[]): Promise<Map<string, Captain>> {
  const rows = await db.captain.findMany({ where: { id: { in: [...ids] } }, include: { nicknames: true } });
  return new Map(rows.map((row) => [row.id, captainSchema.parse(row)]));
}

const written = new WeakMap<Db, string[]>();

function noteWritten(db: Db, id: string): void {
  written.set(db, [...(written.get(db) ?? []), id]);
}

/**
 * The captains whose rows were written through `db` since this was last asked, so that cached copies can
 * be dropped. Every write to the table must be in this file.
 */
export function takeWrittenCaptains(db: Db): readonly string[] {
  const ids = written.get(db) ?? [];
  written.delete(db);
  return ids;
}

function namesOf({ name, username, locale, member }: Person): Omit<Person, 'id' | 'member'> {
  return { name: member?.globalName ?? name, username, ...(locale && { locale }) };
}

async function saveNickname(db: Db, { id: captainId, name, member }: Person): Promise<void> {
  if (!member) return;
  const key = { captainId, guildId: member.guildId };
  await (name === member.globalName
    ? db.nickname.deleteMany({ where: key })
    : db.nickname.upsert({ where: { captainId_guildId: key }, create: { ...key, name }, update: { name } }));
}

export async function saveCaptain(db: Db, person: Person, change: Partial<Preferences> = {}): Promise<void> {
  const { id } = person;
  const data = { ...namesOf(person), ...change };
  await db.captain.upsert({ where: { id }, create: { id, ...data }, update: data, select: { id: true } });
  await saveNickname(db, person);
  noteWritten(db, id);
}

/** Saving a captain locks their row, so several are saved in the order that `locks.ts` sets. */
export async function saveCaptains(db: Db, people: readonly Person[]): Promise<void> {
  for (const person of inLockOrder(people, ({ id }) => id)) await saveCaptain(db, person);
}

/** Updates an existing row only, so that it never brings back someone who was forgotten. */
export async function renameCaptain(db: Db, person: Person): Promise<void> {
  const { count } = await db.captain.updateMany({ where: { id: person.id }, data: namesOf(person) });
  if (count > 0) await saveNickname(db, person);
  noteWritten(db, person.id);
}

export async function deleteNicknamesIn(db: Db, guildId: string): Promise<void> {
  const named = await db.nickname.findMany({ where: { guildId }, select: { captainId: true } });
  await db.nickname.deleteMany({ where: { guildId } });
  for (const { captainId } of named) noteWritten(db, captainId);
}

export async function setDmState(db: Db, id: string, dm: Preferences['dm']): Promise<void> {
  await db.captain.updateMany({ where: { id }, data: { dm } });
  noteWritten(db, id);
}

export async function deleteCaptain(db: Db, id: string): Promise<void> {
  await db.captain.deleteMany({ where: { id } });
  noteWritten(db, id);
}

export async function deleteCaptainWithoutPreferences(db: Db, id: string): Promise<void> {
  const { dm, pings, text, language, mode } = STRANGER;
  await db.captain.deleteMany({
    where: { id, dm, pings, text, language, mode, subscriptions: { none: {} } },
  });
  noteWritten(db, id);
}
