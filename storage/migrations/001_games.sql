-- Players and their games. Every migration runs unchanged on SQLite and PostgreSQL: flags are
-- 0 or 1, times are Unix seconds, and dates are ISO text.

CREATE TABLE players (
    user_id BIGINT PRIMARY KEY,
    games_begun INTEGER NOT NULL DEFAULT 0,
    pace TEXT NOT NULL DEFAULT 'classic',
    deck TEXT NOT NULL DEFAULT 'classic',
    highlights INTEGER NOT NULL DEFAULT 1,
    public_board INTEGER NOT NULL DEFAULT 0,
    text_board INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    timezone TEXT NOT NULL DEFAULT 'UTC',
    play_channels TEXT NOT NULL DEFAULT '',
    left_at BIGINT
);

-- Server 0 stands for DMs, and for every other place where the bot is not a member.
INSERT INTO servers (id) VALUES (0);

CREATE TABLE deal_codes (
    code TEXT PRIMARY KEY,
    deal TEXT NOT NULL
);

CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    user_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    server_id BIGINT NOT NULL DEFAULT 0 REFERENCES servers ON DELETE SET DEFAULT,
    kind TEXT NOT NULL,
    deal TEXT NOT NULL,
    steps TEXT NOT NULL,
    revision BIGINT NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT 'playing',
    is_current INTEGER NOT NULL DEFAULT 1,
    aided INTEGER NOT NULL DEFAULT 0,
    score INTEGER,
    code TEXT REFERENCES deal_codes,
    started_at BIGINT NOT NULL,
    ended_at BIGINT,
    shared_at BIGINT,
    UNIQUE (user_id, number),
    CHECK (state <> 'playing' OR is_current = 1)
);

-- With the CHECK above, this is what allows a player only one game in progress.
CREATE UNIQUE INDEX one_current_game ON games (user_id) WHERE is_current = 1;

CREATE INDEX games_by_server ON games (server_id, state);

CREATE INDEX games_for_statistics ON games (user_id, kind, aided, state, score);

-- The server, if any, that holds a private copy of the commands.
CREATE TABLE command_servers (
    id BIGINT PRIMARY KEY
);
