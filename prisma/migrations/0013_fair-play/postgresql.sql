-- AlterTable
ALTER TABLE "Standing" ADD COLUMN     "erasedAbove" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Tournament" ADD COLUMN     "absentees" TEXT;

-- AlterTable
ALTER TABLE "Pairing" ADD COLUMN     "firstStruck" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "secondStruck" BOOLEAN NOT NULL DEFAULT false;

-- An arena's no-show used to score nothing. Without a winner it still does, so no posted result changes.
UPDATE "Pairing" SET "winner" = NULL WHERE "how" = 'no-show'
  AND "tournamentId" IN (SELECT "id" FROM "Tournament" WHERE "settings" LIKE '%"format":"arena"%');
