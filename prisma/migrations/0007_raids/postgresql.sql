-- CreateTable
CREATE TABLE "Gunner" (
    "matchId" TEXT NOT NULL,
    "move" INTEGER NOT NULL,
    "captainId" TEXT,
    "guildId" TEXT NOT NULL,
    "firedAt" TIMESTAMP(3) NOT NULL,
    "sunk" INTEGER NOT NULL,
    "won" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Gunner_pkey" PRIMARY KEY ("matchId","move")
);

-- CreateTable
CREATE TABLE "RaidStarter" (
    "matchId" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,

    CONSTRAINT "RaidStarter_pkey" PRIMARY KEY ("matchId")
);

-- CreateIndex
CREATE INDEX "Gunner_captainId_guildId_idx" ON "Gunner"("captainId", "guildId");

-- CreateIndex
CREATE INDEX "RaidStarter_captainId_idx" ON "RaidStarter"("captainId");

-- AddForeignKey
ALTER TABLE "Gunner" ADD CONSTRAINT "Gunner_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RaidStarter" ADD CONSTRAINT "RaidStarter_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE CASCADE ON UPDATE CASCADE;
