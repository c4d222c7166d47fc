-- A daily's difficulty, from 1 to 7, and its par. NULL if an earlier release dealt it.
ALTER TABLE dailies ADD COLUMN level INTEGER;

ALTER TABLE dailies ADD COLUMN par INTEGER;

-- Each server's next deal, made ahead of its midnight.
CREATE TABLE next_deals (
    server_id BIGINT PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    level INTEGER NOT NULL,
    deal TEXT NOT NULL,
    winning_line TEXT NOT NULL
);

-- Forgiven days in hand, and days in a row towards the next. NULL until a streak stored by an
-- earlier release is next extended: until then they follow from its length.
ALTER TABLE members ADD COLUMN forgiven_days INTEGER;

ALTER TABLE members ADD COLUMN days_in_a_row INTEGER;

-- When each shard was last known to be up, and the spells in which it was not.
CREATE TABLE shards (
    id INTEGER PRIMARY KEY,
    shard_count INTEGER NOT NULL,
    seen_at BIGINT NOT NULL
);

CREATE TABLE outages (
    shard_id INTEGER NOT NULL,
    shard_count INTEGER NOT NULL,
    began_at BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    PRIMARY KEY (ended_at, shard_id)
);

ALTER TABLE servers ADD COLUMN language TEXT NOT NULL DEFAULT 'en';

ALTER TABLE servers ADD COLUMN threads INTEGER NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN ping_role_id BIGINT;

ALTER TABLE servers ADD COLUMN champion_role_id BIGINT;

-- Whether an earlier message of this day may have pinged.
ALTER TABLE posts ADD COLUMN has_pinged INTEGER NOT NULL DEFAULT 0;

ALTER TABLE posts ADD COLUMN thread_is_due INTEGER NOT NULL DEFAULT 0;

-- The roles that the bot has given, which are the only ones that it takes away.
CREATE TABLE role_grants (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    role_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (server_id, purpose, role_id, user_id)
);

CREATE INDEX role_grants_by_user ON role_grants (user_id);
