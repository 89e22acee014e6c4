-- CreateTable
CREATE TABLE "Match" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "phase" TEXT NOT NULL,
    "guildId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "challengerId" TEXT NOT NULL,
    "opponentId" TEXT,
    "format" INTEGER NOT NULL,
    "snapshot" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "news" INTEGER NOT NULL,
    "announced" INTEGER NOT NULL,
    "announceAt" TIMESTAMP(3),
    "posted" TEXT,
    "deadline" TIMESTAMP(3),
    "dueAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Match_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Entry" (
    "matchId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "events" TEXT NOT NULL,
    "cause" TEXT,

    CONSTRAINT "Entry_pkey" PRIMARY KEY ("matchId","revision")
);

-- CreateTable
CREATE TABLE "Standing" (
    "guildId" TEXT NOT NULL,
    "period" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "score" DOUBLE PRECISION NOT NULL,
    "rating" DOUBLE PRECISION NOT NULL,
    "deviation" DOUBLE PRECISION NOT NULL,
    "volatility" DOUBLE PRECISION NOT NULL,
    "wins" INTEGER NOT NULL,
    "losses" INTEGER NOT NULL,
    "streak" INTEGER NOT NULL,
    "playedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Standing_pkey" PRIMARY KEY ("guildId","period","captainId")
);

-- CreateIndex
CREATE INDEX "Match_challengerId_phase_idx" ON "Match"("challengerId", "phase");

-- CreateIndex
CREATE INDEX "Match_opponentId_phase_idx" ON "Match"("opponentId", "phase");

-- CreateIndex
CREATE INDEX "Match_guildId_phase_idx" ON "Match"("guildId", "phase");

-- CreateIndex
CREATE INDEX "Match_announceAt_idx" ON "Match"("announceAt");

-- CreateIndex
CREATE INDEX "Match_dueAt_idx" ON "Match"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Entry_cause_key" ON "Entry"("cause");

-- CreateIndex
CREATE INDEX "Standing_guildId_period_score_captainId_idx" ON "Standing"("guildId", "period", "score" DESC, "captainId");

-- CreateIndex
CREATE INDEX "Standing_captainId_idx" ON "Standing"("captainId");

-- AddForeignKey
ALTER TABLE "Entry" ADD CONSTRAINT "Entry_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE CASCADE ON UPDATE CASCADE;
