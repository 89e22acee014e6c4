-- DropIndex
DROP INDEX "Standing_guildId_period_score_captainId_idx";

-- AlterTable
ALTER TABLE "Standing" ADD COLUMN     "settledUntil" TIMESTAMP(3);

-- CreateIndex
CREATE INDEX "Standing_guildId_period_score_captainId_settledUntil_idx" ON "Standing"("guildId", "period", "score" DESC, "captainId", "settledUntil");

-- Rank by the rating. It is settled after 5 matches, for 30 days from the latest.
UPDATE "Standing" SET
  "score" = FLOOR("rating" + 0.5),
  "settledUntil" = CASE WHEN "wins" + "losses" >= 5 THEN "playedAt" + INTERVAL '30 days' END
WHERE "period" = 'all';
