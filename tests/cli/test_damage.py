"""A damaged index gives the right answer or none, and the default one is built again."""
import contextlib
import lzma
import mmap
import random
import shutil
import sqlite3

import pytest
from support import ROOT, age, connect, dump

PAGE = 32768
QUERIES = [["show", "harbor.Berth"], ["refs", "harbor.HarborError"], ["search", "berth"], ["api", "harbor"],
           ["sql", "select count(*), max(type) from symbols"]]
VERDICTS = [["cycles"], ["why", "harbor", "abc"], ["coverage", "harbor", "--fail-under", "1"]]


def spoil(path, places, size=512, filler=b"\0"):
    path.chmod(0o644)
    with path.open("r+b") as file:
        for place in places:
            file.seek(place)
            file.write(filler * size)


def test_a_query_on_a_damaged_snapshot_is_right_or_fails(harbor):
    harbor.run("build", "--db", "good.db")
    expected = [harbor.run(*words, "--db", "good.db").stdout for words in QUERIES]
    dice = random.Random(0)
    codes = set()
    for size, filler in [(512, b"\0"), (4096, b"\0"), (1, b"\x07"), (64, b"\xff")] * 4:
        bad = shutil.copyfile(harbor.root / "good.db", harbor.root / "bad.db")
        spoil(bad, dice.sample(range(PAGE, bad.stat().st_size - size), 4), size, filler)
        for words, answer in zip(QUERIES, expected):
            result = harbor.run(*words, "--db", bad, code=None)
            codes.add(result.returncode)
            assert (result.returncode, result.stdout) == (0, answer) or "bad.db is damaged" in result.stderr
    assert codes == {0, 2}


def test_no_verdict_is_passed_on_a_damaged_snapshot(harbor):
    for name in "good.db", "bad.db":
        harbor.run("build", "--db", name)
    bad = harbor.root / "bad.db"
    spoil(bad, [bad.stat().st_size - 100], 1, b"\xa5")
    diffs = [["diff", "good.db", "bad.db", "harbor"], ["diff", "bad.db", "good.db", "harbor"]]
    for words in [[*words, "--db", "bad.db"] for words in VERDICTS] + diffs:
        result = harbor.run(*words, code=2)
        assert "bad.db is damaged" in result.stderr and not result.stdout
    assert "was damaged" in harbor.run("build", "--db", "bad.db").stderr
    assert dump(bad) == dump(harbor.root / "good.db")


@pytest.mark.parametrize("place", [0, 100, 4096, PAGE, 20 * PAGE + 7000])
@pytest.mark.parametrize("words", [["build"], ["show", "harbor.Berth"]], ids=lambda words: words[0])
def test_a_damaged_default_index_is_built_again(harbor, place, words):
    harbor.run("build")
    expected = dump(harbor.index)
    spoil(harbor.index, [place], 4096)
    harbor.run(*words)
    assert dump(harbor.index) == expected


def test_a_damaged_index_without_a_cache_does_not_answer(harbor):
    harbor.run("build")
    shutil.rmtree(harbor.cache)
    spoil(harbor.index, [20 * PAGE])
    assert "damaged" in harbor.run("cycles", code=2).stderr


@pytest.mark.parametrize("sample", ["format-2", "format-3-keyed"])
def test_a_snapshot_is_checked_before_it_is_migrated(project, sample):
    stored = lzma.decompress((ROOT / f"tests/cli/{sample}.db.xz").read_bytes())
    (project.root / "bad.db").write_bytes(stored.replace(b"BerthTaken", b"BerthToken"))
    assert "bad.db is damaged" in project.run("show", "harbor", "--db", "bad.db", code=2).stderr


def test_a_damaged_snapshot_of_format_1_is_refused(project):
    bad = project.root / "bad.db"
    bad.write_bytes(lzma.decompress((ROOT / "tests/cli/format-1.db.xz").read_bytes()))
    spoil(bad, range(5 * PAGE, bad.stat().st_size - PAGE, 7 * PAGE), 4096)
    assert "bad.db is damaged" in project.run("show", "harbor", "--db", bad, code=2).stderr


@pytest.mark.parametrize("change", ["VACUUM", "CREATE TABLE notes AS SELECT name FROM modules"])
def test_a_snapshot_that_its_user_changed_is_not_damaged(harbor, change):
    harbor.run("build", "--db", "mine.db")
    expected = harbor.run("api", "harbor", "--db", "mine.db").stdout
    (harbor.root / "mine.db").chmod(0o644)
    with contextlib.closing(sqlite3.connect(harbor.root / "mine.db", isolation_level=None)) as db:
        db.execute(change)
    assert harbor.run("api", "harbor", "--db", "mine.db").stdout == expected
    assert harbor.run("build", "--db", "mine.db").stderr == ""


def test_damage_that_leaves_no_trace_in_the_files_times_is_met_and_repaired(harbor):
    harbor.run("build")
    expected = dump(harbor.index)
    with connect(harbor.index) as db:
        [(root,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'binding'")
    place = root * PAGE - 20
    harbor.index.chmod(0o644)
    # Only the first write to a mapped page moves the file's times.
    with harbor.index.open("r+b") as file, mmap.mmap(file.fileno(), 0) as mapped:
        mapped[place] = mapped[place]
        age(harbor.root)
        harbor.run("build")
        mapped[place] ^= 0xFF
    result = harbor.run("show", "harbor.Berth")
    assert "has been built again" in result.stderr and result.stdout == harbor.run("show", "harbor.Berth").stdout
    assert dump(harbor.index) == expected
