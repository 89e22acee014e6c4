-- AlterTable
ALTER TABLE "Match" ADD COLUMN "requests" TEXT;

-- Keep the requests that could still be redelivered. A match's next change cuts its list to the usual length.
UPDATE "Match" SET "requests" = (
  SELECT group_concat("cause", ' ' ORDER BY "Entry"."revision") FROM "Entry" WHERE "matchId" = "Match"."id"
) WHERE "finishedAt" IS NULL OR unixepoch("finishedAt") > unixepoch() - 900;

-- DropTable
PRAGMA foreign_keys=off;
DROP TABLE "Entry";
PRAGMA foreign_keys=on;

DELETE FROM "Fact" WHERE "key" LIKE 'trimmed:%';
