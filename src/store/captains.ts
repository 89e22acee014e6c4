import { z } from 'zod';
import type { Tables } from './database/index.js';

const captainSchema = z.object({
  name: z.string().nullable().catch(null),
  dm: z.enum(['off', 'on', 'closed']).catch('off'),
  pings: z.boolean().catch(true),
  text: z.boolean().catch(false),
});

export type Captain = Readonly<z.infer<typeof captainSchema>>;
export type Preferences = Omit<Captain, 'name'>;

/** Someone of whom nothing is stored. */
export const STRANGER: Captain = captainSchema.parse({});

export async function captainsById(tables: Tables, ids: readonly string[]): Promise<Map<string, Captain>> {
  const rows = await tables.captain.findMany({ where: { id: { in: [...ids] } } });
  return new Map(rows.map((row) => [row.id, captainSchema.parse(row)]));
}

export async function saveCaptain(
  tables: Tables,
  { id, name }: { id: string; name: string },
  change: Partial<Preferences> = {},
): Promise<Captain> {
  const data = { name, ...change };
  return captainSchema.parse(
    await tables.captain.upsert({ where: { id }, create: { id, ...data }, update: data }),
  );
}

/** Unlike `saveCaptain`, never brings back someone who was forgotten. */
export async function setDmState(tables: Tables, id: string, dm: Preferences['dm']): Promise<void> {
  await tables.captain.updateMany({ where: { id }, data: { dm } });
}
