"""mcidx.ini, as people save it."""
import pytest

FILES = ["app.py", "docs/conf.py", "générés/a b.py", "tools/x.py"]


@pytest.fixture
def configured(project):
    project.add("app", source="")
    project.write(dict.fromkeys(FILES, ""))
    return project


@pytest.mark.parametrize("text", [
    "[mcidx]\nexclude = docs/conf.py, générés\n",
    "\ufeff[mcidx]\r\nexclude =\r\n    ./docs/  # built\r\n\r\n    ; and\r\n    générés/,\r\n",
    "[MCIDX]\nExclude: docs\\conf.py\n[mcidx]\nexclude = /générés",
    '[mcidx]\nexclude = ["docs", "générés/*.py"]\n',
    "[mcidx]\nexclude = " + "nowhere, " * 5000 + "docs, générés\n",
], ids=["plain", "windows", "repeated", "brackets", "long"])
def test_ways_to_write_a_list(configured, text):
    assert len(configured.sql("select path from files")) == len(FILES)
    (configured.root / "mcidx.ini").write_bytes(text.encode())
    assert configured.sql("select path from files order by path") == [("app.py",), ("tools/x.py",)]


@pytest.mark.parametrize("content, words", [
    (b"[mcidx]\n\nexlude = docs\n", "mcidx.ini:3: unknown key 'exlude'. Did you mean exclude?"),
    (b"# settings\n[unsued]\n", "mcidx.ini:2: unknown section 'unsued'. Did you mean unused?"),
    (b"exclude = docs\n", "mcidx.ini:1: expected a [section] first"),
    (b"[mcidx]\nexclude = " + b"a" * 900 + b"\ndocs\n", "mcidx.ini:3: expected"),
    (b"[rule]\n", "mcidx.ini:1: name the rule"),
    (b"[rule a]\n[rule a]\n", "mcidx.ini:2: the rule 'a' is on line 1"),
    ("[mcidx]\n".encode("utf-16"), "Save it as UTF-8"),
], ids=range(7))
def test_a_mistake_is_named_with_its_line(configured, content, words):
    (configured.root / "mcidx.ini").write_bytes(content)
    assert words in configured.run("resolve", "app", code=2).stderr
