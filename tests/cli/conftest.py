"""Fixtures: an empty project, the harbor project with a real cache, and one that mypy checks."""
import shutil
import subprocess

import pytest
from support import MYPY, Project


@pytest.fixture
def project(tmp_path):
    """An empty project, in a path that needs care."""
    return Project(tmp_path / "my prøject #1")


@pytest.fixture
def harbor(project):
    project.unpack("mypy-2.3.0")
    return project


@pytest.fixture
def bare(project):
    """A project that has no cache, and is answered from its sources."""
    project.write({"pyproject.toml": ""})
    return project


@pytest.fixture(scope="session")
def warm_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("warm")
    source = "import abc, asyncio, dataclasses, enum, typing, typing_extensions"
    subprocess.run([MYPY, "-c", source], cwd=folder, check=True)
    return folder / ".mypy_cache"


@pytest.fixture
def checked(project, warm_cache):
    """A project for Project.mypy(), with the standard library cached already."""
    shutil.copytree(warm_cache, project.cache)
    return project
