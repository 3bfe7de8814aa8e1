"""Damage and excess are named, and never cost the rest of the cache."""
import csv
import io
import json
import os
import resource

import pytest
from support import SANITIZED, alias, alias_type, klass, link, module, var


def problem(project, version="3.12", **options):
    """Build beside one sound module, and return what is said of the one bad record."""
    project.add("sound", version=version, path="/opt/example/sound.py")
    result = project.run("build", code=1, **options)
    [(record, reason)] = project.sql("select record, reason from skipped where is_error")
    assert record in result.stderr and reason in result.stderr
    assert "could not be read" in project.run("resolve", "sound").stderr
    project.run("build", code=1)
    return reason


def cap_memory():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


@pytest.mark.parametrize("cache, suffix", [("mypy-1.19.1", "json"), ("mypy-1.19.1-binary", "ff")])
@pytest.mark.parametrize("part", ["data", "meta"])
def test_a_record_cut_at_any_byte_is_refused(project, cache, suffix, part):
    project.unpack(cache)
    folder = project.cache / "3.11"
    whole = (folder / f"harbor/pilots.{part}.{suffix}").read_bytes()
    for size in range(len(whole)):
        (folder / f"cut{size}.{part}.{suffix}").write_bytes(whole[:size])
        if part == "meta":
            (folder / f"cut{size}.data.{suffix}").write_text(json.dumps(module(f"cut{size}")))
    project.run("build", code=1)
    assert project.sql("select count(*) from skipped where is_error") == [(len(whole),)]
    project.run("resolve", "harbor.pilots.call")


@pytest.mark.parametrize(
    "content",
    [b"\0" * 40, b"{}", b'{".class": "MypyFile"}', b'{".class" "MypyFile"}', b'{".class":}', b"{}{}", b"[1]",
     json.dumps(module("m", {"x": 1})).encode(), json.dumps(module("m")).encode() + b"\0x",
     json.dumps(module("m", {"x": var([1])})).encode()],
)
def test_malformed_json_is_damage(project, content):
    project.put("3.12/m.data.json", content)
    assert "damaged" in problem(project)


def test_a_damaged_store_is_named(project):
    project.put("3.12/cache.3.db", b"no database " * 100)
    assert "damaged" in problem(project)


def test_mypy_1_18s_format_is_named_and_hides_older_data(project):
    project.add("m", {"stale": var()}, version_id="1.18.2", options={"fixed_format_cache": True})
    project.put("3.12/m.data.ff", b"\x00\x02m")
    assert "1.18" in problem(project)
    project.run("resolve", "m.stale", code=1)


def test_an_unknown_binary_version_is_named(project):
    project.unpack("mypy-1.19.1-binary")
    meta = project.cache / "3.11/harbor/errors.meta.ff"
    meta.write_bytes(b"\x00\x63" + meta.read_bytes()[2:])
    assert "version, 99, is unknown" in problem(project, "3.11")
    assert "was skipped" in project.run("resolve", "harbor.errors.__doc__", code=1).stderr


def test_an_unreadable_winner_does_not_give_way_to_an_older_copy(project):
    project.add("m", {"old": var()}, store="cache.db", data_mtime=5)
    project.add("m", data_mtime=9)
    project.put("3.12/m.data.json", b"{")
    problem(project)
    project.run("resolve", "m.old", code=1)
    project.add("m", {"new": var()}, data_mtime=9)
    assert project.run("resolve", "m.new").stderr == ""


def nested(depth):
    record = json.dumps(module("m", {"x": var("TYPE")}))
    opening = '{".class": "Instance", "type_ref": "builtins.list", "args": ['
    return record.replace('"TYPE"', opening * depth + '"builtins.int"' + "]}" * depth).encode()


def test_deep_types_are_read(project):
    project.put("3.12/m.data.json", nested(1900))
    assert project.sql("select type from symbols") == [("list[" * 1900 + "int" + "]" * 1900,)]
    for command in "api", "coverage":
        project.run(command, "m")
    assert project.run("diff", ".", ".", "m").stdout == ""


@pytest.mark.parametrize(
    "name, content",
    [
        ("m.data.json", nested(5000)),
        ("m.data.json", b'{"a":' + b"[" * 3_000_000),
        ("m.data.ff", b"\x32\x04\x16m\x1e\x16\x16x\x3d" + b"\x14\x16" * 100_000),
    ],
    ids=["json-types", "json-arrays", "binary"],
)
def test_nesting_past_the_limit_is_refused(project, name, content):
    project.put(f"3.12/{name}", content)
    assert "limit of 4000 levels" in problem(project, preexec_fn=cap_memory)


def test_size_past_the_limit_is_refused(project):
    project.put("3.12/m.data.json", b"{")
    os.truncate(project.cache / "3.12/m.data.json", 3 << 30)
    assert "limit of 128 MiB" in problem(project, preexec_fn=cap_memory)


@pytest.mark.skipif(SANITIZED, reason="needs hundreds of megabytes even without a sanitizer's overhead")
@pytest.mark.parametrize("item, count, words", [("1", 17_000_000, "JSON values"), ('"a"', 3_000_000, "of memory")])
def test_too_many_values_are_refused(project, item, count, words):
    record = json.dumps(module("m", {"x": var({".class": "UnionType", "items": "ITEMS"})}))
    project.put("3.12/m.data.json", record.replace('"ITEMS"', f"[{','.join([item] * count)}]").encode())
    assert words in problem(project, preexec_fn=cap_memory)


@pytest.mark.parametrize("name", ["m.data.json", "cache.db"])
def test_a_fifo_is_not_waited_for(project, name):
    (project.cache / "3.12").mkdir(parents=True)
    os.mkfifo(project.cache / "3.12" / name)
    assert "not a regular file" in problem(project)


def test_link_loops_end(project):
    (project.cache / "3.12").mkdir(parents=True)
    (project.cache / "3.12/again").symlink_to(".")
    (project.cache / "3.12/m.data.json").symlink_to("m.data.json")
    assert "symbolic links" in problem(project)
    assert project.sql("select name from modules") == [("sound",)]


def test_cyclic_links_aliases_and_classes_end(project):
    project.add("m", {
        "a": link("m.b"), "b": link("m.a"), "c": link("m.c.d"),
        "A": alias(alias_type("m.B")), "B": alias(alias_type("m.A")),
        "K": klass("m.K", "m.L", "m.K"), "L": klass("m.L", "m.K"),
    })
    for name in "m.a", "m.c", "m.A":
        assert project.row("resolve", name, code=1)["status"] == "dangling"
    assert project.sql("select distinct target_kind from cross_refs") == [(None,)]
    assert [row["fullname"] for row in project.rows("hierarchy", "m.K")] == ["m.L", "m.L"]
    for words in ["hierarchy", "m.K"], ["refs", "m.K"], ["show", "m"], ["api", "m"], ["coverage", "m"]:
        project.run(*words)
    assert project.run("diff", ".", ".", "m").stdout == ""


HOSTILE = "=x\x1b[2J\x07\x00\ud800\u202e\x9b\"',\n`<b>"


@pytest.fixture
def hostile(project):
    names = {HOSTILE: var(HOSTILE, final_value=HOSTILE), "L": link(HOSTILE)}
    project.add("m", names, imports=[(HOSTILE, 10, 1)], path=HOSTILE)
    return project


@pytest.mark.parametrize(
    "words",
    [["show", "m"], ["search", "x"], ["deps", "m"], ["api", "m"], ["status"], ["resolve", "m", "m.L"],
     ["sql", "select * from symbols"]],
    ids=lambda words: words[0],
)
@pytest.mark.parametrize("form", [[], ["--json"]], ids=["text", "json"])
def test_cache_text_stays_text(hostile, words, form):
    result = hostile.run(*words, *form, code=None)
    assert result.returncode in (0, 1) and "=x" in result.stdout
    assert all(c == "\n" or c.isprintable() for c in result.stdout + result.stderr)
    for line in result.stdout.splitlines() if form else []:
        json.dumps(json.loads(line), ensure_ascii=False).encode()


def test_no_csv_cell_is_a_formula(hostile):
    query = "select name, '+1' as '@h', '-x', ' =1', char(9) || '=1', -1, null from symbols"
    header, row = csv.reader(io.StringIO(hostile.run("sql", "--csv", query).stdout))
    assert header[1] == "'@h"
    assert row == ["'=x\\x1b[2J\\x07\\x00\\ud800\\u202e\\x9b\"',\n`<b>", "'+1", "'-x", "' =1", "'\\t=1", "-1", ""]


def test_graph_labels_stay_text(hostile):
    dot = hostile.run("deps", "m", "--format", "dot").stdout
    mermaid = hostile.run("deps", "m", "--format", "mermaid").stdout
    assert '\\"&#39;&#44;\\\\n&#96;&#60;b&#62;"' in dot
    assert "#34;#39;#44;#92;n#96;#60;b#62;" in mermaid
