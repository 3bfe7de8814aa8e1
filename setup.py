"""Puts the mcidx executable in a wheel. It is no Python extension, so one wheel serves every Python.

Where it can, the wheel holds the libraries and their licences, and may be passed on. Elsewhere the
program uses the installed libraries. MCIDX_STATIC=1 demands the first, and MCIDX_STATIC=0 the second.
"""
import functools
import os
import re
import shutil
import subprocess
import sys
import sysconfig

from setuptools import Command, setup

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel

LIBRARIES = "packaging/libraries.sh"
PLATFORM = sysconfig.get_platform()


def succeeds(*command: str, static: bool) -> bool:
    return subprocess.run(command, env={**os.environ, "STATIC": str(int(static))}).returncode == 0


@functools.lru_cache(maxsize=None)
def is_static() -> bool:
    if not succeeds(LIBRARIES, "check", static=False):
        sys.exit("mcidx cannot be built without those. See docs/install.md.")
    if os.environ.get("MCIDX_STATIC"):
        return os.environ["MCIDX_STATIC"] == "1"
    # The licences come from Debian's kind of package.
    if sys.platform == "linux" and shutil.which("dpkg-query") and succeeds(LIBRARIES, "check", static=True):
        return True
    print("mcidx will use the installed libraries, so this wheel is for this machine only.", file=sys.stderr)
    return False


def build_folder() -> str:
    return "build/wheel-static" if is_static() else "build/wheel-shared"


def glibc_floor(program: str) -> "tuple[int, int]":
    """The oldest glibc that has every symbol version that the program asks for."""
    needs = subprocess.check_output(["readelf", "--version-info", program], text=True)
    needs = needs.replace("GLIBC_ABI_DT_RELR", "GLIBC_2.36")
    return max((int(major), int(minor)) for major, minor in re.findall(r"GLIBC_(\d+)\.(\d+)", needs))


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
        flags = os.environ.get("CFLAGS") or subprocess.check_output(["packaging/tuning.sh"], text=True)
        settings = [f"BUILD={build_folder()}", f"CFLAGS={' '.join(flags.split())}"]
        if not succeeds("make", f"-j{os.cpu_count() or 1}", *settings, static=is_static()):
            sys.exit("mcidx did not build.")
        os.makedirs(self.build_dir, exist_ok=True)
        shutil.copy(f"{build_folder()}/mcidx", self.build_dir)


class BuildWheel(bdist_wheel):
    def run(self) -> None:
        self.run_command("build")
        if is_static() and sys.platform == "linux":
            major, minor = glibc_floor(f"{build_folder()}/mcidx")
            self.plat_name = PLATFORM.replace("linux", f"manylinux_{major}_{minor}")
        super().run()

    def write_wheelfile(self, dist_info: str) -> None:
        if not succeeds(LIBRARIES, "licences", os.path.join(dist_info, "licenses"), static=is_static()):
            sys.exit("Reinstall that package, or set MCIDX_STATIC=0 to use the installed libraries.")
        super().write_wheelfile(dist_info)


setup(
    scripts=["mcidx"],
    data_files=[
        ("share/man/man1", ["docs/mcidx.1"]),
        ("share/bash-completion/completions", ["packaging/completions/mcidx.bash"]),
        ("share/zsh/site-functions", ["packaging/completions/_mcidx"]),
        ("share/fish/vendor_completions.d", ["packaging/completions/mcidx.fish"]),
    ],
    cmdclass={"build_scripts": BuildProgram, "bdist_wheel": BuildWheel},
    options={"bdist_wheel": {"plat_name": PLATFORM}},
)
