#!/usr/bin/env python3
"""Fill FOLDER/json, FOLDER/binary and FOLDER/source with small real inputs.

usage: seed.py FOLDER
"""
import hashlib
import sqlite3
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "data"
SAMPLES = Path(__file__).resolve().parents[1] / "syntax"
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


def main(folder: Path) -> None:
    for archive in DATA.glob("caches/*.tar.xz"):
        with tempfile.TemporaryDirectory() as cache, tarfile.open(archive) as tar:
            tar.extractall(cache)
            for record in records(Path(cache)):
                save(folder / ("json" if record.startswith(b"{") else "binary"), record)
    for source in DATA.glob("harbor/**/*.py*"):
        save(folder / "source", source.read_bytes())
    for sample in SAMPLES.iterdir():
        for paragraph in sample.read_bytes().split(b"\n\n"):
            save(folder / "source", paragraph)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
