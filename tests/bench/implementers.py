"""Compares each protocol's implementers with mypy's own verdicts.

usage: implementers.py MCIDX PACKAGE...

Run it in a project that has the packages' sources and a cache, with the Python that has its mypy.
The classes are the packages'; the protocols are theirs, and those of typing and _typeshed.
"""
import json
import os
import subprocess
import sys

from mypy import build, main
from mypy.nodes import TypeInfo
from mypy.subtypes import is_subtype
from mypy.typevars import fill_typevars_with_any


def classes_in(result: build.BuildResult, packages: list[str]) -> list[TypeInfo]:
    return [
        entry.node
        for module in result.files.values()
        if module.fullname.split(".")[0] in packages
        for name, entry in module.names.items()
        if isinstance(entry.node, TypeInfo) and entry.node.fullname == f"{module.fullname}.{name}" and name.isidentifier()
    ]


def has_every_member(info: TypeInfo) -> bool:
    """mypy takes such a class for an implementer of nearly anything."""
    hooks = (info.get_containing_type_info(name) for name in ("__getattr__", "__getattribute__"))
    return info.fallback_to_any or any(owner and owner.fullname != "builtins.object" for owner in hooks)


def implementers(mcidx: str, protocol: TypeInfo) -> set[str]:
    command = [mcidx, "refs", protocol.fullname, "--relation", "implements", "--json"]
    return {json.loads(line)["from"] for line in subprocess.check_output(command).splitlines()}


def compare(mcidx: str, packages: list[str]) -> None:
    result = build.build(*main.process_options(["--cache-dir", os.devnull, *packages]))
    classes = [info for info in classes_in(result, packages) if not info.is_protocol and not has_every_member(info)]
    protocols = [info for info in classes_in(result, [*packages, "typing", "_typeshed"]) if info.is_protocol]
    counts = {"both": 0, "only mcidx": 0, "only mypy": 0}
    for protocol in protocols:
        found = implementers(mcidx, protocol)
        for info in classes:
            if not protocol.protocol_members or info.has_base(protocol.fullname):
                continue
            fits = is_subtype(fill_typevars_with_any(info), fill_typevars_with_any(protocol))
            if fits and info.fullname in found:
                counts["both"] += 1
            elif fits or info.fullname in found:
                side = "only mypy" if fits else "only mcidx"
                counts[side] += 1
                print(f"{side}: {protocol.fullname} <- {info.fullname}")
    print(f"{len(protocols)} protocols, {len(classes)} classes:", counts)


if __name__ == "__main__":
    compare(sys.argv[1], sys.argv[2:])
