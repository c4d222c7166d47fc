-- Whether a hint or an undo was used. Unknown for an earlier game that was counted apart.
ALTER TABLE games ADD COLUMN helped INTEGER;

-- 'move' or 'undo', if that is what made the present revision.
ALTER TABLE games ADD COLUMN last_press TEXT;

-- 'lost' once the game is proved so from seen cards, and 'plays-on' once the player has waved that off.
ALTER TABLE games ADD COLUMN outlook TEXT;

-- Whether the player has been told that an admin gave them this attempt.
ALTER TABLE attempts ADD COLUMN told INTEGER NOT NULL DEFAULT 0;

ALTER TABLE players ADD COLUMN loss_warning INTEGER NOT NULL DEFAULT 1;

-- Empty follows Discord's.
ALTER TABLE players ADD COLUMN language TEXT NOT NULL DEFAULT '';

-- The number of their first slow game, whose last board offers a faster pace.
ALTER TABLE players ADD COLUMN slow_game INTEGER;
