"""What make says about the libraries before it compiles, and what it does on a Mac."""
import os
import subprocess

import pytest
from support import ROOT


class Machine:
    """This machine, with made-up packages and programs in front of its own."""

    def __init__(self, folder):
        self.folder = folder

    def add_package(self, module, version, under=".", libs=""):
        path = self.folder / under / f"{module}.pc"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"libdir={self.folder}\nName: {module}\nDescription: -\nVersion: {version}\nLibs: {libs}\n")

    def add_program(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def run(self, *command, **variables):
        env = {"PATH": f"{self.folder}:{os.environ['PATH']}", "PKG_CONFIG_PATH": str(self.folder), **variables}
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)

    def refusal(self, *settings):
        result = self.run("make", f"BUILD={self.folder}/build", *settings)
        assert result.returncode != 0 and not list(self.folder.rglob("*.o"))
        return result.stderr


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_each_library_that_is_too_old_is_named(machine):
    machine.add_package("sqlite3", "3.31.1")
    machine.add_package("libuv", "1.9.0")
    message = machine.refusal()
    assert "SQLite 3.31.1 is too old: mcidx needs 3.37" in message and "libuv 1.9.0 is too old" in message


def test_missing_libraries_are_named_by_their_packages(machine):
    message = machine.refusal("PKG_CONFIG=false", "CPPFLAGS=-nostdinc")
    assert "Debian's libinih-dev or Homebrew's inih" in message and "jsmn is missing" in message


def test_a_missing_static_library_is_named(machine):
    machine.add_package("libmd", "1.0.4")
    assert "libmd has no static library" in machine.refusal("STATIC=1")


def test_a_library_from_no_package_has_no_licence_to_copy(machine):
    machine.add_package("libmd", "1.0.4")
    (machine.folder / "libmd.a").touch()
    result = machine.run("packaging/libraries.sh", "licences", machine.folder / "licences", STATIC="1")
    assert result.returncode == 1 and "Cannot find the licence of libmd" in result.stderr


def test_a_mac_takes_its_libraries_from_homebrew(machine):
    machine.add_program("uname", "echo Darwin")
    machine.add_program("brew", f'case $1 in --prefix) echo {machine.folder};; list) [ "$2" != jsmn ];; *) echo "$@";; esac')
    machine.add_package("sqlite3", "3.46.0", under="opt/sqlite/lib/pkgconfig", libs="-lbrewed")
    assert {"-lbrewed", "-liconv"} <= set(machine.run("packaging/libraries.sh", "libs").stdout.split())
    assert f"{machine.folder}/include" in machine.run("packaging/libraries.sh", "cflags").stdout.split()
    assert machine.run("make", "deps").stdout == "install jsmn\n"
