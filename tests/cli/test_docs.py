"""The examples in the docs run, and the docs leave nothing out."""
import re
import shlex
import subprocess
import sys

import pytest
from support import ENVIRONMENT, MYPY, ROOT, commands

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    return [
        pytest.param(text, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, text in enumerate(re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M))
    ]


def shell(project, script):
    return subprocess.run(
        ["sh", "-c", script], cwd=project.root, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


@pytest.mark.parametrize("session", blocks("console"))
def test_sessions_show_real_output(harbor, session):
    harbor.add_rules()
    harbor.commit({".gitignore": ".mypy_cache\n"})
    for step in re.split(r"^\$ ", session, flags=re.M)[1:]:
        command, expected = step.split("\n", 1)
        output = shell(harbor, command).stdout
        assert re.fullmatch(".*".join(map(re.escape, expected.split("..."))), output, re.S), output


@pytest.mark.parametrize("query", blocks("sql"))
def test_cookbook_queries_find_something(harbor, query):
    assert harbor.rows("sql", "-", input=query)


@pytest.mark.parametrize("program", blocks("python"))
def test_python_examples(harbor, program):
    harbor.run("build")
    assert "harbor._vessels.Tug" in subprocess.check_output([sys.executable, "-c", program], cwd=harbor.root, text=True)


@pytest.mark.parametrize("recipe", blocks("sh"))
def test_the_ci_recipe(project, recipe):
    project.write({"harbor/__init__.py": "def dock(ship: str, quay: int) -> None: ..."})
    git = "git -c user.name=test -c user.email=test@example.com"
    assert shell(project, f"git init -q && git add . && {git} commit -qm first && git tag v1").returncode == 0
    recipe = f'TMPDIR="$PWD/.git"; export TMPDIR; mypy() {{ command {shlex.quote(MYPY)} "$@"; }}\n{recipe}'
    assert shell(project, recipe).returncode == 0
    project.write({"harbor/__init__.py": "def dock(ship: str) -> None: ..."})
    assert shell(project, recipe).returncode == 1
    assert "`harbor.dock`: parameter `quay` removed" in (project.root / "api-changes.md").read_text()


@pytest.mark.parametrize("command", commands())
def test_each_command_and_option_is_documented(project, command):
    manual = "".join(page.read_text() for page in PAGES)
    man_page = (ROOT / "docs/mcidx.1").read_text()
    assert f"\n## {command}\n" in manual and f"\n.It Cm {command} " in man_page
    for option in re.findall(r"^  (?:-\w, )?--([\w-]+)", project.run(command, "--help").stdout, re.M):
        assert f"`--{option}" in manual and f"Fl -{option}" in man_page


def test_each_view_and_column_is_documented(project):
    words = set(re.findall(r"\w+", (ROOT / "docs/views.md").read_text()))
    assert {row[key] for row in project.rows("schema") for key in ("view", "column")} <= words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]*)(?:#([^)]*))?\)", page.read_text())
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or re.search(rf"^#+ {anchor.replace('-', ' ')}$", target.read_text(), re.I | re.M)
