-- The daily deal, its standings, its post, and what admins do about them.

ALTER TABLE servers ADD COLUMN post_channel_id BIGINT;

-- When the poster must next visit, and the earliest that a new result may bring that forward to.
ALTER TABLE servers ADD COLUMN post_due_at BIGINT;

ALTER TABLE servers ADD COLUMN post_rests_until BIGINT NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN changes BIGINT NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN post_failures INTEGER NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN post_problem TEXT;

CREATE INDEX servers_due ON servers (post_due_at);

CREATE TABLE dailies (
    id BIGINT PRIMARY KEY,
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    number INTEGER NOT NULL,
    day TEXT NOT NULL,
    closes_at BIGINT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,
    deal TEXT NOT NULL,
    winning_line TEXT NOT NULL,
    UNIQUE (server_id, number),
    UNIQUE (server_id, day)
);

CREATE INDEX open_dailies ON dailies (server_id, closes_at) WHERE closed = 0;

CREATE TABLE members (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    streak INTEGER NOT NULL DEFAULT 0,
    longest_streak INTEGER NOT NULL DEFAULT 0,
    streak_daily INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, user_id)
);

CREATE INDEX members_by_user ON members (user_id);

-- Number 1 is the ranked attempt. Later ones are retries that an admin gave.
CREATE TABLE attempts (
    daily_id BIGINT NOT NULL REFERENCES dailies ON DELETE CASCADE,
    user_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    game_id BIGINT UNIQUE REFERENCES games ON DELETE CASCADE,
    outcome TEXT NOT NULL,
    score INTEGER NOT NULL DEFAULT 0,
    turned INTEGER NOT NULL DEFAULT 0,
    listed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (daily_id, user_id, number)
);

CREATE INDEX attempts_by_user ON attempts (user_id);

-- Who has tried an open daily and then deleted their data. Emptied when that daily closes.
CREATE TABLE spent_attempts (
    daily_id BIGINT NOT NULL REFERENCES dailies ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (daily_id, user_id)
);

-- Running sums, so that a long leaderboard costs the same however many days it covers.
CREATE TABLE totals (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    period TEXT NOT NULL,
    user_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    points BIGINT NOT NULL,
    wins INTEGER NOT NULL,
    played INTEGER NOT NULL,
    PRIMARY KEY (server_id, period, user_id)
);

CREATE INDEX totals_by_user ON totals (user_id);

CREATE TABLE exclusions (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (server_id, user_id)
);

-- A row without a message_id is a send whose fate is unknown.
CREATE TABLE posts (
    daily_id BIGINT PRIMARY KEY REFERENCES dailies ON DELETE CASCADE,
    server_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT,
    nonce TEXT NOT NULL,
    sent_at BIGINT NOT NULL,
    is_final INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX posts_by_server ON posts (server_id, is_final, sent_at);

CREATE TABLE admin_actions (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    number INTEGER NOT NULL,
    done_at BIGINT NOT NULL,
    admin_id BIGINT,
    member_id BIGINT,
    action TEXT NOT NULL,
    PRIMARY KEY (server_id, number)
);

CREATE INDEX admin_actions_by_admin ON admin_actions (admin_id);

CREATE INDEX admin_actions_by_member ON admin_actions (member_id);
