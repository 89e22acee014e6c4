-- DropForeignKey
ALTER TABLE "Entry" DROP CONSTRAINT "Entry_matchId_fkey";

-- AlterTable
ALTER TABLE "Match" ADD COLUMN     "requests" TEXT;

-- Keep the requests that could still be redelivered. A match's next change cuts its list to the usual length.
UPDATE "Match" SET "requests" = (
  SELECT string_agg("cause", ' ' ORDER BY "Entry"."revision") FROM "Entry" WHERE "matchId" = "Match"."id"
) WHERE "finishedAt" IS NULL OR "finishedAt" > (now() AT TIME ZONE 'UTC') - INTERVAL '15 minutes';

-- DropTable
DROP TABLE "Entry";

DELETE FROM "Fact" WHERE "key" LIKE 'trimmed:%';
