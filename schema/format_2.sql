-- name: copies_of_tables
-- For each table that an older index, attached as `old`, shares with a new one: a statement
-- that copies the columns which both have. Only names of the new schema go into it.
SELECT printf('INSERT OR IGNORE INTO main."%w" (%s) SELECT %s FROM old."%w"',
    name, columns, columns, name)
FROM (
    SELECT t.name, group_concat(printf('"%w"', c.name)) AS columns
    FROM main.sqlite_master t, pragma_table_info(t.name, 'main') c
    WHERE t.type = 'table' AND t.name NOT IN ('reference', 'occurrence')
        AND c.name IN (SELECT name FROM pragma_table_info(t.name, 'old'))
    GROUP BY t.name)

-- name: has_keyed_occurrences
-- As format 2 has them, and format 3 up to release 0.3.1.
SELECT 1 FROM sqlite_master WHERE name = 'occurrence' AND instr(sql, 'reference_id')

-- name: migrate_keyed_occurrences
-- It takes the number that constructions had.
INSERT INTO occurrence (user_and_line, column_and_use)
SELECT user_id << ${OCCURRENCE_LINE_BITS} | line,
    (column_offset << ${OCCURRENCE_ROLE_BITS} | iif(role = ?, ${USE_CONSTRUCTION}, role))
        << ${OCCURRENCE_FLAG_BITS} | flags | is_first * ${OCCURRENCE_IS_FIRST}
FROM old.occurrence ORDER BY reference_id, line, column_offset, role;

INSERT INTO reference
SELECT r.id, r.module_id, r.name_id, r.target_id, r.receiver_id, last_id - count + 1, last_id
FROM (
    SELECT reference_id, count(*) AS count, sum(count(*)) OVER (ORDER BY reference_id) AS last_id
    FROM old.occurrence GROUP BY reference_id)
CROSS JOIN old.reference r ON r.id = reference_id;

-- name: read_build_of_format_2
SELECT mcidx_version, cache, only_version, source_base, project_root, is_named, 0, 0 FROM build

-- name: migrate_format_2
-- Its words have no lines, and are not veiled. Classes and modules were among the prefixes, with a
-- dot after them, and among the words, with .__dict__ or .__subclasses__.
INSERT INTO file_mention (module_id, kind, items)
SELECT module_id, ${MENTION_WORD}, words FROM old.string_words
UNION ALL SELECT module_id, ${MENTION_SUFFIX}, suffixes FROM old.string_words
UNION ALL SELECT module_id, ${MENTION_MODULE}, modules FROM old.string_words
UNION ALL SELECT module_id, ${MENTION_DISGUISED}, disguised FROM old.string_words
UNION ALL SELECT module_id, ${MENTION_ASSUMED}, assumed FROM old.string_words;

INSERT INTO file_mention (module_id, kind, items)
WITH RECURSIVE piece (module_id, is_word, text, rest) AS (
    SELECT module_id, 0, '', prefixes || ' ' FROM old.string_words
    UNION ALL SELECT module_id, 1, '', words || ' ' FROM old.string_words
    WHERE instr(words, '__dict__') OR instr(words, '__subclasses__')
    UNION ALL SELECT module_id, is_word, substr(rest, 1, instr(rest, ' ') - 1),
        substr(rest, instr(rest, ' ') + 1)
    FROM piece WHERE rest <> '')
SELECT module_id, CASE
        WHEN NOT is_word THEN iif(text GLOB '*.', ${MENTION_OPENED}, ${MENTION_PREFIX})
        WHEN text GLOB '*__dict__' THEN ${MENTION_DUMPED} ELSE ${MENTION_COLLECTED}
    END AS kind,
    group_concat(CASE
        WHEN NOT is_word THEN rtrim(text, '.')
        WHEN text GLOB '__*' THEN '*'
        ELSE replace(replace(text, '.__dict__', ''), '.__subclasses__', '')
    END, ' ')
FROM piece WHERE NOT is_word OR text GLOB '*__dict__' OR text GLOB '*__subclasses__'
GROUP BY module_id, kind;

-- List 6 had the path for each import of an excluded file.
UPDATE outside SET path = (SELECT text FROM old.outside o WHERE list = 6 AND o.position = outside.position)
WHERE list = ${OUTSIDE_IMPORTS};
DELETE FROM outside WHERE list = 6;

INSERT INTO user (id, module_id)
SELECT DISTINCT o.user_id, r.module_id FROM old.occurrence o JOIN reference r ON r.id = o.reference_id;

INSERT INTO ambiguity SELECT * FROM old.rivalry;
INSERT INTO resolved_link SELECT * FROM old.detour;
