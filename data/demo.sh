#!/bin/sh
# usage: demo.sh MCIDX FOLDER    Sets up the harbor project in FOLDER, and asks about it.
set -eu

program=$1 folder=$2
here=$(cd "$(dirname "$0")" && pwd)

ask() {
    printf '\n$ mcidx'
    for word; do
        case $word in
        *" "*) printf ' "%s"' "$word" ;;
        *) printf ' %s' "$word" ;;
        esac
    done
    printf '\n'
    "$program" "$@"
}

rm -rf "$folder/harbor" "$folder/.mypy_cache" "$folder/.mcidx"
mkdir -p "$folder"
cp -R "$here/harbor" "$here/mcidx.ini" "$folder"
tar -C "$folder" -xf "$here/caches/mypy-2.3.0.tar.xz"
cd "$folder"

ask build .mypy_cache
ask resolve typing.Dict harbor.Tug.moor
ask sql "select module from cross_refs where target = 'typing.Dict'"
# Both find something, on purpose.
ask unused harbor.errors || [ $? = 1 ]
ask check || [ $? = 1 ]
printf '\nTo go on asking: cd %s && %s --help\n' "$folder" "$program"
