-- Dates, in this database's own terms, for 004_daily_redating.sql. Day 0 is 1 January 1970.
CREATE VIEW host_clock AS SELECT CAST(EXTRACT(EPOCH FROM now()) AS BIGINT) AS seconds;

CREATE TABLE moves (id BIGINT PRIMARY KEY, old_days INTEGER, new_days INTEGER);

CREATE VIEW daily_days AS SELECT id, CAST(day AS DATE) - DATE '1970-01-01' AS days FROM dailies;

CREATE VIEW moved_dates AS
SELECT id, sign, to_char(DATE '1970-01-01' + days, 'YYYY-MM-DD') AS day,
    to_char(DATE '1970-01-01' + days, 'IYYY-"W"IW') AS week
FROM (
    SELECT id, -1 AS sign, old_days AS days FROM moves UNION ALL SELECT id, 1, new_days FROM moves
) AS ends;
