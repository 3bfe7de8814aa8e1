"""Puts the mcidx executable in a wheel. It is no Python extension, so one wheel serves every Python."""
import os
import shutil
import subprocess
import sysconfig

from setuptools import Command, setup


class BuildProgram(Command):
    """Stands in for the step that would copy scripts, and leaves the program where they would go."""

    user_options = []

    def initialize_options(self) -> None:
        self.build_dir = None

    def finalize_options(self) -> None:
        self.set_undefined_options("build", ("build_scripts", "build_dir"))

    def get_source_files(self) -> "list[str]":
        return []

    def run(self) -> None:
        jobs = f"-j{os.cpu_count() or 1}"
        subprocess.run(["make", jobs, "BUILD=build/wheel", "STATIC=1", "CFLAGS=-O2"], check=True)
        os.makedirs(self.build_dir, exist_ok=True)
        shutil.copy("build/wheel/mcidx", self.build_dir)


setup(
    scripts=["mcidx"],
    data_files=[
        ("share/man/man1", ["docs/mcidx.1"]),
        ("share/bash-completion/completions", ["packaging/completions/mcidx.bash"]),
        ("share/zsh/site-functions", ["packaging/completions/_mcidx"]),
        ("share/fish/vendor_completions.d", ["packaging/completions/mcidx.fish"]),
    ],
    cmdclass={"build_scripts": BuildProgram},
    options={"bdist_wheel": {"plat_name": sysconfig.get_platform()}},
)
