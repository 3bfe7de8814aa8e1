"""Which calls may reach a method in a wide hierarchy, beside what Python's own MROs say."""
import random

import pytest


def make_hierarchy(chance, count, definers):
    classes = []
    while len(classes) < count:
        bases = tuple(chance.sample(classes, min(len(classes), chance.choice([1, 1, 1, 2, 3]))))
        name = f"C{len(classes)}"
        try:
            classes.append(type(name, bases if len(classes) > 3 else (), {"go": name} if len(classes) in definers else {}))
        except TypeError:  # Those bases have no MRO.
            pass
    return classes


def source_of(classes):
    lines = []
    for cls in classes:
        lines.append(f"class {cls.__name__}({', '.join(base.__name__ for base in cls.__bases__)}):")
        lines.append("    def go(self) -> None: ..." if "go" in vars(cls) else "    pass")
    lines += [f"def on_{cls.__name__}(x: {cls.__name__}) -> None: x.go()" for cls in classes if hasattr(cls, "go")]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", range(4))
def test_a_call_is_listed_if_it_may_run_the_method_or_names_an_override(checked, seed):
    chance = random.Random(seed)
    classes = make_hierarchy(chance, 60, {0, 1, *chance.sample(range(60), 5)})
    checked.mypy({"wide.py": source_of(classes)})
    by_name = {cls.__name__: cls for cls in classes}
    for owner in (cls for cls in classes if "go" in vars(cls)):
        inheritors = [cls for cls in classes if getattr(cls, "go", None) == owner.__name__]
        expected = {
            f"wide.on_{cls.__name__}"
            for cls in classes
            if hasattr(cls, "go")
            and (issubclass(by_name[cls.go], owner) or any(issubclass(inheritor, cls) for inheritor in inheritors))
        }
        rows = checked.rows("refs", f"wide.{owner.__name__}.go", "--relation", "uses")
        assert {row["from"] for row in rows} == expected


def test_a_computed_name_on_one_descendant_of_many_is_pointed_out(checked):
    classes = "".join(f"class C{number}(Base): ...\n" for number in range(20))
    checked.mypy({
        "wide.py": "class Base:\n    def go(self) -> None: ...\n" + classes,
        "main.py": "from wide import C7\ndef run(x: C7, name: str) -> None: getattr(x, name)()\n",
    })
    assert "computed at main.py:2" in checked.run("refs", "wide.Base.go").stderr
