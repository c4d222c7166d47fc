-- Lessons, puzzles and challenges. None of them is the player's one game.

CREATE TABLE learners (
    user_id BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    course_step INTEGER NOT NULL DEFAULT 0,
    -- Of the puzzle rating. Both are NULL until a puzzle has been tried.
    rating INTEGER,
    deviation INTEGER
);

CREATE TABLE puzzles (
    id BIGINT PRIMARY KEY,
    user_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    deal TEXT NOT NULL,
    -- The first step sets the table up, and the rest are the player's.
    steps TEXT NOT NULL,
    grade INTEGER NOT NULL,
    revision BIGINT NOT NULL DEFAULT 0,
    shows_answer INTEGER NOT NULL DEFAULT 0,
    -- Of the first try: whether it won, and what it did to the rating. NULL until it has ended.
    solved INTEGER,
    rating_change INTEGER,
    UNIQUE (user_id, number),
    UNIQUE (user_id, deal)
);

-- A deal that has been shared in a server, and the first attempts at it there.
CREATE TABLE challenges (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    code TEXT NOT NULL REFERENCES deal_codes,
    PRIMARY KEY (server_id, code)
);

CREATE TABLE challenge_entries (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    code TEXT NOT NULL,
    user_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game_id BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (server_id, code, user_id)
);

CREATE INDEX challenge_entries_by_user ON challenge_entries (user_id);

CREATE INDEX challenge_entries_by_game ON challenge_entries (game_id);
