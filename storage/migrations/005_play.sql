-- It has ended, and still comes back after a daily: to be undone, or to say how it ended.
ALTER TABLE games ADD COLUMN is_put_by INTEGER NOT NULL DEFAULT 0;

CREATE INDEX games_put_by ON games (user_id) WHERE is_put_by = 1;

-- The table that the player last used is a lesson, a puzzle, a race or the relay, and not their game.
ALTER TABLE players ADD COLUMN is_at_other_table INTEGER NOT NULL DEFAULT 0;
