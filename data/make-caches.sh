#!/bin/sh
# Makes the archives in caches/ again, with real mypy releases from conda-forge.
# Needs micromamba. A cache records absolute paths, so everything happens under a neutral prefix.
set -eu

prefix=/opt/example
here=$(cd "$(dirname "$0")" && pwd)

# usage: make_cache NAME RELEASE [MYPY OPTION...]
make_cache() {
    name=$1 release=$2
    shift 2
    [ -d "$prefix/mypy-$release" ] ||
        micromamba create -q -y -p "$prefix/mypy-$release" -c conda-forge python=3.11 "mypy=$release"
    project=$(mktemp -d "$prefix/project.XXXXXX")
    cp -R "$here/harbor" "$project"
    # The package has an error on purpose, so mypy exits 1.
    (cd "$project" && "$prefix/mypy-$release/bin/mypy" "$@" harbor) || [ $? = 1 ]
    tar -C "$project" --sort=name --owner=0 --group=0 --numeric-owner \
        -cJf "$here/caches/$name.tar.xz" .mypy_cache
    rm -r "$project"
}

mkdir -p "$prefix" "$here/caches"
make_cache mypy-1.19.1 1.19.1
make_cache mypy-1.19.1-binary 1.19.1 --fixed-format-cache
make_cache mypy-2.3.0 2.3.0
make_cache mypy-2.3.0-json-fine 2.3.0 --no-fixed-format-cache --no-sqlite-cache --cache-fine-grained
