-- CreateTable
CREATE TABLE "Tournament" (
    "id" TEXT NOT NULL,
    "guildId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "organiserId" TEXT,
    "state" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "bracket" TEXT,
    "closesAt" TIMESTAMP(3) NOT NULL,
    "messageId" TEXT,
    "crowned" BOOLEAN NOT NULL DEFAULT false,
    "changedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Tournament_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Entrant" (
    "tournamentId" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "seed" INTEGER NOT NULL,
    "played" BOOLEAN NOT NULL DEFAULT false,
    "titled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Entrant_pkey" PRIMARY KEY ("tournamentId","captainId")
);

-- CreateIndex
CREATE INDEX "Tournament_guildId_state_idx" ON "Tournament"("guildId", "state");

-- CreateIndex
CREATE INDEX "Tournament_state_changedAt_idx" ON "Tournament"("state", "changedAt");

-- CreateIndex
CREATE INDEX "Tournament_organiserId_idx" ON "Tournament"("organiserId");

-- CreateIndex
CREATE INDEX "Entrant_captainId_idx" ON "Entrant"("captainId");

-- AddForeignKey
ALTER TABLE "Entrant" ADD CONSTRAINT "Entrant_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament"("id") ON DELETE CASCADE ON UPDATE CASCADE;
