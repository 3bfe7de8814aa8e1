import pytest
from helpers import boxed

def test_fixtures(store, memory, tmp_path):  #: store=suite.conftest.store tmp_path=-
    store.go()  #: store=- go=lib.Sql.go
    memory.go(), boxed().open().go(), boxed().peek(store)[0].go()  #: go=lib.Memory.go
    tmp_path.go()  #: go=?

@pytest.mark.parametrize("other, store", [(1, 2)])
def test_parameters(other, store):
    store.go()  #: go=?

class TestOverride:
    @pytest.fixture
    def store(self, store, memory):
        store.go()  #: go=lib.Sql.go
        return memory

    def test_it(self, store):  #: store=suite.test_outer.TestOverride.store
        store.go()  #: go=?,lib.Memory.go

def test_patches(store, monkeypatch, mocker):
    monkeypatch.setattr(store, "go", None), mocker.patch.object(type(store), "go")  #: go=lib.Sql.go
