import { z } from 'zod';
import type { Db } from './database/index.js';

const optionalText = z.string().nullable().catch(null);

const captainSchema = z.object({
  name: optionalText,
  username: optionalText,
  locale: optionalText,
  language: optionalText,
  dm: z.enum(['off', 'on', 'closed']).catch('off'),
  pings: z.boolean().catch(true),
  text: z.boolean().catch(false),
});

export type Captain = Readonly<z.infer<typeof captainSchema>>;
export type Preferences = Pick<Captain, 'dm' | 'pings' | 'text' | 'language'>;

/** Someone as Discord shows them. Their locale is known only when they act. */
export interface Person {
  readonly id: string;
  readonly name: string;
  readonly username: string;
  readonly locale?: string;
}

/** Someone of whom nothing is stored. */
export const STRANGER: Captain = captainSchema.parse({});

export async function captainsById(db: Db, ids: readonly string[]): Promise<Map<string, Captain>> {
  const rows = await db.captain.findMany({ where: { id: { in: [...ids] } } });
  return new Map(rows.map((row) => [row.id, captainSchema.parse(row)]));
}

function namesOf({ name, username, locale }: Person): Omit<Person, 'id'> {
  return { name, username, ...(locale && { locale }) };
}

export async function saveCaptain(db: Db, person: Person, change: Partial<Preferences> = {}): Promise<void> {
  const { id } = person;
  const data = { ...namesOf(person), ...change };
  await db.captain.upsert({ where: { id }, create: { id, ...data }, update: data, select: { id: true } });
}

/** Like the next, and unlike `saveCaptain`, never brings back someone who was forgotten. */
export async function renameCaptain(db: Db, person: Person): Promise<void> {
  await db.captain.updateMany({ where: { id: person.id }, data: namesOf(person) });
}

export async function setDmState(db: Db, id: string, dm: Preferences['dm']): Promise<void> {
  await db.captain.updateMany({ where: { id }, data: { dm } });
}
