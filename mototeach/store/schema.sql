-- Version 2 of the store. An empty line ends a statement.
-- Keys and owners are columns, and `data` is the rest of a thing, as JSON.
-- A `learner` is a pupil or a browser. Only a pupil has a row, so `pupil_deleted` cascades for it.

CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    series TEXT,
    is_practice INTEGER NOT NULL,
    is_over INTEGER NOT NULL,
    bookmark TEXT NOT NULL DEFAULT '',
    changed REAL NOT NULL,
    data TEXT NOT NULL
);

CREATE INDEX games_of_series ON games (series) WHERE series IS NOT NULL;

CREATE TABLE games_log (
    id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (id, number)
) WITHOUT ROWID;

CREATE TABLE drafts (
    id TEXT PRIMARY KEY,
    learner TEXT NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL
);

CREATE INDEX drafts_of_learner ON drafts (learner);

CREATE TABLE drafts_log (
    id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (id, number)
) WITHOUT ROWID;

CREATE TABLE shared (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (kind, id)
);

CREATE TABLE sittings (
    id TEXT PRIMARY KEY,
    learner TEXT NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL
);

CREATE INDEX sittings_of_learner ON sittings (learner);

CREATE TABLE sittings_log (
    id TEXT NOT NULL REFERENCES sittings ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (id, number)
) WITHOUT ROWID;

-- Its `id` is the learner's.
CREATE TABLE progress_log (
    id TEXT NOT NULL,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (id, number)
) WITHOUT ROWID;

CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    changed REAL NOT NULL,
    data TEXT NOT NULL
);

CREATE TABLE pupils (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    changed REAL NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (class_id, id)
);

CREATE TABLE sendings (
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (class_id, number)
);

-- Here and in `answers`, sending 0 is the time before the teacher's first, and has no row.
CREATE TABLE work (
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
    sending INTEGER NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (pupil, sending)
);

CREATE TABLE answers (
    number INTEGER PRIMARY KEY,
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
    topic TEXT NOT NULL,
    question TEXT NOT NULL,
    sending INTEGER,
    occasion TEXT NOT NULL,
    counts INTEGER NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (pupil, topic, question, sending, occasion)
);

CREATE INDEX answers_that_count ON answers (pupil, topic) WHERE counts;

CREATE TABLE game_owners (
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    PRIMARY KEY (pupil, game)
) WITHOUT ROWID;

CREATE INDEX owners_of_game ON game_owners (game);

CREATE TRIGGER last_owner_deleted AFTER DELETE ON game_owners
WHEN NOT EXISTS (SELECT 1 FROM game_owners WHERE game = old.game) BEGIN
    DELETE FROM games WHERE id = old.game;
END;

CREATE TRIGGER pupil_deleted AFTER DELETE ON pupils BEGIN
    DELETE FROM drafts WHERE learner = old.id;
    DELETE FROM sittings WHERE learner = old.id;
    DELETE FROM progress_log WHERE id = old.id;
END;
