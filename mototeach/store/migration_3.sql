-- From version 2, whose table of answers has been renamed `old_answers`.
-- A question's name now tells it from all others without its topic, since a set's skill can change.

WITH sound AS (SELECT *, CASE WHEN json_valid(data) THEN data END AS mark FROM old_answers)
INSERT INTO answers SELECT
    number, pupil, topic,
    CASE WHEN topic GLOB 'set *' THEN question ELSE topic || ' ' || question END,
    sending, occasion, 0,
    coalesce(
        json_extract(mark, '$.answer.hardness') + (json_extract(mark, '$.answer.do') = 'puzzle'), 0
    ),
    json_extract(mark, '$.answer.right') IS 1,
    counts, data
FROM sound;

DROP TABLE old_answers;
