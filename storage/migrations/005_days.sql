-- How many days just before this one were never dealt. A date that a change of zone or hour skipped
-- was no day: six hours or less of it were joined to the next.
ALTER TABLE dailies ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;

UPDATE dailies SET missed = gaps.days FROM (
    SELECT id, number - LAG(number) OVER earlier AS step,
        (closes_at - LAG(closes_at) OVER earlier - 21601) / 86400 AS days
    FROM dailies WINDOW earlier AS (PARTITION BY server_id ORDER BY number)
) AS gaps WHERE gaps.id = dailies.id AND step > 1;

-- JSON: the moves up to the day's fork, and each side's players and wins. It names nobody.
ALTER TABLE dailies ADD COLUMN fork TEXT;

-- The days, in UTC and counted from 1970, on which a member played in a server. Two weeks are kept.
CREATE TABLE days_played (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (server_id, day, user_id)
);

CREATE INDEX days_played_by_user ON days_played (user_id);

INSERT INTO days_played
SELECT DISTINCT server_id, user_id, started_at / 86400 FROM games
WHERE server_id <> 0 AND started_at > (SELECT MAX(started_at) FROM games) - 14 * 86400;
