-- Among equal scores, the lower tie-break ranks first.
ALTER TABLE attempts ADD COLUMN tie_break INTEGER NOT NULL DEFAULT 0;

UPDATE attempts SET tie_break = turned WHERE outcome = 'won';

-- A streak of format 2 gets what its length had earned. SQLite can't make a column NOT NULL, so
-- each is replaced.
ALTER TABLE members RENAME COLUMN forgiven_days TO old_forgiven_days;

ALTER TABLE members RENAME COLUMN days_in_a_row TO old_days_in_a_row;

ALTER TABLE members ADD COLUMN forgiven_days INTEGER NOT NULL DEFAULT 0;

ALTER TABLE members ADD COLUMN days_in_a_row INTEGER NOT NULL DEFAULT 0;

UPDATE members SET
    forgiven_days = COALESCE(old_forgiven_days, CASE WHEN streak < 14 THEN streak / 7 ELSE 2 END),
    days_in_a_row = COALESCE(old_days_in_a_row, streak % 7);

ALTER TABLE members DROP COLUMN old_forgiven_days;

ALTER TABLE members DROP COLUMN old_days_in_a_row;

-- Format 2 stored a sentence. The next try at the post finds the cause again.
UPDATE servers SET post_problem = 'no-answer' WHERE post_problem LIKE '% %';

-- Format 2 stored a channel in Discord's markup.
UPDATE admin_actions SET action = REPLACE(REPLACE(action, '<', ''), '>', '') WHERE action LIKE '%<%';

-- Whether the bot made that role itself.
ALTER TABLE servers ADD COLUMN ping_role_is_own INTEGER NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN champion_role_is_own INTEGER NOT NULL DEFAULT 0;

-- When Discord last showed that the member's roles were as they should be.
ALTER TABLE role_grants ADD COLUMN checked_at BIGINT NOT NULL DEFAULT 0;
