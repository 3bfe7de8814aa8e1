"""The sql and schema commands, and the plans of the queries that people write."""
import itertools
import re
import signal
import subprocess

import pytest
from support import connect, fingerprint

ENDLESS = "with recursive n(i) as (select 1 union all select i + 1 from n) select i from n"


def test_the_three_forms(harbor):
    query = "select 'høyde' a, 1 n, null z, 0.1 + 0.2 r union all select '港', 1000, x'ff', 2.0"
    assert harbor.run("sql", query).stdout.splitlines() == [
        "a      n     z   r",
        "-----  ----  --  -------------------",
        "høyde     1      0.30000000000000004",
        "港     1000  ff                  2.0",
    ]
    assert harbor.run("sql", "--csv", query).stdout == "a,n,z,r\nhøyde,1,,0.30000000000000004\n港,1000,ff,2.0\n"
    assert harbor.rows("sql", query)[0] == {"a": "høyde", "n": 1, "z": None, "r": 0.1 + 0.2}
    assert harbor.row("sql", "select 1 a, 1e999 a, cast(x'ff' as text) b") == {"a": 1, "a:2": float("inf"), "b": "\ufffd"}


def test_a_query_as_people_save_it(harbor):
    assert harbor.rows("sql", "-", input="\ufeff-- a comment\r\nselect 1 a;\r\nselect 2 a;\r\n") == [{"a": 1}, {"a": 2}]
    assert harbor.row("sql", "-- a = comment\nselect 1 a") == {"a": 1}
    assert "UTF-16" in harbor.run("sql", "-", input="s\0e\0l\0", code=2).stderr
    assert "no-break space" in harbor.run("sql", "select\u00a01", code=2).stderr
    assert "empty" in harbor.run("sql", "/* nothing */", code=2).stderr


def test_an_error_shows_where_it_is(harbor):
    assert harbor.run("sql", "select 1;\nselect 'é', nmae from symbols", code=2).stderr.splitlines() == [
        "mcidx: no such column: nmae. Did you mean name?",
        "   2 | select 'é', nmae from symbols",
        "                   ^",
    ]
    for before, rest in [
        ("select name from symbols where 1 ", "from 2"), ("select name, 'nam', ", "nam from symbols"),
        ("select 1, ", "'open"), ("select 1, ", "lenght('x')"), ("select (1", ""),
    ]:
        assert harbor.run("sql", before + rest, code=2).stderr.splitlines()[-1] == " " * len(f"   1 | {before}") + "^"
    assert "Did you mean symbols?" in harbor.run("sql", "select * from symbol", code=2).stderr
    assert "single quotes" in harbor.run("sql", 'select * from modules where name = "os"', code=2).stderr


@pytest.mark.parametrize(
    "query",
    ["delete from binding", "delete from symbols", "create temp table t (x)", "attach 'new.db' as n",
     "vacuum into 'new.db'", "vacuum", "pragma user_version = 5", "pragma temp_store = file",
     "pragma journal_mode = wal", "select 1; drop view symbols"],
)
def test_sql_cannot_write(harbor, query):
    harbor.run("build", "--db", "s.db")
    before = fingerprint(harbor.root)
    assert "only reads" in harbor.run("sql", "--db", "s.db", query, code=2).stderr
    assert fingerprint(harbor.root) == before


def test_table_functions_work(harbor):
    assert harbor.sql("select count(*) from json_each('[1, 2]'), pragma_table_info('mro')") == [(12,)]


@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"]])
def test_rows_stream_and_a_closed_pipe_ends_quietly(harbor, form):
    with harbor.start("sql", ENDLESS, *form, restore_signals=False) as run:
        assert "i" in run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == ("", -signal.SIGPIPE)


def test_a_failed_write_is_a_failure(harbor):
    with open("/dev/full", "w") as full:
        assert "cannot write the output" in harbor.run("sql", ENDLESS, stdout=full, code=2).stderr


def columns_of(project):
    project.run("build")
    with connect(project.index) as db:
        views = db.execute("SELECT name FROM sqlite_master WHERE type = 'view' AND name NOT GLOB '_*'").fetchall()
        return {view: [row[1] for row in db.execute(f"PRAGMA table_info({view})")] for (view,) in views}


def test_schema_explains_every_column(harbor):
    rows = harbor.rows("schema")
    assert all(row["description"] for row in rows)
    assert [(row["view"], row["column"]) for row in rows] == [
        (view, column) for view, columns in columns_of(harbor).items() for column in columns
    ]


def test_the_stock_shell_reads_every_view(harbor):
    script = "".join(f"select * from {view};" for view in columns_of(harbor))
    result = subprocess.run(["sqlite3", harbor.index, script], capture_output=True, text=True, check=True)
    assert "harbor._vessels.Tug.tow" in result.stdout


def scans(db, query):
    """The loops of a plan that visit a whole table, or build an index as the query runs."""
    steps = [row[3] for row in db.execute(f"EXPLAIN QUERY PLAN {query}")]
    return [step for step in steps if re.match(r"SCAN (?!c$|chain|CONSTANT|\(subquery|any_types)|.*AUTOMATIC", step)], steps


def test_the_names_on_a_line_are_found_by_an_index(harbor):
    harbor.run("build")
    with connect(harbor.index) as db:
        found, steps = scans(db, "SELECT * FROM occurrences WHERE path = 'harbor/berths.py' AND line = 5")
    assert not found, steps


def test_look_ups_use_an_index(harbor):
    views = columns_of(harbor)
    del views["skipped"]  # a handful of rows
    with connect(harbor.index) as db:
        for view, columns in views.items():
            for column in {"fullname", "name", "module", "target", "ancestor", "base", "user"} & set(columns):
                for version in "", "AND python_version = '3.11'":
                    query = f"SELECT * FROM {view} WHERE {column} = 'x' {version}"
                    assert scans(db, query)[0] == [], query


def test_joins_are_never_quadratic(harbor):
    views = columns_of(harbor)
    keyed = [view for view, columns in views.items() if "qualname" in columns and view != "any_types"]
    with connect(harbor.index) as db:
        for a, b in itertools.product(keyed, keyed):
            joins = {"a.fullname = b.fullname": "binding_by_fullname",
                     "a.module = b.module AND a.qualname = b.qualname": "(module_id=? AND <expr>=?)"}
            if "target" in views[a]:
                joins["a.target = b.fullname"] = "binding_by_fullname|term_by_text"
            for condition, keys in joins.items():
                query = f"SELECT a.module, b.module FROM {a} a JOIN {b} b ON {condition}"
                whole, steps = scans(db, query)
                assert len(whole) <= 1, query
                assert any(key in step for key in keys.split("|") for step in steps if "SEARCH" in step), query


def test_a_left_join_works_out_no_signature_that_it_does_not_use(harbor):
    harbor.run("build")
    query = "SELECT b.{} FROM cross_refs a LEFT JOIN symbols b ON a.target = b.fullname"
    with connect(harbor.index) as db:
        reads_parameters = {
            column: any(step.startswith("SEARCH p ") for step in scans(db, query.format(column))[1])
            for column in ("kind", "type")
        }
    assert reads_parameters == {"kind": False, "type": True}


def quoted(text):
    return "'" + text.replace("'", "''") + "'"


def test_regexp_agrees_with_python(harbor):
    patterns = [
        "", "^get_", r"_v\d+$", r"^\w+$", r"\W", r"\bid\b", r"\Bd", r"a\.b", r"^[\w.]+\Z", r"[^\d\s]{5}", r"[\]\-^]",
        "[]a]", "[a-]", "(?i)^HØY", "^h.yde$", "^(?:get|set)_.*?v", "^.{,3}$", r"\s", "x{", r"\\", "(^|_)v", "a.c",
        "[à-ÿ]", "a(?=l)", r"(\w)\1", r"(?<!_)v", r"\u00f8", "(?P<x>a).*?(?P=x)",
    ]
    subjects = ["get_v12", "høyde", "a.b", "user id", "valid", "-", "]", "x{", "\\", "a\nc", "12 34"]
    query = " union all ".join(f"select {quoted(text)} regexp {quoted(each)}" for each in patterns for text in subjects)
    assert harbor.sql(query) == [(bool(re.search(each, text)),) for each in patterns for text in subjects]
    assert harbor.sql("select null regexp 'a'") == [(None,)]


@pytest.mark.parametrize(
    "pattern, words",
    [
        ("(a", "missing closing"), ("a)", "unmatched"), ("[a", "missing terminating"), ("*a", "quantifier"),
        ("[z-a]", "range"), ("(" * 5000, "too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_regexp_refuses_what_it_cannot_match(harbor, pattern, words):
    assert words in harbor.run("sql", f"select 'a' regexp {quoted(pattern)}", code=2).stderr
