-- A race names nobody, so that it outlasts anyone's deleting their data.
CREATE TABLE races (
    id BIGINT PRIMARY KEY,
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    language TEXT NOT NULL,
    is_duel INTEGER NOT NULL,
    rematch_of BIGINT UNIQUE,
    opened_at BIGINT NOT NULL,
    has_ended INTEGER NOT NULL DEFAULT 0,
    -- JSON: each puzzle's deal, the step that sets it up, and its winning lines. NULL until made.
    puzzles TEXT,
    -- The public message, once it is known, and whether Discord has refused to let the bot edit it.
    channel_id BIGINT,
    message_id BIGINT,
    is_out_of_reach INTEGER NOT NULL DEFAULT 0,
    changes BIGINT NOT NULL DEFAULT 0,
    -- When the race must next be looked at, and the earliest that a change may bring that forward to.
    due_at BIGINT NOT NULL,
    rests_until BIGINT NOT NULL
);

CREATE INDEX races_due ON races (due_at);

CREATE INDEX races_by_server ON races (server_id);

-- Who opened a race, was invited to it or has run it. These rows go when it ends and not before, so
-- that deleting one's data gives no second run.
CREATE TABLE race_seats (
    race_id BIGINT NOT NULL REFERENCES races ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    is_opener INTEGER NOT NULL DEFAULT 0,
    has_run INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (race_id, user_id)
);

CREATE INDEX race_seats_by_user ON race_seats (user_id);

CREATE TABLE race_runs (
    id BIGINT PRIMARY KEY,
    race_id BIGINT NOT NULL REFERENCES races ON DELETE CASCADE,
    user_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    revision BIGINT NOT NULL DEFAULT 0,
    -- Discord's times of Go and of the latest choice, in Unix milliseconds.
    began_ms BIGINT NOT NULL,
    pressed_ms BIGINT NOT NULL,
    -- A 1 for each puzzle solved and a 0 for each forfeited, and the choices made in the next.
    marks TEXT NOT NULL DEFAULT '',
    line TEXT NOT NULL DEFAULT '',
    UNIQUE (race_id, user_id)
);

CREATE INDEX race_runs_by_user ON race_runs (user_id);

-- Running sums, which outlast the races.
CREATE TABLE race_totals (
    user_id BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    races INTEGER NOT NULL DEFAULT 1,
    wins INTEGER NOT NULL DEFAULT 0
);
