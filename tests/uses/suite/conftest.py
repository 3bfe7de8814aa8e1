import pytest

from lib import Memory, Sql

@pytest.fixture
def store():
    yield Sql()

@pytest.fixture(scope="session")
def memory() -> Memory: ...
