-- CreateIndex
CREATE INDEX "Result_guildId_kind_custom_seeded_shots_finishedAt_idx" ON "Result"("guildId", "kind", "custom", "seeded", "shots", "finishedAt");

-- CreateIndex
CREATE INDEX "Result_guildId_rating_idx" ON "Result"("guildId", "rating");
