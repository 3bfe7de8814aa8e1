"""Options, help, colour and completion."""
import os
import pty
import subprocess

import pytest
from support import ENVIRONMENT, ROOT, commands


def test_version(project):
    assert project.run("--version").stdout == f"mcidx {(ROOT / 'VERSION').read_text()}"


def test_options_may_stand_anywhere(harbor):
    harbor.run("--db", "s.db", "build", "-j2")
    assert harbor.run("--json", "resolve", "--db=s.db", "--", "harbor").stdout.startswith("{")


@pytest.mark.parametrize(
    "words, advice",
    [
        (["reslove", "x"], "Did you mean mcidx resolve?"),
        (["resolve", "x", "--jsno"], "Did you mean --json?"),
        (["resolve"], "needs NAME"),
        (["show", "a", "b"], "does not expect 'b'"),
        (["resolve", "x", "--db"], "needs a value"),
        (["search", "x", "--kind", "klass"], "takes class, function"),
        (["build", "--jobs", "0"], "from 1 to 64"),
        (["deps", "os", "--json", "--format", "dot"], "choose one"),
        ([], "Commands"),
    ],
)
def test_wrong_usage_gets_advice(harbor, words, advice):
    result = harbor.run(*words, code=2)
    assert result.stdout == "" and advice in result.stderr


@pytest.mark.parametrize("command", commands())
def test_the_examples_in_help_run(harbor, command):
    harbor.add_rules()
    harbor.commit({
        "app/__init__.py": "from app.models import Store\ndef main():\n    size = Store().save(force=True)\n    return size\n",
        "app/models.py": "class Store:\n    def save(self, force): ...\n",
    })
    harbor.git("update-ref", "refs/remotes/origin/main", "HEAD")
    harbor.run("build", "--db", "snapshot.db")
    examples = harbor.run(command, "--help").stdout.split("\nExamples\n")[1].splitlines()
    assert examples
    for example in examples:
        result = subprocess.run(example, shell=True, cwd=harbor.root, env=ENVIRONMENT, capture_output=True, text=True)
        assert result.returncode == (command in ("cycles", "unused", "check")), result.stderr


def on_terminal(project, *words, **env):
    reader, terminal = pty.openpty()
    project.run(*words, stdout=terminal, env={"TERM": "xterm", "NO_COLOR": "", **env})
    os.close(terminal)
    with open(reader, "rb", buffering=0) as screen:
        return screen.read(4096)


def test_colour_only_on_a_terminal_that_wants_it(harbor):
    assert b"\x1b[" in on_terminal(harbor, "resolve", "harbor")
    assert b"\x1b[" not in on_terminal(harbor, "resolve", "harbor", NO_COLOR="1")
    assert "\x1b[" not in harbor.run("resolve", "harbor").stdout


def complete(project, *words, code=0):
    return project.run("__complete", "--", *words, code=code).stdout.split()


def test_completion_never_builds(harbor):
    assert complete(harbor, "resolve", "harb") == []
    assert not harbor.index.parent.exists()
    harbor.run("build")
    harbor.add("harbinger", version="3.11")
    assert complete(harbor, "resolve", "harb") == ["harbor"]


@pytest.mark.parametrize(
    "words, offers",
    [
        (["re"], ["resolve", "refs", "rename"]),
        (["deps", "--tr"], ["--transitive"]),
        (["deps", "--kinds", "eager,t"], ["eager,typing"]),
        (["deps", "--format=m"], ["--format=mermaid"]),
        (["deps", "harbor.b"], ["harbor.berths"]),
        (["show", "--json", "harbor.Be"], ["harbor.Berth", "harbor.BerthTaken"]),
        (["show", "harbor.Tug.m"], ["harbor.Tug.moor"]),
        (["show", "harbor._v"], ["harbor._vessels"]),
        (["show", "harbor", "h"], []),
        (["schema", "mo"], ["modules"]),
        (["status", "--python", ""], ["3.11"]),
    ],
)
def test_completion(harbor, words, offers):
    harbor.run("build")
    assert complete(harbor, *words) == offers


def test_the_bash_script(harbor):
    harbor.run("build")

    def offers(line):
        script = 'source "$0"; COMP_LINE=$1; COMP_POINT=${#1}; _mcidx; printf "%s\\n" "${COMPREPLY[@]}"'
        command = ["bash", "-c", script, ROOT / "packaging/completions/mcidx.bash", line]
        return subprocess.run(command, cwd=harbor.root, env=ENVIRONMENT, capture_output=True, text=True).stdout.split()

    assert offers("mcidx show harbor.Fe") == ["harbor.Ferry"]
    assert offers("mcidx deps --format=d") == ["dot"]
    assert offers("mcidx build har") == ["harbor"]
