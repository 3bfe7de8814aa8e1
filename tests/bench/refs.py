#!/usr/bin/env python3
"""Time `refs` on a copy of a project, beside a language server that starts cold. Times are medians."""
import argparse
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from bench import Cost, measure, remove_index, report


class Server:
    """As much of a client as asking a language server for references takes."""

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.DEVNULL)

    def send(self, **fields: object) -> None:
        assert self.process.stdin
        content = json.dumps({"jsonrpc": "2.0", **fields}).encode()
        self.process.stdin.write(f"Content-Length: {len(content)}\r\n\r\n".encode() + content)
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = 0
        while line := self.process.stdout.readline().strip():
            if line.startswith(b"Content-Length:"):
                length = int(line.partition(b":")[2])
        return json.loads(self.process.stdout.read(length))

    def request(self, method: str, **params: object) -> Any:
        self.send(id=method, method=method, params=params)
        while "method" in (message := self.receive()):
            if "id" in message:
                self.send(id=message["id"], result=None)
        return message["result"]


def ask_peer(command: list[str], path: Path, line: int, column: int) -> tuple[float, int]:
    """The seconds from its start to its answer, and the number of places in that."""
    start = time.perf_counter()
    server = Server(command)
    with server.process:
        server.request("initialize", processId=None, rootUri=Path.cwd().as_uri(), capabilities={})
        server.send(method="initialized", params={})
        uri = path.resolve().as_uri()
        document = {"uri": uri, "languageId": "python", "version": 1, "text": path.read_text()}
        server.send(method="textDocument/didOpen", params={"textDocument": document})
        places = server.request("textDocument/references", textDocument={"uri": uri},
                                position={"line": line - 1, "character": column},
                                context={"includeDeclaration": False})
        seconds = time.perf_counter() - start
        server.process.kill()
    return seconds, len(places)


def edit(path: Path) -> None:
    path.write_text("\n" + path.read_text())


def benchmark(mcidx: str, name: str, peer_command: list[str], runs: int) -> None:
    refs = [mcidx, "refs", name]
    lines = subprocess.check_output([*refs, "--relation", "uses", "--json"], text=True).splitlines()
    uses = [use for use in map(json.loads, lines) if use["certain"]]
    print(f"{name}: {len(uses)} places")
    peer = None
    if peer_command:
        use = uses[0]
        answers = [ask_peer(peer_command, Path(use["path"]), use["line"], use["column_offset"])
                   for _ in range(runs)]
        peer = Cost(statistics.median(seconds for seconds, _ in answers), 0)
        report(f"the peer ({answers[0][1]} places)", peer)

    report("with no index yet", measure(refs, runs, remove_index), peer)
    report("with nothing changed", measure(refs, runs * 3), peer)
    files = sorted({Path(use["path"]) for use in uses}, key=lambda path: path.stat().st_size)
    report("after editing a median user", measure(refs, runs, lambda: edit(files[len(files) // 2])), peer)
    report("after editing the largest user", measure(refs, runs, lambda: edit(files[-1])), peer)


def multiply(project: Path, folder: Path, package: str, mypy: str) -> None:
    """Ten copies of the package, each under a name of its own, with their cache."""
    for number in range(10):
        copy = shutil.copytree(project / package, folder / f"{package}{number}")
        for path in copy.rglob("*.py"):
            path.write_text(re.sub(rf"\b{package}\b", copy.name, path.read_text()))
    subprocess.run([mypy, "."], cwd=folder, stdout=subprocess.DEVNULL)


def benchmark_tenfold(mcidx: str, single: Cost, runs: int) -> None:
    files = list(Path().rglob("*.py"))
    lines = sum(path.read_bytes().count(b"\n") for path in files)
    tenfold = measure([mcidx, "build"], runs, remove_index)
    print(f"{'ten times the project':34}{tenfold.seconds / single.seconds:9.1f}x the time,"
          f" {tenfold.megabytes:.0f} MB for {lines:,} lines")
    python = measure([sys.executable, "-I", "-c", "import sqlite3"], runs * 10)
    report("python3 -I -c 'import sqlite3'", python)
    report(f"a look-up in its {len(files):,} files", measure([mcidx, "resolve", "int"], runs * 10), python)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mcidx", type=Path)
    parser.add_argument("project", type=Path, help="a folder with sources and their .mypy_cache")
    parser.add_argument("name", help="a definition in it")
    parser.add_argument("--peer", default="", help="a language server's command, such as 'ty server'")
    parser.add_argument("--tenfold", type=Path, help="where to make, or to find, ten times the project")
    parser.add_argument("--mypy", default="mypy", help="makes the cache of that")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    mcidx, project = str(options.mcidx.resolve()), options.project.resolve()
    tenfold = options.tenfold and options.tenfold.resolve()
    if tenfold and not tenfold.exists():
        multiply(project, tenfold, options.name.partition(".")[0], options.mypy)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(shutil.copytree(project, Path(folder, "project")))
        single = measure([mcidx, "build"], options.runs, remove_index)
        report("full build", single)
        benchmark(mcidx, options.name, shlex.split(options.peer), options.runs)
    if tenfold:
        os.chdir(tenfold)
        benchmark_tenfold(mcidx, single, options.runs)


if __name__ == "__main__":
    main()
