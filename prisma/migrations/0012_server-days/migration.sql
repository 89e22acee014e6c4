-- DropIndex
DROP INDEX "Best_captainId_idx";

-- AlterTable
ALTER TABLE "Best" ADD COLUMN "channelId" TEXT;
ALTER TABLE "Best" ADD COLUMN "overPar" INTEGER;
ALTER TABLE "Best" ADD COLUMN "wonOn" TEXT;

-- CreateTable
CREATE TABLE "DailyTotal" (
    "guildId" TEXT NOT NULL,
    "month" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "daysWon" INTEGER NOT NULL,
    "overPar" INTEGER NOT NULL,

    PRIMARY KEY ("guildId", "month", "captainId")
);

-- CreateTable
CREATE TABLE "SkippedDay" (
    "guildId" TEXT NOT NULL,
    "day" TEXT NOT NULL,

    PRIMARY KEY ("guildId", "day")
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Guild" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "reports" TEXT NOT NULL DEFAULT 'single',
    "mode" TEXT,
    "pace" TEXT,
    "removedAt" DATETIME,
    "channelId" TEXT,
    "digest" BOOLEAN,
    "digestExplained" BOOLEAN NOT NULL DEFAULT false,
    "language" TEXT,
    "timezone" TEXT NOT NULL DEFAULT 'UTC',
    "dailyZone" TEXT NOT NULL DEFAULT 'UTC',
    "dailyFrom" TEXT NOT NULL DEFAULT '',
    "matches" INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "new_Guild" ("channelId", "digest", "id", "language", "matches", "mode", "pace", "removedAt", "reports", "timezone") SELECT "channelId", "digest", "id", "language", "matches", "mode", "pace", "removedAt", "reports", "timezone" FROM "Guild";
DROP TABLE "Guild";
ALTER TABLE "new_Guild" RENAME TO "Guild";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "DailyTotal_guildId_month_daysWon_overPar_captainId_idx" ON "DailyTotal"("guildId", "month", "daysWon" DESC, "overPar", "captainId");

-- CreateIndex
CREATE INDEX "DailyTotal_captainId_idx" ON "DailyTotal"("captainId");

-- CreateIndex
CREATE INDEX "Best_guildId_wonOn_idx" ON "Best"("guildId", "wonOn");

-- CreateIndex
CREATE INDEX "Best_captainId_guildId_board_idx" ON "Best"("captainId", "guildId", "board");

-- Until now every server's days were those of UTC. A daily hunt's par was stored only in its match.
-- The `|| ''` makes SQLite find that match by its captain, and not among all of the server's.
UPDATE "Best" SET "wonOn" = date("finishedAt"), "overPar" = "misses" - (
  SELECT max(CASE WHEN json_valid("snapshot") THEN "snapshot" ->> '$.settings.par' END) FROM "Match"
  WHERE "firstId" = "Best"."captainId" AND "kind" = 'daily'
    AND "Match"."guildId" || '' = "Best"."guildId" AND date("createdAt") = "Best"."board"
) WHERE "board" <> 'solo';

INSERT INTO "DailyTotal" ("guildId", "month", "captainId", "daysWon", "overPar")
SELECT "guildId", substr("board", 1, 7), "captainId", count(*), coalesce(sum("overPar"), 0)
FROM "Best" WHERE "board" <> 'solo' GROUP BY 1, 2, 3;

-- A daily try expired at midnight UTC. It must now last until its day is over in every time zone.
UPDATE "Allowance" SET "expiresAt" = strftime('%Y-%m-%dT%H:%M:%f+00:00', "expiresAt", '+12 hours') WHERE strftime('%H:%M:%f', "expiresAt") = '00:00:00.000';

-- A digest now names the day that it tells of.
UPDATE "Chore" SET "subject" = "subject" || ' ' || date("dueAt", '-1 day') WHERE "kind" = 'digest';
