-- The role that the bot made for each purpose, whether or not it is switched on.
ALTER TABLE servers ADD COLUMN own_ping_role_id BIGINT;

ALTER TABLE servers ADD COLUMN own_champion_role_id BIGINT;

UPDATE servers SET own_ping_role_id = ping_role_id WHERE ping_role_is_own = 1;

UPDATE servers SET own_champion_role_id = champion_role_id WHERE champion_role_is_own = 1;

ALTER TABLE servers DROP COLUMN ping_role_is_own;

ALTER TABLE servers DROP COLUMN champion_role_is_own;
