-- CreateTable
CREATE TABLE "Gunner" (
    "matchId" TEXT NOT NULL,
    "move" INTEGER NOT NULL,
    "captainId" TEXT,
    "guildId" TEXT NOT NULL,
    "firedAt" DATETIME NOT NULL,
    "sunk" INTEGER NOT NULL,
    "won" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("matchId", "move"),
    CONSTRAINT "Gunner_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RaidStarter" (
    "matchId" TEXT NOT NULL PRIMARY KEY,
    "captainId" TEXT NOT NULL,
    CONSTRAINT "RaidStarter_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Gunner_captainId_guildId_idx" ON "Gunner"("captainId", "guildId");

-- CreateIndex
CREATE INDEX "RaidStarter_captainId_idx" ON "RaidStarter"("captainId");
