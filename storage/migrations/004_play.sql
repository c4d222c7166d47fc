-- Format 2 didn't tell help from cards that may have been known. Where the bot chose the deal, only
-- a hint or an undo can have had a game counted apart. Of any other game, no help is known.
UPDATE games SET helped = CASE
    WHEN kind IN ('random', 'easy', 'normal', 'hard') THEN aided ELSE 0 END
WHERE helped IS NULL;
