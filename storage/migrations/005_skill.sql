-- Blind presses solved the earlier puzzles, so a rating keeps its number and is as unsure as a new one.
UPDATE learners SET deviation = 300 WHERE rating IS NOT NULL;

ALTER TABLE learners ADD COLUMN second_course_step INTEGER NOT NULL DEFAULT 0;

-- The choices made in each puzzle that a racer has left behind, with commas between puzzles.
ALTER TABLE race_runs ADD COLUMN past_lines TEXT NOT NULL DEFAULT '';

-- Reviews of format 4 could put a choice down to luck. Each is made afresh when it is next asked for.
DELETE FROM reviews;

UPDATE relays SET findings = NULL;

-- Deals made ahead were not graded by the three steps. A day that has been dealt keeps its deal.
DELETE FROM next_deals;
