-- AlterTable
ALTER TABLE "Match" ADD COLUMN     "damagedAt" TIMESTAMP(3),
ADD COLUMN     "firstBackers" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "foreignGuildId" TEXT,
ADD COLUMN     "leaseHolder" TEXT,
ADD COLUMN     "number" INTEGER,
ADD COLUMN     "reach" TEXT NOT NULL DEFAULT 'bot',
ADD COLUMN     "reached" TEXT,
ADD COLUMN     "secondBackers" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "seriesId" TEXT,
ADD COLUMN     "summary" TEXT;

-- AlterTable
ALTER TABLE "Result" ADD COLUMN     "selfPlayed" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Backing" ADD COLUMN     "name" TEXT;

-- AlterTable
ALTER TABLE "DmBoard" ADD COLUMN     "shows" TEXT NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "Captain" ADD COLUMN     "language" TEXT,
ADD COLUMN     "locale" TEXT,
ADD COLUMN     "username" TEXT;

-- AlterTable
ALTER TABLE "Guild" ADD COLUMN     "channelId" TEXT,
ADD COLUMN     "digest" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "language" TEXT,
ADD COLUMN     "matches" INTEGER NOT NULL DEFAULT 0,
ALTER COLUMN "reports" SET DEFAULT 'single';

-- CreateTable
CREATE TABLE "Chat" (
    "id" TEXT NOT NULL,
    "matches" INTEGER NOT NULL DEFAULT 0,
    "playedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Chat_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Chore" (
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "guildId" TEXT NOT NULL,
    "dueAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Chore_pkey" PRIMARY KEY ("kind","subject")
);

-- CreateTable
CREATE TABLE "Fact" (
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Fact_pkey" PRIMARY KEY ("key")
);

-- CreateIndex
CREATE INDEX "Chat_playedAt_idx" ON "Chat"("playedAt");

-- CreateIndex
CREATE INDEX "Chore_dueAt_idx" ON "Chore"("dueAt");

-- CreateIndex
CREATE INDEX "Match_seriesId_idx" ON "Match"("seriesId");

-- CreateIndex
CREATE INDEX "Match_reached_finishedAt_idx" ON "Match"("reached", "finishedAt");

-- CreateIndex
CREATE INDEX "Match_channelId_phase_idx" ON "Match"("channelId", "phase");

-- What follows fills the new columns from what 1.0.0 stored. Snapshots are searched as text, so that a
-- damaged one cannot stop the upgrade.
UPDATE "Match" SET "number" = numbered."number"
FROM (
    SELECT "id", ROW_NUMBER() OVER (PARTITION BY "guildId" ORDER BY "createdAt", "id") AS "number"
    FROM "Match" WHERE "kind" IN ('duel', 'computer')
) AS numbered
WHERE numbered."id" = "Match"."id";

UPDATE "Guild" SET "matches" = (SELECT COALESCE(MAX("number"), 0) FROM "Match" WHERE "guildId" = "Guild"."id");

UPDATE "Match" SET "reached" = CASE
    WHEN "snapshot" LIKE '%"volleys":[{%' THEN 'battle'
    WHEN EXISTS (SELECT 1 FROM "Entry" WHERE "matchId" = "Match"."id" AND "events" LIKE '%"accepted"%') THEN 'placement'
    ELSE 'challenge'
END
WHERE "phase" = 'over';

UPDATE "Match" SET
    "firstBackers" = (SELECT COUNT(*) FROM "Backing" WHERE "matchId" = "Match"."id" AND "seat" = 0),
    "secondBackers" = (SELECT COUNT(*) FROM "Backing" WHERE "matchId" = "Match"."id" AND "seat" = 1)
WHERE "id" IN (SELECT "matchId" FROM "Backing");

-- A rematch did not say which match began its run: take the pair's last fresh one under the same rules.
UPDATE "Match" SET "seriesId" = (
    SELECT root."id" FROM "Match" AS root
    WHERE root."firstId" IN ("Match"."firstId", "Match"."secondId")
        AND root."secondId" IN ("Match"."firstId", "Match"."secondId")
        AND root."guildId" = "Match"."guildId" AND root."kind" = "Match"."kind"
        AND root."phase" = 'over' AND root."reached" <> 'challenge' AND root."finishedAt" <= "Match"."createdAt"
        AND root."snapshot" LIKE '%"series":null%'
        AND substr(root."snapshot", 1, strpos(root."snapshot", '}')) = substr("Match"."snapshot", 1, strpos("Match"."snapshot", '}'))
    ORDER BY root."finishedAt" DESC LIMIT 1
)
WHERE "snapshot" LIKE '%"series":[%';

-- A match given up before the fifth shot had no result. It is an unrated win, and its few shots stay uncounted.
INSERT INTO "Result" (
    "matchId", "captainId", "guildId", "channelId", "kind", "mode", "opponentId", "level", "won",
    "shots", "hits", "seeded", "custom", "finishedAt"
)
SELECT
    m."id", CASE seats."seat" WHEN '0' THEN m."firstId" ELSE m."secondId" END, m."guildId", m."channelId", m."kind",
    modes."mode", CASE seats."seat" WHEN '0' THEN m."secondId" ELSE m."firstId" END,
    CASE
        WHEN m."kind" = 'duel' THEN NULL
        WHEN m."snapshot" LIKE '%"admiral"%' THEN 'admiral'
        WHEN m."snapshot" LIKE '%"cadet"%' THEN 'cadet'
        ELSE 'captain'
    END,
    m."snapshot" LIKE '%"winner":' || seats."seat" || '%',
    0, 0, false, m."snapshot" LIKE '%"unrated":"custom"%', m."finishedAt"
FROM "Match" AS m
CROSS JOIN (SELECT '0' AS "seat" UNION SELECT '1') AS seats
JOIN (
    SELECT 'harbor' AS "mode" UNION SELECT 'classic' UNION SELECT 'salvo' UNION SELECT 'sea-battle' UNION SELECT 'split'
) AS modes ON m."snapshot" LIKE '%"mode":"' || modes."mode" || '"%'
WHERE m."phase" = 'over' AND m."kind" IN ('duel', 'computer')
    AND (m."snapshot" LIKE '%"winner":0%' OR m."snapshot" LIKE '%"winner":1%')
    AND CASE seats."seat" WHEN '0' THEN m."firstId" ELSE m."secondId" END NOT IN ('computer', 'forgotten')
    AND NOT EXISTS (SELECT 1 FROM "Result" WHERE "matchId" = m."id");

UPDATE "Result" SET "selfPlayed" = true
WHERE "mode" = 'split' AND EXISTS (
    SELECT 1 FROM "Match" WHERE "id" = "Result"."matchId" AND "reached" = 'battle'
        AND "snapshot" NOT LIKE '%"pilots":[null,%' AND "snapshot" NOT LIKE '%,null],"reports"%'
);

-- Captains who are shown the same score share a rank.
UPDATE "Standing" SET "score" = CASE "period" WHEN 'all' THEN ROUND("score") ELSE 0 END;

-- A month is a ladder: 3 points for a win and 1 for a loss to the last shot, in 5 matches an opponent.
UPDATE "Standing" SET "score" = ladder."points"
FROM (
    SELECT "guildId", "period", "captainId", SUM("points") AS "points"
    FROM (
        SELECT
            r."guildId", to_char(r."finishedAt", 'YYYY-MM') AS "period", r."captainId",
            CASE
                WHEN r."won" THEN 3
                WHEN EXISTS (
                    SELECT 1 FROM "Match" WHERE "id" = r."matchId" AND "snapshot" LIKE '%"reason":"sunk"%'
                ) THEN 1
                ELSE 0
            END AS "points",
            ROW_NUMBER() OVER (
                PARTITION BY r."guildId", to_char(r."finishedAt", 'YYYY-MM'), r."captainId",
                    CASE r."opponentId" WHEN 'forgotten' THEN r."matchId" ELSE r."opponentId" END
                ORDER BY r."finishedAt"
            ) AS "nth"
        FROM "Result" AS r WHERE r."rating" IS NOT NULL
    ) AS rated
    WHERE "nth" <= 5
    GROUP BY "guildId", "period", "captainId"
) AS ladder
WHERE ladder."guildId" = "Standing"."guildId" AND ladder."period" = "Standing"."period"
    AND ladder."captainId" = "Standing"."captainId";
