-- AlterTable
ALTER TABLE "Tournament" ADD COLUMN "absentees" TEXT;

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Pairing" (
    "tournamentId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "round" INTEGER NOT NULL,
    "firstSide" INTEGER,
    "secondSide" INTEGER,
    "firstWins" INTEGER NOT NULL,
    "secondWins" INTEGER NOT NULL,
    "opener" INTEGER NOT NULL,
    "settled" BOOLEAN NOT NULL,
    "winner" INTEGER,
    "how" TEXT,
    "fought" BOOLEAN NOT NULL,
    "firstStruck" BOOLEAN NOT NULL DEFAULT false,
    "secondStruck" BOOLEAN NOT NULL DEFAULT false,
    "matchId" TEXT,
    "threadId" TEXT,

    PRIMARY KEY ("tournamentId", "position"),
    CONSTRAINT "Pairing_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Pairing" ("firstSide", "firstWins", "fought", "how", "matchId", "opener", "position", "round", "secondSide", "secondWins", "settled", "threadId", "tournamentId", "winner") SELECT "firstSide", "firstWins", "fought", "how", "matchId", "opener", "position", "round", "secondSide", "secondWins", "settled", "threadId", "tournamentId", "winner" FROM "Pairing";
DROP TABLE "Pairing";
ALTER TABLE "new_Pairing" RENAME TO "Pairing";
CREATE TABLE "new_Standing" (
    "guildId" TEXT NOT NULL,
    "period" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "score" REAL NOT NULL,
    "rating" REAL NOT NULL,
    "deviation" REAL NOT NULL,
    "volatility" REAL NOT NULL,
    "wins" INTEGER NOT NULL,
    "losses" INTEGER NOT NULL,
    "streak" INTEGER NOT NULL,
    "playedAt" DATETIME NOT NULL,
    "settledUntil" DATETIME,
    "erasedAbove" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("guildId", "period", "captainId")
);
INSERT INTO "new_Standing" ("captainId", "deviation", "guildId", "losses", "period", "playedAt", "rating", "score", "settledUntil", "streak", "volatility", "wins") SELECT "captainId", "deviation", "guildId", "losses", "period", "playedAt", "rating", "score", "settledUntil", "streak", "volatility", "wins" FROM "Standing";
DROP TABLE "Standing";
ALTER TABLE "new_Standing" RENAME TO "Standing";
CREATE INDEX "Standing_guildId_period_score_captainId_settledUntil_idx" ON "Standing"("guildId", "period", "score" DESC, "captainId", "settledUntil");
CREATE INDEX "Standing_captainId_idx" ON "Standing"("captainId");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- An arena's no-show used to score nothing. Without a winner it still does, so no posted result changes.
UPDATE "Pairing" SET "winner" = NULL WHERE "how" = 'no-show'
  AND "tournamentId" IN (SELECT "id" FROM "Tournament" WHERE "settings" LIKE '%"format":"arena"%');
