"""Runs mcidx in a project, and writes small caches by hand."""
import contextlib
import functools
import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import tarfile
import textwrap
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MCIDX = os.environ.get("MCIDX", str(ROOT / "build/mcidx"))
MYPY = os.environ.get("MYPY") or "mypy"
SANITIZED = bool(os.environ.get("SANITIZE"))
# A sanitizer's own exit code would be 1, which mcidx uses.
ENVIRONMENT = {
    **{key: value for key, value in os.environ.items() if key not in ("MYPY_CACHE_DIR", "VIRTUAL_ENV", "CONDA_PREFIX")},
    **{f"{tool}SAN_OPTIONS": "exitcode=99" for tool in ("A", "UB", "T")},
    "PATH": f"{Path(MCIDX).parent}:{os.environ['PATH']}",
}


class Project:
    def __init__(self, root):
        self.root = root
        self.cache = root / ".mypy_cache"
        self.index = root / ".mcidx/index.db"
        self.program = [MCIDX]
        self.edits = 0
        root.mkdir()

    def start(self, *words, cwd=".", env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
        return subprocess.Popen(
            [*self.program, *map(str, words)], cwd=self.root / cwd, env={**ENVIRONMENT, **(env or {})}, **options
        )

    def run(self, *words, code=0, input="", **options):
        with self.start(*words, stdin=subprocess.PIPE, **options) as process:
            try:
                out, err = process.communicate(input, timeout=120)
            finally:
                process.kill()
        assert code is None or process.returncode == code, err
        return subprocess.CompletedProcess(words, process.returncode, out, err)

    def rows(self, *words, **options):
        return [json.loads(line) for line in self.run(*words, "--json", **options).stdout.split("\n")[:-1]]

    def row(self, *words, **options):
        [row] = self.rows(*words, **options)
        return row

    def sql(self, query, *words):
        return [tuple(row.values()) for row in self.rows("sql", query, *words)]

    def write(self, files):
        for name, text in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")

    def unpack(self, name):
        shutil.copytree(ROOT / "data/harbor", self.root / "harbor", dirs_exist_ok=True)
        with tarfile.open(ROOT / f"data/caches/{name}.tar.xz") as archive:
            archive.extractall(self.root)

    def add_rules(self):
        """Give the harbor project the mcidx.ini of the demo."""
        shutil.copy(ROOT / "data/mcidx.ini", self.root)

    def mypy(self, files, *options):
        """Write the files, and check them with the mypy that $MYPY names."""
        self.write(files)
        # mypy would miss an edit that keeps both a file's size and its second.
        self.edits += 1
        for name in files:
            os.utime(self.root / name, (self.edits, self.edits))
        command = [MYPY, *options, *files]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, env=ENVIRONMENT).stdout

    def put(self, record, content, store=None, table="files2"):
        """Write a record as mypy does: by renaming, or as a row."""
        if not isinstance(content, bytes):
            content = json.dumps(content).encode()
        version, name = record.split("/", 1)
        path = self.cache / version / (store or name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not store:
            path.with_suffix(".new").write_bytes(content)
            path.with_suffix(".new").replace(path)
            return
        with contextlib.closing(sqlite3.connect(path)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            db.execute(f"CREATE TABLE IF NOT EXISTS {table} (path TEXT UNIQUE NOT NULL, mtime REAL, data BLOB)")
            db.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", (name, time.time(), content))

    def add(self, name, names=None, imports=(), source=None, stem=None, version="3.12", store=None,
            table="files2", **fields):
        """Cache a module. `imports` holds (target, priority, line); `source` is its file's text."""
        stem = stem or name.replace(".", "/")
        path = fields.setdefault("path", f"{stem}.py")
        if source is not None:
            self.write({path: source})
        text = (source or "").encode()
        meta = {
            "id": name, "mtime": 1, "data_mtime": 1, "size": len(text), "version_id": "1.19.1",
            "hash": hashlib.sha1(text).hexdigest(), "suppressed": [],
            "dependencies": [target for target, _, _ in imports],
            "dep_prios": [priority for _, priority, _ in imports],
            "dep_lines": [line for _, _, line in imports],
            **fields,
        }
        self.put(f"{version}/{stem}.data.json", module(name, names, path), store, table)
        self.put(f"{version}/{stem}.meta.json", meta, store, table)

    def marked(self, mark):
        """The paths and lines of the project whose comment has this word."""
        places = set()
        for source in self.root.rglob("*.py"):
            comments = [line.partition("  # ")[2] for line in source.read_text("utf-8").splitlines()]
            name = source.relative_to(self.root).as_posix()
            places.update((name, at + 1) for at, comment in enumerate(comments) if mark in comment.split())
        return places

    def git(self, *words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        return subprocess.run(["git", *identity, *words], cwd=self.root, check=True, capture_output=True, text=True).stdout

    def commit(self, files=None):
        """Write the files, and commit all that is there. It starts a repository if need be."""
        self.write(files or {})
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "work")

    def column(self, name, *words, **options):
        return [row[name] for row in self.rows(*words, **options)]

    def uses(self, name, certain=True, **options):
        """The paths and lines of a name's uses: those that are certain, or else the rest."""
        rows = self.rows("refs", name, "--relation", "uses", **options)
        return {(row["path"], row["line"]) for row in rows if row["certain"] == certain}

    def litter(self):
        kept = {"index.db", "index.db.watch", ".gitignore"}
        return sorted({path.name for path in self.index.parent.iterdir()} - kept)


def table(names):
    return {".class": "SymbolTable", **(names or {})}


def module(name, names=None, path="m.py"):
    return {".class": "MypyFile", "_fullname": name, "names": table(names), "path": path, "is_stub": False}


def symbol(node):
    return {".class": "SymbolTableNode", "kind": "Gdef", "node": node}


def link(target):
    return {".class": "SymbolTableNode", "kind": "Gdef", "cross_ref": target}


def var(type="builtins.int", **fields):
    return symbol({".class": "Var", "type": type, "flags": [], **fields})


def function(returns, **parameters):
    arguments = {"arg_names": list(parameters), "arg_kinds": [0] * len(parameters)}
    type = {".class": "CallableType", "arg_types": list(parameters.values()), "ret_type": returns, **arguments}
    return symbol({".class": "FuncDef", "type": type, **arguments})


def klass(*mro, names=None):
    return symbol({".class": "TypeInfo", "mro": list(mro), "bases": list(mro[1:2]), "names": table(names)})


def alias(target):
    return symbol({".class": "TypeAlias", "target": target, "no_args": False})


def alias_type(name):
    return {".class": "TypeAliasType", "type_ref": name, "args": []}


def connect(index):
    return contextlib.closing(sqlite3.connect(f"{index.as_uri()}?mode=ro", uri=True))


def dump(index, leave_out=()):
    """Every row of every public view, through Python's own sqlite3."""
    with connect(index) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        views = db.execute("SELECT name FROM sqlite_master WHERE type = 'view' AND name NOT GLOB '_*'")
        return {
            view: sorted(db.execute(f"SELECT * FROM {view}"), key=repr)
            for (view,) in views.fetchall()
            if view not in leave_out
        }


def fingerprint(folder):
    """What any write under a folder would change."""
    paths = [folder, *sorted(folder.rglob("*"))]
    return [(path, path.stat().st_ino, path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths]


def age(folder):
    """Make everything old, as it is when mypy ended a while ago."""
    for path in [folder, *folder.rglob("*")]:
        os.utime(path, ns=(0, path.stat().st_mtime_ns - 10**10))


@functools.cache
def mypy_release():
    """The release of the mypy under test, such as (1, 0)."""
    version = subprocess.check_output([MYPY, "--version"], text=True).split()[1]
    return tuple(map(int, version.split(".")[:2]))


def commands():
    overview = subprocess.run([MCIDX, "--help"], capture_output=True, text=True, check=True).stdout
    return [line.split()[0] for line in overview.split("\nCommands\n")[1].split("\n\n")[0].splitlines()]
