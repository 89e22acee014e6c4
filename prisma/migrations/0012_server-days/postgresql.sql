-- DropIndex
DROP INDEX "Best_captainId_idx";

-- AlterTable
ALTER TABLE "Best" ADD COLUMN     "channelId" TEXT,
ADD COLUMN     "overPar" INTEGER,
ADD COLUMN     "wonOn" TEXT;

-- AlterTable
ALTER TABLE "Guild" ADD COLUMN     "dailyFrom" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "dailyZone" TEXT NOT NULL DEFAULT 'UTC',
ADD COLUMN     "digestExplained" BOOLEAN NOT NULL DEFAULT false,
ALTER COLUMN "digest" DROP NOT NULL,
ALTER COLUMN "digest" DROP DEFAULT;

-- CreateTable
CREATE TABLE "DailyTotal" (
    "guildId" TEXT NOT NULL,
    "month" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "daysWon" INTEGER NOT NULL,
    "overPar" INTEGER NOT NULL,

    CONSTRAINT "DailyTotal_pkey" PRIMARY KEY ("guildId","month","captainId")
);

-- CreateTable
CREATE TABLE "SkippedDay" (
    "guildId" TEXT NOT NULL,
    "day" TEXT NOT NULL,

    CONSTRAINT "SkippedDay_pkey" PRIMARY KEY ("guildId","day")
);

-- CreateIndex
CREATE INDEX "DailyTotal_guildId_month_daysWon_overPar_captainId_idx" ON "DailyTotal"("guildId", "month", "daysWon" DESC, "overPar", "captainId");

-- CreateIndex
CREATE INDEX "DailyTotal_captainId_idx" ON "DailyTotal"("captainId");

-- CreateIndex
CREATE INDEX "Best_guildId_wonOn_idx" ON "Best"("guildId", "wonOn");

-- CreateIndex
CREATE INDEX "Best_captainId_guildId_board_idx" ON "Best"("captainId", "guildId", "board");

-- Until now every server's days were those of UTC. A daily hunt's par was stored only in its match.
UPDATE "Best" SET "wonOn" = to_char("finishedAt", 'YYYY-MM-DD'), "overPar" = "misses" - (
  SELECT max(substring("snapshot" from '"par":([0-9]+)')::integer) FROM "Match"
  WHERE "firstId" = "Best"."captainId" AND "kind" = 'daily'
    AND "Match"."guildId" = "Best"."guildId" AND to_char("createdAt", 'YYYY-MM-DD') = "Best"."board"
) WHERE "board" <> 'solo';

INSERT INTO "DailyTotal" ("guildId", "month", "captainId", "daysWon", "overPar")
SELECT "guildId", substr("board", 1, 7), "captainId", count(*), coalesce(sum("overPar"), 0)
FROM "Best" WHERE "board" <> 'solo' GROUP BY 1, 2, 3;

-- A daily try expired at midnight UTC. It must now last until its day is over in every time zone.
UPDATE "Allowance" SET "expiresAt" = "expiresAt" + INTERVAL '12 hours' WHERE "expiresAt" = date_trunc('day', "expiresAt");

-- A digest now names the day that it tells of.
UPDATE "Chore" SET "subject" = "subject" || ' ' || to_char("dueAt" - INTERVAL '1 day', 'YYYY-MM-DD') WHERE "kind" = 'digest';
