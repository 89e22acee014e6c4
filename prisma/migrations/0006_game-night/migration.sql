-- CreateTable
CREATE TABLE "Pairing" (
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
    "matchId" TEXT,
    "threadId" TEXT,

    PRIMARY KEY ("tournamentId", "position"),
    CONSTRAINT "Pairing_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Entrant" (
    "tournamentId" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "seed" INTEGER NOT NULL,
    "left" BOOLEAN NOT NULL DEFAULT false,
    "waitingSince" DATETIME,
    "played" BOOLEAN NOT NULL DEFAULT false,
    "titled" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("tournamentId", "captainId"),
    CONSTRAINT "Entrant_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Entrant" ("captainId", "played", "seed", "titled", "tournamentId") SELECT "captainId", "played", "seed", "titled", "tournamentId" FROM "Entrant";
DROP TABLE "Entrant";
ALTER TABLE "new_Entrant" RENAME TO "Entrant";
CREATE INDEX "Entrant_captainId_idx" ON "Entrant"("captainId");
CREATE TABLE "new_Guild" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "reports" TEXT NOT NULL DEFAULT 'single',
    "mode" TEXT NOT NULL DEFAULT 'harbor',
    "chosenMode" TEXT,
    "removedAt" DATETIME,
    "channelId" TEXT,
    "digest" BOOLEAN NOT NULL DEFAULT false,
    "language" TEXT,
    "timezone" TEXT NOT NULL DEFAULT 'UTC',
    "matches" INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "new_Guild" ("channelId", "chosenMode", "digest", "id", "language", "matches", "mode", "removedAt", "reports") SELECT "channelId", "chosenMode", "digest", "id", "language", "matches", "mode", "removedAt", "reports" FROM "Guild";
DROP TABLE "Guild";
ALTER TABLE "new_Guild" RENAME TO "Guild";
CREATE TABLE "new_Tournament" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "guildId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "organiserId" TEXT,
    "state" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "bracket" TEXT,
    "closesAt" DATETIME NOT NULL,
    "startedAt" DATETIME,
    "endsAt" DATETIME,
    "cancelReason" TEXT,
    "messageId" TEXT,
    "shows" TEXT NOT NULL DEFAULT '',
    "drawnAt" DATETIME,
    "toRemind" TEXT,
    "reminded" BOOLEAN NOT NULL DEFAULT false,
    "crowned" BOOLEAN NOT NULL DEFAULT false,
    "changedAt" DATETIME NOT NULL
);
INSERT INTO "new_Tournament" ("bracket", "changedAt", "channelId", "closesAt", "crowned", "guildId", "id", "messageId", "organiserId", "settings", "state") SELECT "bracket", "changedAt", "channelId", "closesAt", "crowned", "guildId", "id", "messageId", "organiserId", "settings", "state" FROM "Tournament";
DROP TABLE "Tournament";
ALTER TABLE "new_Tournament" RENAME TO "Tournament";
CREATE INDEX "Tournament_guildId_state_idx" ON "Tournament"("guildId", "state");
CREATE INDEX "Tournament_state_changedAt_idx" ON "Tournament"("state", "changedAt");
CREATE INDEX "Tournament_organiserId_idx" ON "Tournament"("organiserId");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- A running tournament now always has a chore, which watches over its matches.
INSERT INTO "Chore" ("kind", "subject", "guildId", "dueAt")
SELECT 'tournament', "id", "guildId", "changedAt" FROM "Tournament"
WHERE "state" = 'running' AND "id" NOT IN (SELECT "subject" FROM "Chore" WHERE "kind" = 'tournament');
