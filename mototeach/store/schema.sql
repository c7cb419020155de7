-- Version 3 of the store. An empty line ends a statement. A migration runs it too, for what is new.
-- Keys and owners are columns, and `data` is the rest of a thing, as JSON.
-- A `learner` is a pupil or a browser. Only a pupil has a row, so `pupil_deleted` cascades for it.

CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    series TEXT,
    is_practice INTEGER NOT NULL,
    is_over INTEGER NOT NULL,
    bookmark TEXT NOT NULL DEFAULT '',
    changed REAL NOT NULL,
    data TEXT NOT NULL
);

CREATE INDEX IF NOT EXISTS games_of_series ON games (series) WHERE series IS NOT NULL;

CREATE TABLE IF NOT EXISTS games_log (
    id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (id, number)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS drafts (
    id TEXT PRIMARY KEY,
    learner TEXT NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL
);

CREATE INDEX IF NOT EXISTS drafts_of_learner ON drafts (learner);

CREATE TABLE IF NOT EXISTS drafts_log (
    id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (id, number)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS shared (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (kind, id)
);

-- Who had a shared text in a draft that is now deleted. `clearing.py` erases a pupil's by it.
CREATE TABLE IF NOT EXISTS shared_makers (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    learner TEXT NOT NULL,
    PRIMARY KEY (kind, id, learner),
    FOREIGN KEY (kind, id) REFERENCES shared ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS sittings (
    id TEXT PRIMARY KEY,
    learner TEXT NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL
);

CREATE INDEX IF NOT EXISTS sittings_of_learner ON sittings (learner);

CREATE TABLE IF NOT EXISTS sittings_log (
    id TEXT NOT NULL REFERENCES sittings ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (id, number)
) WITHOUT ROWID;

-- Its `id` is the learner's.
CREATE TABLE IF NOT EXISTS progress_log (
    id TEXT NOT NULL,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (id, number)
) WITHOUT ROWID;

-- The taps on each logic puzzle that a learner has begun.
CREATE TABLE IF NOT EXISTS boards (
    learner TEXT NOT NULL,
    name TEXT NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (learner, name)
);

CREATE TABLE IF NOT EXISTS classes (
    id TEXT PRIMARY KEY,
    changed REAL NOT NULL,
    data TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS pupils (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    changed REAL NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (class_id, id)
);

CREATE TABLE IF NOT EXISTS sendings (
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (class_id, number)
);

-- Here and in `answers`, sending 0 is the time before the teacher's first, and has no row.
CREATE TABLE IF NOT EXISTS work (
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
    sending INTEGER NOT NULL,
    changed REAL NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (pupil, sending)
);

-- `round` tells the votes of one sending apart. `level` is the one that a puzzle is meant for.
CREATE TABLE IF NOT EXISTS answers (
    number INTEGER PRIMARY KEY,
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
    topic TEXT NOT NULL,
    question TEXT NOT NULL,
    sending INTEGER,
    occasion TEXT NOT NULL,
    round INTEGER NOT NULL,
    level INTEGER NOT NULL,
    is_right INTEGER NOT NULL,
    counts INTEGER NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (pupil, question, sending, occasion, round, topic)
);

CREATE INDEX IF NOT EXISTS answers_that_count ON answers (pupil, topic, level, is_right, counts)
WHERE counts;

CREATE TABLE IF NOT EXISTS game_owners (
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    PRIMARY KEY (pupil, game)
) WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS owners_of_game ON game_owners (game);

CREATE TRIGGER IF NOT EXISTS last_owner_deleted AFTER DELETE ON game_owners
WHEN NOT EXISTS (SELECT 1 FROM game_owners WHERE game = old.game) BEGIN
    DELETE FROM games WHERE id = old.game;
END;

CREATE TRIGGER IF NOT EXISTS pupil_deleted AFTER DELETE ON pupils BEGIN
    DELETE FROM drafts WHERE learner = old.id;
    DELETE FROM sittings WHERE learner = old.id;
    DELETE FROM boards WHERE learner = old.id;
    DELETE FROM progress_log WHERE id = old.id;
END;
