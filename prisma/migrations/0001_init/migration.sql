-- CreateTable
CREATE TABLE "Match" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "phase" TEXT NOT NULL,
    "guildId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "firstId" TEXT NOT NULL,
    "secondId" TEXT,
    "format" INTEGER NOT NULL,
    "snapshot" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "news" INTEGER NOT NULL,
    "announced" INTEGER NOT NULL,
    "announceAt" DATETIME,
    "posted" TEXT,
    "deadline" DATETIME,
    "dueAt" DATETIME,
    "createdAt" DATETIME NOT NULL,
    "changedAt" DATETIME NOT NULL,
    "finishedAt" DATETIME
);

-- CreateTable
CREATE TABLE "Entry" (
    "matchId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "events" TEXT NOT NULL,
    "cause" TEXT,

    PRIMARY KEY ("matchId", "revision"),
    CONSTRAINT "Entry_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Result" (
    "matchId" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "guildId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "mode" TEXT NOT NULL,
    "opponentId" TEXT NOT NULL,
    "level" TEXT,
    "won" BOOLEAN NOT NULL,
    "shots" INTEGER NOT NULL,
    "hits" INTEGER NOT NULL,
    "seeded" BOOLEAN NOT NULL,
    "custom" BOOLEAN NOT NULL,
    "rating" REAL,
    "finishedAt" DATETIME NOT NULL,

    PRIMARY KEY ("matchId", "captainId"),
    CONSTRAINT "Result_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Standing" (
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

    PRIMARY KEY ("guildId", "period", "captainId")
);

-- CreateTable
CREATE TABLE "Best" (
    "guildId" TEXT NOT NULL,
    "board" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "shots" INTEGER NOT NULL,
    "streak" INTEGER NOT NULL,
    "finishedAt" DATETIME NOT NULL,

    PRIMARY KEY ("guildId", "board", "captainId")
);

-- CreateTable
CREATE TABLE "Allowance" (
    "key" TEXT NOT NULL,
    "use" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,

    PRIMARY KEY ("key", "use")
);

-- CreateTable
CREATE TABLE "Backing" (
    "matchId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "seat" INTEGER NOT NULL,

    PRIMARY KEY ("matchId", "userId"),
    CONSTRAINT "Backing_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "DmBoard" (
    "matchId" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "messageId" TEXT NOT NULL,

    PRIMARY KEY ("matchId", "captainId"),
    CONSTRAINT "DmBoard_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Captain" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "dm" TEXT NOT NULL DEFAULT 'off',
    "pings" BOOLEAN NOT NULL DEFAULT true,
    "text" BOOLEAN NOT NULL DEFAULT false
);

-- CreateTable
CREATE TABLE "Guild" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "reports" TEXT NOT NULL DEFAULT 'channel',
    "mode" TEXT NOT NULL DEFAULT 'harbor',
    "removedAt" DATETIME
);

-- CreateIndex
CREATE INDEX "Match_firstId_phase_finishedAt_idx" ON "Match"("firstId", "phase", "finishedAt");

-- CreateIndex
CREATE INDEX "Match_secondId_phase_finishedAt_idx" ON "Match"("secondId", "phase", "finishedAt");

-- CreateIndex
CREATE INDEX "Match_guildId_phase_finishedAt_idx" ON "Match"("guildId", "phase", "finishedAt");

-- CreateIndex
CREATE INDEX "Match_announceAt_idx" ON "Match"("announceAt");

-- CreateIndex
CREATE INDEX "Match_dueAt_idx" ON "Match"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Entry_cause_key" ON "Entry"("cause");

-- CreateIndex
CREATE INDEX "Result_captainId_guildId_finishedAt_idx" ON "Result"("captainId", "guildId", "finishedAt");

-- CreateIndex
CREATE INDEX "Result_guildId_kind_shots_finishedAt_idx" ON "Result"("guildId", "kind", "shots", "finishedAt");

-- CreateIndex
CREATE INDEX "Standing_guildId_period_score_captainId_idx" ON "Standing"("guildId", "period", "score" DESC, "captainId");

-- CreateIndex
CREATE INDEX "Standing_captainId_idx" ON "Standing"("captainId");

-- CreateIndex
CREATE INDEX "Best_guildId_board_shots_finishedAt_captainId_idx" ON "Best"("guildId", "board", "shots", "finishedAt", "captainId");

-- CreateIndex
CREATE INDEX "Best_captainId_idx" ON "Best"("captainId");

-- CreateIndex
CREATE INDEX "Allowance_expiresAt_idx" ON "Allowance"("expiresAt");

-- CreateIndex
CREATE INDEX "Backing_userId_idx" ON "Backing"("userId");

-- CreateIndex
CREATE INDEX "DmBoard_captainId_idx" ON "DmBoard"("captainId");
