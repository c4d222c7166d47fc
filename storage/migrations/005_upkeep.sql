-- Every public message that the bot keeps up to date. A server's daily post has the server's id, a
-- race's message the race's, and a copy of the relay's board its own.
CREATE TABLE public_messages (
    id BIGINT PRIMARY KEY,
    feature TEXT NOT NULL,
    subject_id BIGINT NOT NULL,
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id BIGINT,
    message_id BIGINT,
    changes BIGINT NOT NULL DEFAULT 0,
    -- When it must next be looked at, and the earliest that a change may bring that forward to.
    due_at BIGINT,
    rests_until BIGINT NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    problem TEXT
);

CREATE INDEX public_messages_due ON public_messages (feature, due_at);

CREATE INDEX public_messages_by_subject ON public_messages (subject_id);

CREATE INDEX public_messages_by_server ON public_messages (server_id);

INSERT INTO public_messages
    (id, feature, subject_id, server_id, channel_id, due_at, rests_until, failures, problem)
SELECT id, 'daily', id, id, post_channel_id, post_due_at, post_rests_until, post_failures, post_problem
FROM servers WHERE post_channel_id IS NOT NULL OR post_due_at IS NOT NULL;

INSERT INTO public_messages
    (id, feature, subject_id, server_id, channel_id, message_id, due_at, rests_until, problem)
SELECT id, 'race', id, server_id, channel_id, message_id, due_at, rests_until,
    CASE is_out_of_reach WHEN 1 THEN 'refused' END
FROM races;

DROP INDEX servers_due;

ALTER TABLE servers DROP COLUMN post_due_at;

ALTER TABLE servers DROP COLUMN post_rests_until;

ALTER TABLE servers DROP COLUMN post_failures;

ALTER TABLE servers DROP COLUMN post_problem;

DROP INDEX races_due;

ALTER TABLE races DROP COLUMN channel_id;

ALTER TABLE races DROP COLUMN message_id;

ALTER TABLE races DROP COLUMN is_out_of_reach;

ALTER TABLE races DROP COLUMN due_at;

ALTER TABLE races DROP COLUMN rests_until;
