"""deps, why and cycles."""
import json
import shutil
import sqlite3

import pytest
from support import module

EAGER, DEFERRED, TYPING = 10, 20, 25
ALL = "--kinds", "eager,deferred,typing,implied"


def edges(project, *words, **options):
    return [(row["module"], row["target"]) for row in project.rows(*words, **options)]


def graph(project, **imports):
    for name, targets in imports.items():
        project.add(name, imports=[(target, kind, line) for line, (target, kind) in enumerate(targets.items(), 1)])


def test_kinds_and_lines(harbor):
    def of(name):
        return {row["target"]: (row["kind"], row["line"], row["found"]) for row in harbor.rows("deps", name, *ALL)}

    assert of("harbor.schedule").items() >= {
        "os.path": ("eager", 1, True), "os": ("implied", 1, True), "harbor": ("implied", 6, True),
        "harbor.pilots": ("eager", 6, True), "tide_tables": ("eager", 4, False), "builtins": ("implied", None, True),
    }.items()
    assert of("harbor.berths")["harbor.tariffs"] == ("deferred", 27, True)
    assert of("harbor._vessels")["harbor.berths"] == ("typing", 7, True)
    assert ("harbor.schedule", "os") not in edges(harbor, "deps", "harbor.schedule")
    assert "harbor/schedule.py:4  eager, not found" in harbor.run("deps", "harbor.schedule").stdout


@pytest.mark.parametrize("typed", ["harbor/errors.py", "./harbor/errors.py", "harbor\\errors.py", "harbor.errors.*"])
def test_ways_to_name_a_module(harbor, typed):
    assert edges(harbor, "deps", typed, "--reverse") == [("harbor", "harbor.errors"), ("harbor.berths", "harbor.errors")]


def test_what_is_no_module(harbor):
    assert edges(harbor, "deps", "-r", "tide_tables") == [("harbor.schedule", "tide_tables")]
    assert "a class, not a module" in harbor.run("deps", "harbor.Tug", code=1).stderr
    assert "Did you mean harbor.berths?" in harbor.run("deps", "harbor.berhts", code=1).stderr


def test_transitive_and_folded(project):
    graph(project, **{"a.x": {"a.y": EAGER, "b.x": DEFERRED}, "a.y": {"b.y": EAGER}, "b.x": {"c": TYPING}, "b.y": {}, "c": {}})
    assert edges(project, "deps", "a.x", "-t") == [("a.x", "a.y"), ("a.x", "b.x"), ("a.y", "b.y"), ("b.x", "c")]
    assert edges(project, "deps", "c", "-t", "-r") == [("b.x", "c"), ("a.x", "b.x")]
    assert edges(project, "deps", "a.x", "-t", "--in", "c") == [("b.x", "c")]
    row = project.row("deps", "a.*", "--depth", 1)
    assert (row["module"], row["target"], row["kind"], row["count"]) == ("a", "b", "eager", 2)


def test_why_prefers_the_shortest_chain_and_then_the_earliest(project):
    graph(project, a={"b": TYPING, "c": EAGER, "d": EAGER}, b={"z": EAGER}, c={"z": DEFERRED}, d={"z": EAGER, "e": EAGER},
          e={"z": EAGER}, z={})
    assert edges(project, "why", "a", "z") == [("a", "d"), ("d", "z")]
    assert "no chain" in project.run("why", "z", "a", code=1).stderr
    assert "--kinds" in project.run("why", "a", "b", "--kinds", "eager", code=1).stderr


def test_cycles_are_eager_and_own_by_default(harbor):
    [row] = harbor.rows("cycles", code=1)
    assert row["modules"] == ["harbor.pilots", "harbor.schedule"]
    assert [step["line"] for step in row["loop"]] == [1, 6]
    assert ["harbor._vessels", "harbor.berths"] in [row["modules"] for row in harbor.rows("cycles", "--kinds", "eager,typing", code=1)]
    assert harbor.rows("cycles", "harbor.tariffs") == []
    assert harbor.rows("cycles", "--origin", "stdlib", code=1)


def test_cycles_come_largest_first_with_a_shortest_loop(project):
    graph(project, a={"b": EAGER}, b={"a": EAGER}, p={"q": EAGER}, q={"r": EAGER}, r={"s": EAGER}, s={"p": EAGER, "r": EAGER})
    rows = project.rows("cycles", code=1)
    assert [row["modules"] for row in rows] == [["p", "q", "r", "s"], ["a", "b"]]
    assert [step["module"] for step in rows[0]["loop"]] == ["r", "s"]


def test_cycles_says_when_it_goes_by_the_cache(harbor):
    assert harbor.run("cycles", code=1).stderr == ""
    shutil.rmtree(harbor.root / "harbor")
    assert "come from the cache" in harbor.run("cycles", code=1).stderr


def test_the_graph_has_unchecked_files_as_they_are_now(harbor):
    harbor.write({"tests/test_fees.py": "import helper", "tests/helper.py": "class Fee:\n    import harbor.tariffs"})
    chain = harbor.rows("why", "tests/test_fees.py", "harbor.tariffs", "--kinds", "eager")
    assert [(row["path"], row["line"]) for row in chain] == [("tests/test_fees.py", 1), ("tests/helper.py", 2)]
    assert "tests/helper.py" in [row["path"] for row in harbor.rows("deps", "harbor.tariffs", "--reverse")]
    harbor.write({"harbor/pilots.py": "def call():\n    import harbor.schedule"})
    assert harbor.rows("cycles") == []
    assert harbor.run("deps", "harbor.pilots").stdout.endswith("harbor/pilots.py:2  deferred\n")
    harbor.write({"tests/helper.py": "import test_fees"})
    assert {step["path"] for step in harbor.row("cycles", code=1)["loop"]} == {"tests/helper.py", "tests/test_fees.py"}


def test_cycles_between_packages(project):
    graph(project, **{"a.x": {"b.x": EAGER}, "b.y": {"a.y": EAGER}, "a.y": {}, "b.x": {}})
    assert project.rows("cycles") == []
    assert project.row("cycles", "--depth", 1, code=1)["modules"] == ["a", "b"]


def test_a_long_chain_overflows_nothing(project):
    count = 30000
    project.add("m0", imports=[("m1", EAGER, 1)], store="cache.db")
    with sqlite3.connect(project.cache / "3.12/cache.db") as db:
        for i in range(1, count):
            meta = {"id": f"m{i}", "path": "", "dependencies": [f"m{(i + 1) % count}"], "dep_prios": [EAGER], "dep_lines": [1]}
            for part, content in ("data", module(f"m{i}")), ("meta", meta):
                db.execute("INSERT INTO files2 VALUES (?, 0, ?)", (f"m{i}.{part}.json", json.dumps(content)))
    assert len(project.rows("why", "m0", f"m{count - 1}")) == count - 1
    assert len(project.row("cycles", code=1)["loop"]) == count


def test_drawings_tell_the_kinds_apart(project):
    graph(project, a={"b": EAGER, "c": DEFERRED, "d": TYPING}, b={"a": EAGER})
    dot = project.run("deps", "a", "--format", "dot").stdout
    for target, style in ("b", "solid"), ("c", "dashed"), ("d", "dotted"):
        assert f'"a" -> "{target}" [style={style}];' in dot
    mermaid = project.run("deps", "a", "--format", "mermaid").stdout
    assert all(edge in mermaid for edge in ["m0 --> m1", "m0 -.-> m2", "m0 -.-o m3"])
    assert project.run("cycles", "--format", "dot", code=1).stdout.count("penwidth=2") == 2


@pytest.mark.parametrize(
    "words",
    [
        ["why", "harbor.pilot", "harbor.berths"], ["why", "harbor.pilots", "harbor.Tug"], ["cycles", "harbour"],
        ["cycles", "harbor", "harbor.Tug"], ["cycles", "--in", "harbour"], ["cycles", "harbor", "--origin", "stdlib"],
    ],
    ids=" ".join,
)
def test_a_typo_is_no_verdict(harbor, words):
    assert harbor.run(*words, code=2).stdout == ""


def test_mermaid_shows_underscores_as_they_are(project):
    graph(project, **{"app.__main__": {"_a.b_c": EAGER}})
    drawn = project.run("deps", "app.__main__", "--format", "mermaid")
    assert '"app.#95;#95;main#95;#95;"' in drawn.stdout and '"#95;a.b_c"' in drawn.stdout
    assert "Mermaid" not in drawn.stderr


@pytest.mark.parametrize("count, length, is_refused", [(500, 1, False), (501, 1, True), (300, 200, True)])
def test_a_drawing_too_large_for_mermaid_is_pointed_out(project, count, length, is_refused):
    graph(project, a={f"{'m' * length}{i}": EAGER for i in range(count)})
    assert ("--depth" in project.run("deps", "a", "--format", "mermaid").stderr) == is_refused
