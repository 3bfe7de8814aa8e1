"""The parser agrees with the `ast` of the Python that runs these tests."""
import ast
import subprocess
import sys
from pathlib import Path

from support import ENVIRONMENT, MCIDX, ROOT

DUMP = Path(MCIDX).parent / "tests/bench/dump_syntax"


def compare(*paths):
    command = [sys.executable, ROOT / "tests/bench/against_ast.py", DUMP, *paths]
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "refused" not in done.stdout


def test_every_construct():
    """.ci/run gives the sample for 3.14 to a Python that can read it."""
    compare(ROOT / "tests/syntax/python-3.11.txt")


def test_real_code():
    compare(ast.__file__, subprocess.__file__, ROOT / "data/harbor")


def test_as_other_editors_save_it(tmp_path):
    text = "def caf\xe9(a):\n\x0c    '''one\n    two'''\n    return '\xe9', a + \\\n  caf\xe9.b"
    (tmp_path / "windows.py").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "mac.py").write_bytes(text.replace("\n", "\r").encode())
    for coding in ("latin-1", "iso8859_15", "windows-1252", "cp850", "mac_roman", "utf-8-unix"):
        (tmp_path / f"{coding}.py").write_bytes(f"# coding={coding}\n{text}".encode(coding.removesuffix("-unix")))
    for coding in ("shift_jis", "euc_jp", "gbk", "big5", "euc-kr"):
        (tmp_path / f"{coding}.py").write_bytes(f"#!python\n# coding: {coding}\n\u8868 = '\u8868\\n', x".encode(coding))
    compare(tmp_path)
