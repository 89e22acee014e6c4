-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Guild" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "reports" TEXT NOT NULL DEFAULT 'single',
    "mode" TEXT,
    "pace" TEXT,
    "removedAt" DATETIME,
    "channelId" TEXT,
    "digest" BOOLEAN NOT NULL DEFAULT false,
    "language" TEXT,
    "timezone" TEXT NOT NULL DEFAULT 'UTC',
    "matches" INTEGER NOT NULL DEFAULT 0
);
-- `mode` was `harbor` by default, so `harbor` is a choice only where `chosenMode` agrees.
INSERT INTO "new_Guild" ("channelId", "digest", "id", "language", "matches", "mode", "removedAt", "reports", "timezone") SELECT "channelId", "digest", "id", "language", "matches", CASE "mode" WHEN 'harbor' THEN "chosenMode" ELSE "mode" END, "removedAt", "reports", "timezone" FROM "Guild";
DROP TABLE "Guild";
ALTER TABLE "new_Guild" RENAME TO "Guild";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
