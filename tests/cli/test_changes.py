"""What a branch changed, and which uses no longer fit."""
import pytest

LIB = "def send(to, body, urgent=False): ...\nclass Base:\n    def run(self, job): ...\nLIMIT = 1\n"
APP = """
    import lib
    lib.send(1, 2)  # plain
    lib.send(1, body=2, urgent=True)  # named
    lib.send(*lib.LIMIT)  # spread limit
    class Mine(lib.Base):
        def run(self, job): ...  # override
"""


@pytest.fixture
def repository(bare):
    bare.commit({"lib.py": LIB, "app.py": APP})
    return bare


def broken(rows, certain):
    return {(place["path"], place["line"]) for row in rows for place in row["broken"] if place["certain"] == certain}


@pytest.mark.parametrize("old, new, change, marks", [
    ("body, urgent=False", "body, urgent", "signature", ["plain"]),
    ("body, urgent=False", "text, urgent=False", "signature", ["named"]),
    ("to, body, urgent", "to, *, body, urgent", "signature", ["plain", "spread"]),
    ("urgent=False", "urgent=False, retries=0", "signature", []),
    ("False): ...", "False): return 1", "body", []),
    ("LIMIT = 1", "", "removed", ["limit"]),
    ("LIMIT = 1", "LIMIT = 1\nOTHER = 2", "added", []),
    ("self, job", "self, job, queue", "signature", ["override"]),
])
def test_each_change_has_the_uses_that_it_breaks(repository, old, new, change, marks):
    repository.write({"lib.py": LIB.replace(old, new)})
    rows = repository.rows("changes", code=None)
    assert [row["change"] for row in rows] == [change]
    expected = {place for mark in marks for place in repository.marked(mark)}
    assert broken(rows, True) <= expected <= broken(rows, True) | broken(rows, False)
    assert repository.run("changes", code=None).returncode == bool(broken(rows, True))
    assert broken(rows, True) or marks in ([], ["override"])


def test_layout_and_comments_are_no_change(repository):
    repository.write({"lib.py": "# Sends.\n\n" + LIB.replace("(to, body,", "(\n    to,  # who\n    body,")})
    assert repository.rows("changes") == []


@pytest.mark.parametrize("guard", [
    "try:\n    lib.LIMIT\nexcept AttributeError: ...", "if hasattr(lib, 'LIMIT'):\n    lib.LIMIT",
    "has = hasattr(lib, 'LIMIT')\nif has:\n    lib.LIMIT",
])
def test_a_guarded_use_is_not_certainly_broken(repository, guard):
    repository.write({"lib.py": LIB.replace("LIMIT = 1", ""), "app.py": f"import lib\n{guard}\n"})
    assert broken(repository.rows("changes"), False)


def test_a_branch_is_compared_with_where_it_left(repository):
    repository.git("branch", "base")
    repository.commit({"mine.py": "def mine(): ...\n"})
    repository.git("checkout", "-q", "base")
    repository.commit({"theirs.py": "def theirs(): ...\n"})
    repository.git("checkout", "-q", "-")
    assert {name.split(".")[0] for name in repository.column("fullname", "changes", "base")} == {"mine"}


def test_a_revision_that_cannot_be_had_is_named(repository, tmp_path):
    assert "nowhere" in repository.run("changes", "nowhere", code=2).stderr
    repository.commit({"more.py": ""})
    repository.git("clone", "-q", "--depth=1", repository.root.as_uri(), tmp_path / "shallow")
    assert "shallow" in repository.run("changes", "HEAD~1", cwd=tmp_path / "shallow", code=2).stderr


PARENT = "import abc\nclass Parent:\n    def go(self): ...\n"


@pytest.mark.parametrize("old, new, use, is_certain", [
    ("class A: ...", "class A:\n    def __init__(self, size): ...", "A()", True),
    ("class A:\n    def __init__(self, size): ...", "class A: ...", "A(1)", True),
    ("class A(Parent): ...", "class A(Parent):\n    def go(self, far): ...", "A().go()", True),
    ("class A(Parent):\n    def go(self, far): ...", "class A(Parent): ...", "A().go(1)", True),
    ("class A(Parent): ...", "class A: ...", "A.go", True),
    ("class A(abc.ABC): ...", "class A(abc.ABC):\n    @abc.abstractmethod\n    def go(self): ...", "A()", False),
    ("class A:\n    def go(self): ...", "class A:\n    @property\n    def go(self): ...", "A().go()", False),
])
def test_what_a_class_inherits_is_part_of_it(bare, old, new, use, is_certain):
    bare.commit({"lib.py": PARENT + old, "app.py": f"from lib import A\n{use}\n"})
    bare.write({"lib.py": PARENT + new})
    assert broken(bare.rows("changes", code=int(is_certain)), is_certain) == {("app.py", 2)}
