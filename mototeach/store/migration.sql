-- From version 1, whose two tables have been renamed `old_games` and `old_entries`.
-- It kept everything as a record, under an id such as "draft-<id>" or "pupil-<class>-<id>".
-- A damaged record has no `setup` here. It keeps its row, and so all that belongs to it.

CREATE TABLE old_records AS SELECT
    rowid AS number, id, head, played, is_over,
    substr(id, 1, instr(id, '-') - 1) AS prefix,
    substr(id, instr(id, '-') + 1) AS name,
    CASE WHEN json_valid(head) THEN json_extract(head, '$.game') END AS kind,
    CASE WHEN NOT json_valid(head) THEN NULL
        WHEN json_type(head, '$.setup') = 'object' THEN json_extract(head, '$.setup') END AS setup
FROM old_games;

-- Classes. Their `data` is brought up to date afterwards, in migration.py.

INSERT INTO classes
SELECT name, played, coalesce(setup, '') FROM old_records WHERE prefix = 'class';

INSERT INTO pupils
SELECT substr(name, 34), substr(name, 1, 32), played, coalesce(setup, '') FROM old_records
WHERE prefix = 'pupil' AND substr(name, 1, 32) IN (SELECT id FROM classes);

CREATE TABLE old_owners AS
SELECT record.value AS record, pupils.id AS pupil
FROM pupils, json_each(nullif(data, ''), '$.records') AS record;

-- Lessons and games. A named game's id was "named-<series>-<number>".

INSERT INTO sittings
SELECT old_records.id, coalesce(max(pupil), ''), played, coalesce(setup, '')
FROM old_records LEFT JOIN old_owners ON record = old_records.id
WHERE prefix = '' AND kind = 'lesson' GROUP BY old_records.id;

INSERT INTO sittings_log SELECT * FROM old_entries WHERE game IN (SELECT id FROM sittings);

INSERT INTO games (id, series, is_practice, is_over, changed, data)
SELECT
    id, CASE prefix WHEN 'named' THEN substr(name, 1, 32) END,
    json_type(setup, '$.midway') IS NOT NULL, is_over, played,
    CASE WHEN json_valid(head) THEN json_remove(head, '$.format', '$.version') ELSE head END
FROM old_records WHERE prefix IN ('', 'named') AND id NOT IN (SELECT id FROM sittings)
ORDER BY CASE prefix WHEN 'named' THEN CAST(substr(name, 34) AS INTEGER) END, number;

INSERT INTO games_log SELECT * FROM old_entries WHERE game IN (SELECT id FROM games);

INSERT OR IGNORE INTO game_owners
SELECT pupil, record FROM old_owners WHERE record IN (SELECT id FROM games);

-- Tracks and decks.

INSERT INTO drafts
SELECT name, coalesce(json_extract(setup, '$.maker'), ''), played, json_object('kind', kind)
FROM old_records WHERE prefix = 'draft' ORDER BY number;

INSERT INTO drafts_log
SELECT name, old_entries.number, entry FROM old_records JOIN old_entries ON game = id
WHERE prefix = 'draft';

INSERT OR IGNORE INTO shared
SELECT prefix, name, played, json_remove(entry, '$.do')
FROM old_records JOIN old_entries ON game = id
WHERE prefix IN ('track', 'deck') AND json_valid(entry);

-- Progress, which held the pupils' answers too. A lesson's guess got there only as a vote.

INSERT INTO progress_log
SELECT name, old_entries.number, entry FROM old_records JOIN old_entries ON game = id
WHERE prefix = 'learner';

-- They get version 2's form here, and migration_3.sql takes them on.

CREATE TABLE old_answers (
    number INTEGER PRIMARY KEY, pupil, topic NOT NULL, question NOT NULL, sending, occasion, counts, data
);

WITH sound AS (
    SELECT id, number, CASE WHEN json_valid(entry) THEN entry END AS entry
    FROM progress_log WHERE id IN (SELECT id FROM pupils)
), asked AS (
    SELECT
        id, number, entry, 'puzzle' AS occasion,
        json_extract(entry, '$.kind') AS topic,
        json_extract(entry, '$.hardness') || ' ' || json_extract(entry, '$.seed') AS question
    FROM sound WHERE json_extract(entry, '$.do') = 'puzzle'
    UNION ALL SELECT
        id, number, entry,
        CASE json_extract(entry, '$.part') WHEN 'guess' THEN 'vote' ELSE 'exit' END,
        'lesson ' || json_extract(entry, '$.lesson'),
        json_extract(entry, '$.part')
    FROM sound WHERE json_extract(entry, '$.do') = 'exit'
)
INSERT OR IGNORE INTO old_answers (pupil, topic, question, occasion, counts, data)
SELECT
    id, topic, question, occasion,
    number = min(number) OVER (PARTITION BY id, topic, question),
    json_object('answer', json(entry), 'occasion', occasion)
FROM asked ORDER BY id, number;

DROP TABLE old_owners;

DROP TABLE old_records;

DROP TABLE old_entries;

DROP TABLE old_games;
