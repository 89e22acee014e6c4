-- DropIndex
DROP INDEX "Standing_guildId_period_score_captainId_idx";

-- AlterTable
ALTER TABLE "Standing" ADD COLUMN "settledUntil" DATETIME;

-- CreateIndex
CREATE INDEX "Standing_guildId_period_score_captainId_settledUntil_idx" ON "Standing"("guildId", "period", "score" DESC, "captainId", "settledUntil");

-- Rank by the rating. It is settled after 5 matches, for 30 days from the latest.
UPDATE "Standing" SET
  "score" = ROUND("rating"),
  "settledUntil" = CASE WHEN "wins" + "losses" >= 5 THEN strftime('%Y-%m-%dT%H:%M:%f+00:00', "playedAt", '+30 days') END
WHERE "period" = 'all';
