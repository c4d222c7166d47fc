-- The deals that a server plays together. Only its latest can be in play.
CREATE TABLE relays (
    id BIGINT PRIMARY KEY,
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    number INTEGER NOT NULL,
    wins_before INTEGER NOT NULL,
    deal TEXT NOT NULL,
    steps TEXT NOT NULL,
    revision BIGINT NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT 'playing',
    -- A choice is named by the count of the moves before it. The time outlives a deleted turn.
    last_choice INTEGER,
    chosen_at BIGINT NOT NULL DEFAULT 0,
    -- What the coach found, once it has been asked.
    is_weighed INTEGER NOT NULL DEFAULT 0,
    best_choice INTEGER,
    findings TEXT,
    UNIQUE (server_id, number)
);

CREATE TABLE relay_turns (
    relay_id BIGINT NOT NULL REFERENCES relays ON DELETE CASCADE,
    move_count INTEGER NOT NULL,
    user_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    choice TEXT NOT NULL,
    PRIMARY KEY (relay_id, move_count)
);

CREATE INDEX relay_turns_by_user ON relay_turns (user_id);

-- Each copy of the board that is posted in a channel puts that channel's time further off.
CREATE TABLE relay_channels (
    relay_id BIGINT NOT NULL REFERENCES relays ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    rested_at BIGINT NOT NULL,
    PRIMARY KEY (relay_id, channel_id)
);
