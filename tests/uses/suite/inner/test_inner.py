def test_outer_conftest(memory):
    memory.go()  #: go=lib.Memory.go
