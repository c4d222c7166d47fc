-- Reviews of format 3 scored an undecided search as even odds, and blamed the player for moves that
-- the bot had made. A review is made afresh when it is next asked for.
DELETE FROM reviews;
