import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Db } from '../../src/store/database/index.js';
import type { StoredMatch } from './evidence.js';

// The bot keeps no history, but the checks must know which request caused each shot and each ending. So triggers
// in the scratch database note every revision of a match, in the transaction that saves it.

const TABLE = `CREATE TABLE "ChaosRevision" (
  "matchId" TEXT, "revision" INTEGER, "requests" TEXT, "volleys" INTEGER, "ending" TEXT
)`;
const IS_REVISED = 'WHEN (NEW."revision" <> OLD."revision")';

const SQLITE_NOTE = `BEGIN
  INSERT INTO "ChaosRevision" VALUES (NEW."id", NEW."revision", NEW."requests",
    json_array_length(NEW."snapshot", '$.match.volleys'), NEW."snapshot" ->> '$.match.ending');
END`;
const SQLITE = [
  `CREATE TRIGGER opened AFTER INSERT ON "Match" ${SQLITE_NOTE}`,
  `CREATE TRIGGER revised AFTER UPDATE ON "Match" ${IS_REVISED} ${SQLITE_NOTE}`,
];

const POSTGRES = [
  `CREATE FUNCTION note_revision() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
    INSERT INTO "ChaosRevision" VALUES (NEW."id", NEW."revision", NEW."requests",
      json_array_length(NEW."snapshot"::json #> '{match,volleys}'), NEW."snapshot"::json #>> '{match,ending}');
    RETURN NULL;
  END $$`,
  'CREATE TRIGGER opened AFTER INSERT ON "Match" FOR EACH ROW EXECUTE FUNCTION note_revision()',
  `CREATE TRIGGER revised AFTER UPDATE ON "Match" FOR EACH ROW ${IS_REVISED} EXECUTE FUNCTION note_revision()`,
];

export async function recordCauses(tables: Db, postgres: boolean): Promise<void> {
  const index = 'CREATE INDEX "ChaosRevision_matchId" ON "ChaosRevision" ("matchId")';
  for (const statement of [TABLE, index, ...(postgres ? POSTGRES : SQLITE)])
    await tables.$executeRawUnsafe(statement);
}

const revisionsSchema = z.array(
  z.object({ requests: z.string(), volleys: z.coerce.number(), ending: z.string().nullable() }),
);

export interface Causes extends Pick<StoredMatch, 'shotCauses' | 'endCauses'> {
  readonly lastCause: string | null;
}

/** The requests behind a match's changes, up to the revision that was read. Null is a change that nobody asked for. */
export async function causesIn(
  tables: Db,
  { id, revision }: { id: string; revision: number },
): Promise<Causes> {
  const revisions = revisionsSchema.parse(
    await tables.$queryRaw`SELECT "requests", "volleys", "ending" FROM "ChaosRevision"
      WHERE "matchId" = ${id} AND "revision" <= ${revision} ORDER BY "revision"`,
  );
  const changes = revisions.map(({ requests, volleys, ending }, nth) => {
    const before = revisions[nth - 1] ?? { requests: '', volleys: 0, ending: null };
    return {
      cause: requests === before.requests ? null : (requests.split(' ').at(-1) ?? null),
      fired: Math.max(0, volleys - before.volleys),
      ends: ending !== null && !isDeepStrictEqual(JSON.parse(ending), JSON.parse(before.ending ?? 'null')),
    };
  });
  return {
    shotCauses: changes.flatMap(({ cause, fired }) => Array.from({ length: fired }, () => cause)),
    endCauses: changes.filter(({ ends }) => ends).map(({ cause }) => cause),
    lastCause: changes.at(-1)?.cause ?? null,
  };
}
