-- AlterTable
ALTER TABLE "Guild" ADD COLUMN     "pace" TEXT,
ALTER COLUMN "mode" DROP NOT NULL,
ALTER COLUMN "mode" DROP DEFAULT;

-- `mode` was `harbor` by default, so `harbor` is a choice only where `chosenMode` agrees.
UPDATE "Guild" SET "mode" = "chosenMode" WHERE "mode" = 'harbor';

-- AlterTable
ALTER TABLE "Guild" DROP COLUMN "chosenMode";
