"""What show adds from the source, and the caller's view."""
import shutil

import pytest
from support import Project

SOURCE = '''
    """A pond,
    with fish.

    More about it."""
    import dataclasses
    from contextlib import contextmanager as managing
    from typing import Any, Generic, Iterator, TypeVar, overload
    from typing_extensions import dataclass_transform
    T = TypeVar("T")
    class Field(Generic[T]):
        def __get__(self, instance: object, owner: object) -> T: raise NotImplementedError
    @dataclasses.dataclass(order=True)
    class Fish:
        weight: float = 1 / 3
    @dataclass_transform()
    class Meta(type): ...
    class Model(metaclass=Meta): ...
    class User(Model):
        name: str
    class Pond:
        depth = Field[int]()
        def _area(self) -> float: return 1
        area = property(_area)
        @managing
        def drained(self, hours: int, /, pumps: int = 2) -> Iterator[None]:
            "Empties it."
            yield
        @overload
        @staticmethod
        def stock(count: int) -> int: ...
        @overload
        @staticmethod
        def stock(count: str = "all") -> str: ...
        @staticmethod
        def stock(count: Any = None) -> Any:
            """Adds fish."""
'''


@pytest.fixture(scope="module")
def pond(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("show") / "pond")
    assert "Success" in project.mypy({"pond.py": SOURCE})
    return project


def lines(project, *words):
    return project.run("show", *words).stdout.splitlines()[1:]


def test_decorators_defaults_names_and_the_docstring(pond):
    *written, seen = lines(pond, "pond.Pond.drained")
    signature = "def drained(self, hours: int, /, pumps: int = 2) -> typing.Iterator[None]"
    assert written == ['"""Empties it."""', "@managing", f"{signature}: ..."]
    assert seen.startswith("# seen as (") and "-> contextlib._GeneratorContextManager[None" in seen and "self" not in seen
    row = pond.row("show", "pond.Pond.drained")
    assert (row["doc"], row["decorators"], row["signatures"]) == ("Empties it.", ["managing"], [signature])
    assert row["seen_as"] == seen.removeprefix("# seen as ")


def test_each_overload_has_its_own_decorators(pond):
    assert lines(pond, "pond.Pond.stock") == [
        '"""Adds fish."""',
        "@overload", "@staticmethod", "def stock(count: int) -> int: ...",
        "@overload", "@staticmethod", 'def stock(count: str = "all") -> str: ...',
    ]


def test_a_module_has_the_first_paragraph_of_its_docstring(pond):
    assert pond.row("show", "pond")["doc"] == "A pond, with fish."


def test_descriptors_are_seen_through(pond):
    seen = {member["name"]: member["seen_as"] for member in pond.row("show", "pond.Pond")["members"]}
    assert (seen["depth"], seen["area"], seen["stock"]) == ("int", "float", None)


def test_a_dataclass_has_its_options_and_defaults(pond):
    assert lines(pond, "pond.Fish")[:3] == ["@dataclasses.dataclass(order=True)", "class Fish:", "    weight: float = 1 / 3"]


def test_without_the_source_there_is_what_mypy_kept(pond, project):
    shutil.copytree(pond.cache, project.cache)
    row = project.row("show", "pond.Pond.drained")
    assert (row["doc"], row["decorators"]) == (None, [])
    assert row["signatures"] == ["def drained(self, _1: int, /, pumps: int = ...) -> typing.Iterator[None]"]
    assert lines(project, "pond.Fish")[0] == "@dataclass"
    assert lines(project, "pond.User")[0] == "class User(pond.Model):"


def test_an_edited_source_adds_nothing_to_old_declarations(pond, project):
    shutil.copytree(pond.cache, project.cache)
    project.write({"pond.py": SOURCE.replace("Empties", "Fills").replace("= 2", "= 30")})
    row = project.row("show", "pond.Pond.drained")
    assert row["doc"] is None and "pumps: int = ..." in row["signatures"][0]


def test_a_file_that_mypy_did_not_check_has_its_docstring(pond, project):
    shutil.copytree(pond.cache, project.cache)
    project.write({"pond.py": SOURCE, "script.py": "'Runs it.'"})
    assert project.row("show", "script")["doc"] == "Runs it."
