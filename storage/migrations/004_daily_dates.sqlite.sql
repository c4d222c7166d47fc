-- Dates, in this database's own terms, for 004_daily_redating.sql. Day 0 is 1 January 1970.
CREATE VIEW host_clock AS SELECT CAST(strftime('%s', 'now') AS BIGINT) AS seconds;

CREATE TABLE moves (id BIGINT PRIMARY KEY, old_days INTEGER, new_days INTEGER);

CREATE VIEW daily_days AS SELECT id, strftime('%s', day) / 86400 AS days FROM dailies;

-- A week has the year and the number of its Thursday.
CREATE VIEW moved_dates AS
SELECT id, sign, day,
    printf('%s-W%02d', strftime('%Y', thursday), (strftime('%j', thursday) + 6) / 7) AS week
FROM (
    SELECT id, sign, date(days * 86400, 'unixepoch') AS day,
        date(days * 86400, 'unixepoch', '-3 days', 'weekday 4') AS thursday
    FROM (
        SELECT id, -1 AS sign, old_days AS days FROM moves
        UNION ALL SELECT id, 1, new_days FROM moves
    )
);
