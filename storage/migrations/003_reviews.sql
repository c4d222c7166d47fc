-- A game's review, kept so that it is computed once. It holds only while `revision` is the game's.
CREATE TABLE reviews (
    game_id BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    accuracy INTEGER NOT NULL,
    commonest_mistake TEXT,
    findings TEXT NOT NULL
);
