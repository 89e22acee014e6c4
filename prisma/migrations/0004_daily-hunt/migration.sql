-- DropIndex
DROP INDEX "Best_guildId_board_shots_finishedAt_captainId_idx";

-- AlterTable
ALTER TABLE "Best" ADD COLUMN "misses" INTEGER;

-- CreateTable
CREATE TABLE "DailyFleet" (
    "guildId" TEXT NOT NULL,
    "day" TEXT NOT NULL,
    "format" INTEGER NOT NULL,
    "vessels" TEXT NOT NULL,
    "par" INTEGER NOT NULL,

    PRIMARY KEY ("guildId", "day")
);

-- CreateIndex
CREATE INDEX "DailyFleet_day_idx" ON "DailyFleet"("day");

-- CreateIndex
CREATE INDEX "Best_guildId_board_misses_shots_finishedAt_captainId_idx" ON "Best"("guildId", "board", "misses", "shots", "finishedAt", "captainId");
