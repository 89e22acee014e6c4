-- AlterTable
ALTER TABLE "Captain" ADD COLUMN     "mode" TEXT;

-- AlterTable
ALTER TABLE "Guild" ADD COLUMN     "chosenMode" TEXT;

-- CreateTable
CREATE TABLE "Subscription" (
    "guildId" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "mentionedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Subscription_pkey" PRIMARY KEY ("guildId","captainId")
);

-- CreateIndex
CREATE INDEX "Subscription_guildId_mentionedAt_idx" ON "Subscription"("guildId", "mentionedAt");

-- CreateIndex
CREATE INDEX "Subscription_captainId_idx" ON "Subscription"("captainId");

-- AddForeignKey
ALTER TABLE "Subscription" ADD CONSTRAINT "Subscription_captainId_fkey" FOREIGN KEY ("captainId") REFERENCES "Captain"("id") ON DELETE CASCADE ON UPDATE CASCADE;
