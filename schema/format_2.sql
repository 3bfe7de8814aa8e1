-- name: format_2_copies
-- For each table that an index of format 2, attached as `old`, shares with a new one: a statement
-- that copies the columns which both have. Only names of the new schema go into it.
SELECT printf('INSERT OR IGNORE INTO main."%w" (%s) SELECT %s FROM old."%w"',
    name, columns, columns, name)
FROM (
    SELECT t.name, group_concat(printf('"%w"', c.name)) AS columns
    FROM main.sqlite_master t, pragma_table_info(t.name, 'main') c
    WHERE t.type = 'table' AND c.name IN (SELECT name FROM pragma_table_info(t.name, 'old'))
    GROUP BY t.name)
