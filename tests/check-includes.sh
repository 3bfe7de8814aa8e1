#!/bin/sh
# Checks that includes point one way: a folder includes only itself, and those above it in
# src/main.c's map.
set -eu
cd "$(dirname "$0")/.."

grep -rn '^#include "[a-z]*/' src/*/ | awk -F '[/"]' '
    NR == FNR {
        if (sub(/^ \*   /, ""))
            rank[$1] = FNR
        next
    }
    {
        used = $0
        sub(/^[^"]*"/, "", used)
        sub(/\/.*/, "", used)
        if (!rank[$2] || !rank[used] || (used != $2 && rank[used] >= rank[$2])) {
            print "points the wrong way: " $0
            failed = 1
        }
    }
    END { exit failed }' src/main.c -
