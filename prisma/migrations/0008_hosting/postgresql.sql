-- CreateTable
CREATE TABLE "Nickname" (
    "captainId" TEXT NOT NULL,
    "guildId" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "Nickname_pkey" PRIMARY KEY ("captainId","guildId")
);

-- CreateTable
CREATE TABLE "Block" (
    "id" TEXT NOT NULL,
    "blockedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Block_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Nickname_guildId_idx" ON "Nickname"("guildId");

-- AddForeignKey
ALTER TABLE "Nickname" ADD CONSTRAINT "Nickname_captainId_fkey" FOREIGN KEY ("captainId") REFERENCES "Captain"("id") ON DELETE CASCADE ON UPDATE CASCADE;
