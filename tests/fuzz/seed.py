#!/usr/bin/env python3
"""Fill a folder for each fuzzer under FOLDER with small real inputs, and give inference what it imports.

usage: seed.py FOLDER MCIDX
"""
import hashlib
import re
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "data"
SAMPLES = Path(__file__).resolve().parents[1] / "syntax"
USES = Path(__file__).resolve().parents[1] / "uses"
LARGEST = 30_000


def records(cache: Path) -> Iterator[bytes]:
    for path in cache.rglob("*"):
        if path.suffix == ".db":
            db = sqlite3.connect(path)
            yield from (data for (data,) in db.execute("SELECT data FROM files2"))
            db.close()
        elif path.suffix in (".json", ".ff"):
            yield path.read_bytes()


def save(folder: Path, content: bytes) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if len(content) <= LARGEST:
        (folder / hashlib.sha1(content).hexdigest()).write_bytes(content)


def main(folder: Path, mcidx: str) -> None:
    for archive in DATA.glob("caches/*.tar.xz"):
        with tempfile.TemporaryDirectory() as cache, tarfile.open(archive) as tar:
            tar.extractall(cache)
            for record in records(Path(cache)):
                save(folder / ("json" if record.startswith(b"{") else "binary"), record)
            if archive.name == "mypy-2.3.0.tar.xz":
                subprocess.run([mcidx, "build", cache, "--fresh", "--db", folder / "index.db"], check=True)
    for source in DATA.glob("harbor/**/*.py*"):
        save(folder / "source", source.read_bytes())
    for sample in SAMPLES.iterdir():
        for paragraph in sample.read_bytes().split(b"\n\n"):
            save(folder / "source", paragraph)
    (folder / "lib.py").write_bytes((USES / "lib.py").read_bytes())
    for sample in USES.rglob("*.py"):
        paragraphs = sample.read_bytes().split(b"\n\n")
        imports = b"".join(text + b"\n" for text in paragraphs[:3] if b"import " in text)
        for paragraph in paragraphs:
            save(folder / "infer", re.sub(rb"  #: .*", b"", imports + paragraph))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
