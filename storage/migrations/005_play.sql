-- A lost game that was put by for a daily, and can be undone when it comes back.
ALTER TABLE games ADD COLUMN awaits_undo INTEGER NOT NULL DEFAULT 0;

CREATE INDEX games_awaiting_undo ON games (user_id) WHERE awaits_undo = 1;

-- The table that the player last used is a lesson, a puzzle, a race or the relay, and not their game.
ALTER TABLE players ADD COLUMN is_at_other_table INTEGER NOT NULL DEFAULT 0;
