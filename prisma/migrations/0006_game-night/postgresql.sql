-- AlterTable
ALTER TABLE "Guild" ADD COLUMN     "timezone" TEXT NOT NULL DEFAULT 'UTC';

-- AlterTable
ALTER TABLE "Tournament" ADD COLUMN     "cancelReason" TEXT,
ADD COLUMN     "drawnAt" TIMESTAMP(3),
ADD COLUMN     "endsAt" TIMESTAMP(3),
ADD COLUMN     "reminded" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "shows" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "startedAt" TIMESTAMP(3),
ADD COLUMN     "toRemind" TEXT;

-- AlterTable
ALTER TABLE "Entrant" ADD COLUMN     "left" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "waitingSince" TIMESTAMP(3);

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

    CONSTRAINT "Pairing_pkey" PRIMARY KEY ("tournamentId","position")
);

-- AddForeignKey
ALTER TABLE "Pairing" ADD CONSTRAINT "Pairing_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A running tournament now always has a chore, which watches over its matches.
INSERT INTO "Chore" ("kind", "subject", "guildId", "dueAt")
SELECT 'tournament', "id", "guildId", "changedAt" FROM "Tournament"
WHERE "state" = 'running' AND "id" NOT IN (SELECT "subject" FROM "Chore" WHERE "kind" = 'tournament');
