-- AlterTable
ALTER TABLE "Backing" ADD COLUMN "name" TEXT;

-- AlterTable
ALTER TABLE "Captain" ADD COLUMN "language" TEXT;
ALTER TABLE "Captain" ADD COLUMN "locale" TEXT;
ALTER TABLE "Captain" ADD COLUMN "username" TEXT;

-- CreateTable
CREATE TABLE "Chat" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "matches" INTEGER NOT NULL DEFAULT 0,
    "playedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Chore" (
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "guildId" TEXT NOT NULL,
    "dueAt" DATETIME NOT NULL,

    PRIMARY KEY ("kind", "subject")
);

-- CreateTable
CREATE TABLE "Fact" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_DmBoard" (
    "matchId" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "messageId" TEXT NOT NULL,
    "shows" TEXT NOT NULL DEFAULT '',

    PRIMARY KEY ("matchId", "captainId"),
    CONSTRAINT "DmBoard_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_DmBoard" ("captainId", "channelId", "matchId", "messageId") SELECT "captainId", "channelId", "matchId", "messageId" FROM "DmBoard";
DROP TABLE "DmBoard";
ALTER TABLE "new_DmBoard" RENAME TO "DmBoard";
CREATE INDEX "DmBoard_captainId_idx" ON "DmBoard"("captainId");
CREATE TABLE "new_Guild" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "reports" TEXT NOT NULL DEFAULT 'single',
    "mode" TEXT NOT NULL DEFAULT 'harbor',
    "removedAt" DATETIME,
    "channelId" TEXT,
    "digest" BOOLEAN NOT NULL DEFAULT false,
    "language" TEXT,
    "matches" INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "new_Guild" ("id", "mode", "removedAt", "reports") SELECT "id", "mode", "removedAt", "reports" FROM "Guild";
DROP TABLE "Guild";
ALTER TABLE "new_Guild" RENAME TO "Guild";
CREATE TABLE "new_Match" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "phase" TEXT NOT NULL,
    "guildId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "firstId" TEXT NOT NULL,
    "secondId" TEXT,
    "format" INTEGER NOT NULL,
    "snapshot" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "news" INTEGER NOT NULL,
    "announced" INTEGER NOT NULL,
    "announceAt" DATETIME,
    "posted" TEXT,
    "deadline" DATETIME,
    "dueAt" DATETIME,
    "createdAt" DATETIME NOT NULL,
    "changedAt" DATETIME NOT NULL,
    "finishedAt" DATETIME,
    "reach" TEXT NOT NULL DEFAULT 'bot',
    "foreignGuildId" TEXT,
    "number" INTEGER,
    "summary" TEXT,
    "reached" TEXT,
    "seriesId" TEXT,
    "firstBackers" INTEGER NOT NULL DEFAULT 0,
    "secondBackers" INTEGER NOT NULL DEFAULT 0,
    "leaseHolder" TEXT,
    "damagedAt" DATETIME
);
INSERT INTO "new_Match" ("announceAt", "announced", "changedAt", "channelId", "createdAt", "deadline", "dueAt", "finishedAt", "firstId", "format", "guildId", "id", "kind", "news", "phase", "posted", "revision", "secondId", "snapshot") SELECT "announceAt", "announced", "changedAt", "channelId", "createdAt", "deadline", "dueAt", "finishedAt", "firstId", "format", "guildId", "id", "kind", "news", "phase", "posted", "revision", "secondId", "snapshot" FROM "Match";
DROP TABLE "Match";
ALTER TABLE "new_Match" RENAME TO "Match";
CREATE INDEX "Match_firstId_phase_finishedAt_idx" ON "Match"("firstId", "phase", "finishedAt");
CREATE INDEX "Match_secondId_phase_finishedAt_idx" ON "Match"("secondId", "phase", "finishedAt");
CREATE INDEX "Match_guildId_phase_finishedAt_idx" ON "Match"("guildId", "phase", "finishedAt");
CREATE INDEX "Match_announceAt_idx" ON "Match"("announceAt");
CREATE INDEX "Match_dueAt_idx" ON "Match"("dueAt");
CREATE INDEX "Match_seriesId_idx" ON "Match"("seriesId");
CREATE INDEX "Match_reached_finishedAt_idx" ON "Match"("reached", "finishedAt");
CREATE INDEX "Match_channelId_phase_idx" ON "Match"("channelId", "phase");
CREATE TABLE "new_Result" (
    "matchId" TEXT NOT NULL,
    "captainId" TEXT NOT NULL,
    "guildId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "mode" TEXT NOT NULL,
    "opponentId" TEXT NOT NULL,
    "level" TEXT,
    "won" BOOLEAN NOT NULL,
    "shots" INTEGER NOT NULL,
    "hits" INTEGER NOT NULL,
    "seeded" BOOLEAN NOT NULL,
    "custom" BOOLEAN NOT NULL,
    "rating" REAL,
    "finishedAt" DATETIME NOT NULL,
    "selfPlayed" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("matchId", "captainId"),
    CONSTRAINT "Result_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Result" ("captainId", "channelId", "custom", "finishedAt", "guildId", "hits", "kind", "level", "matchId", "mode", "opponentId", "rating", "seeded", "shots", "won") SELECT "captainId", "channelId", "custom", "finishedAt", "guildId", "hits", "kind", "level", "matchId", "mode", "opponentId", "rating", "seeded", "shots", "won" FROM "Result";
DROP TABLE "Result";
ALTER TABLE "new_Result" RENAME TO "Result";
CREATE INDEX "Result_captainId_guildId_finishedAt_idx" ON "Result"("captainId", "guildId", "finishedAt");
CREATE INDEX "Result_guildId_kind_shots_finishedAt_idx" ON "Result"("guildId", "kind", "shots", "finishedAt");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "Chat_playedAt_idx" ON "Chat"("playedAt");

-- CreateIndex
CREATE INDEX "Chore_dueAt_idx" ON "Chore"("dueAt");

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
        AND substr(root."snapshot", 1, instr(root."snapshot", '}')) = substr("Match"."snapshot", 1, instr("Match"."snapshot", '}'))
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
            r."guildId", substr(r."finishedAt", 1, 7) AS "period", r."captainId",
            CASE
                WHEN r."won" THEN 3
                WHEN EXISTS (
                    SELECT 1 FROM "Match" WHERE "id" = r."matchId" AND "snapshot" LIKE '%"reason":"sunk"%'
                ) THEN 1
                ELSE 0
            END AS "points",
            ROW_NUMBER() OVER (
                PARTITION BY r."guildId", substr(r."finishedAt", 1, 7), r."captainId",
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
