-- The hour, in the server's time zone, at which its day turns.
ALTER TABLE servers ADD COLUMN hour INTEGER NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN is_greeted INTEGER NOT NULL DEFAULT 0;

-- One row: when a release that says hello first ran. Servers that it joined earlier get none.
CREATE TABLE greeting (id INTEGER PRIMARY KEY, since BIGINT NOT NULL);

-- The server's run of days with a win, and the number of the last daily in it.
ALTER TABLE servers ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN streak_daily INTEGER NOT NULL DEFAULT 0;

-- Each server gets the last run that its dailies show. `days` adds the days that were never dealt,
-- as `closing_times` does. A day without a win ends a run, unless the bot had an outage on it.
WITH RECURSIVE dealt AS (
    SELECT server_id, number, closes_at,
        number - LAG(number) OVER (PARTITION BY server_id ORDER BY number) AS step,
        LAG(closes_at) OVER (PARTITION BY server_id ORDER BY number) AS last_close,
        CASE WHEN EXISTS (
            SELECT 1 FROM attempts a WHERE daily_id = d.id AND outcome = 'won' AND listed = 1
            AND NOT EXISTS (
                SELECT 1 FROM exclusions e WHERE e.server_id = d.server_id AND e.user_id = a.user_id
            )
        ) THEN 1 ELSE 0 END AS won
    FROM dailies d
), days AS (
    SELECT * FROM dealt
    UNION ALL SELECT server_id, number, closes_at - 86400, step, last_close, 0 FROM days
    WHERE step > 1 AND closes_at - 86400 >= last_close + 6 * 3600
), spans AS (
    SELECT server_id, number, closes_at, won,
        LAG(closes_at) OVER (PARTITION BY server_id ORDER BY closes_at) AS opens_at
    FROM days
), runs AS (
    SELECT server_id, number, won, SUM(
        CASE WHEN won = 1 OR EXISTS (
            SELECT 1 FROM outages WHERE ended_at > opens_at AND began_at < closes_at
            AND (server_id >> 22) % shard_count = shard_id
        ) THEN 0 ELSE 1 END
    ) OVER (PARTITION BY server_id ORDER BY closes_at) AS run
    FROM spans
), wins AS (
    SELECT server_id, number, COUNT(*) OVER (PARTITION BY server_id, run) AS length,
        MAX(number) OVER (PARTITION BY server_id) AS last_won
    FROM runs WHERE won = 1
)
UPDATE servers SET streak = length, streak_daily = number FROM wins
WHERE server_id = servers.id AND number = last_won;
