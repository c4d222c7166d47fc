-- Format 2 trusted the host's clock, and a daily that it dated far ahead stops its server's days.
-- Such dailies keep their deals and results, and move back to end today, or else to follow the last
-- sound one. No sound daily closes over three days ahead, not even after a change of time zone.
--
-- A release of format 3 has already done this if it has marked a shard alive. Nothing is done by a
-- clock that reads earlier than that release, since to it every daily lies in the future.
CREATE VIEW mending AS
SELECT seconds, seconds + 3 * 86400 AS horizon FROM host_clock
WHERE seconds > 1798243200 AND NOT EXISTS (SELECT 1 FROM shards);

INSERT INTO moves
SELECT id, days, place + CASE WHEN last_sound > today - many THEN last_sound ELSE today - many END
FROM (
    SELECT id, days, days - (closes_at - seconds - 1) / 86400 AS today,
        ROW_NUMBER() OVER (PARTITION BY server_id ORDER BY number) AS place,
        COUNT(*) OVER (PARTITION BY server_id) AS many,
        (
            SELECT MAX(days) FROM dailies sound JOIN daily_days USING (id)
            WHERE sound.server_id = d.server_id AND sound.closes_at <= horizon
        ) AS last_sound
    FROM mending, dailies d JOIN daily_days USING (id) WHERE closes_at > horizon
) AS ahead;

-- Their points leave the old week and month, and join the new. A win was worth 50 more.
INSERT INTO totals (server_id, period, user_id, points, wins, played)
SELECT server_id, period, user_id,
    SUM(sign * (score + score / 104 * 50)), SUM(sign * (score / 104)), SUM(sign)
FROM (
    SELECT id, sign, week AS period FROM moved_dates
    UNION ALL SELECT id, sign, SUBSTR(day, 1, 7) FROM moved_dates
) AS periods JOIN dailies USING (id) JOIN attempts a ON daily_id = id
WHERE a.number = 1 AND listed = 1 GROUP BY server_id, period, user_id
ON CONFLICT (server_id, period, user_id) DO UPDATE SET points = totals.points + excluded.points,
    wins = totals.wins + excluded.wins, played = totals.played + excluded.played;

DELETE FROM totals WHERE played <= 0;

-- In two steps, so that no two dailies have one date in between.
UPDATE dailies SET day = 'was ' || day WHERE id IN (SELECT id FROM moves);

UPDATE dailies SET day = moved_dates.day,
    closes_at = closes_at - (old_days - new_days) * CAST(86400 AS BIGINT)
FROM moves JOIN moved_dates USING (id) WHERE moves.id = dailies.id AND sign = 1;

UPDATE posts SET sent_at = seconds FROM mending
WHERE sent_at > horizon OR daily_id IN (SELECT id FROM moves);

UPDATE servers SET left_at = seconds FROM mending WHERE left_at > horizon;

UPDATE servers SET post_due_at = seconds, post_rests_until = 0 FROM mending
WHERE post_due_at > horizon;

DROP VIEW mending;

DROP VIEW moved_dates;

DROP VIEW daily_days;

DROP VIEW host_clock;

DROP TABLE moves;
