-- CreateTable
CREATE TABLE "Nickname" (
    "captainId" TEXT NOT NULL,
    "guildId" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    PRIMARY KEY ("captainId", "guildId"),
    CONSTRAINT "Nickname_captainId_fkey" FOREIGN KEY ("captainId") REFERENCES "Captain" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Block" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "blockedAt" DATETIME NOT NULL
);

-- CreateIndex
CREATE INDEX "Nickname_guildId_idx" ON "Nickname"("guildId");
