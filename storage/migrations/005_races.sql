-- When entry closes. A server's race of the day names its daily, and closes with it.
ALTER TABLE races ADD COLUMN closes_at BIGINT NOT NULL DEFAULT 0;

UPDATE races SET closes_at = opened_at + 86400;

ALTER TABLE races ADD COLUMN daily_id BIGINT;

CREATE UNIQUE INDEX races_of_days ON races (daily_id);

-- Seats now last as long as their race, but for those of users who have deleted their data, which
-- go when it ends.
ALTER TABLE race_seats ADD COLUMN is_erased INTEGER NOT NULL DEFAULT 0;

UPDATE race_seats SET is_erased = 1 WHERE user_id NOT IN (SELECT user_id FROM players) AND has_run = 1;

INSERT INTO race_seats (race_id, user_id, has_run)
SELECT race_id, user_id, 1 FROM race_runs JOIN races ON races.id = race_id WHERE has_ended = 1;

-- The runs that had a place when their race ended. They name nobody, so the result stands whoever
-- is later hidden or deletes their data.
CREATE TABLE race_results (
    run_id BIGINT PRIMARY KEY,
    race_id BIGINT NOT NULL REFERENCES races ON DELETE CASCADE,
    began_ms BIGINT NOT NULL,
    pressed_ms BIGINT NOT NULL,
    marks TEXT NOT NULL
);

CREATE INDEX race_results_by_race ON race_results (race_id);

INSERT INTO race_results
SELECT r.id, race_id, began_ms, pressed_ms, marks FROM race_runs r JOIN races ON races.id = race_id
WHERE has_ended = 1 AND NOT EXISTS (
    SELECT 1 FROM exclusions e WHERE e.server_id = races.server_id AND e.user_id = r.user_id
);
