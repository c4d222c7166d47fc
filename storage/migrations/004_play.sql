-- Format 2 didn't tell help from cards that may have been known. Where the bot chose the deal, only
-- a hint or an undo can have had a game counted apart. Of any other game, no help is known.
UPDATE games SET helped = CASE
    WHEN kind IN ('random', 'easy', 'normal', 'hard') THEN aided ELSE 0 END
WHERE helped IS NULL;

-- A hint on a game that was then left unplayed is help with the next game of those cards.
UPDATE games SET helped = 1 WHERE kind = 'chosen' AND id IN (
    SELECT later.id FROM games hinted JOIN games later
    ON later.user_id = hinted.user_id AND later.deal = hinted.deal AND later.number > hinted.number
    WHERE hinted.state = 'unplayed' AND hinted.helped = 1
);

CREATE INDEX games_under_way ON games (user_id) WHERE state IN ('playing', 'waiting');

-- Take and Leave replace the paces. Whoever chose a fast one has the other buttons folded away.
ALTER TABLE players ADD COLUMN by_hand INTEGER NOT NULL DEFAULT 1;

UPDATE players SET by_hand = 0 WHERE pace IN ('quick', 'turbo');

ALTER TABLE players DROP COLUMN pace;

ALTER TABLE players DROP COLUMN slow_game;

-- The course had 28 steps, and is now another. Whoever was partway through begins it afresh.
UPDATE learners SET course_step = 0 WHERE course_step < 28;

-- Deals made ahead were graded for play by hand. A day that has been dealt keeps its deal.
DELETE FROM next_deals;
