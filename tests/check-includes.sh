#!/bin/sh
# Checks that includes point one way: a folder includes only those above it in src/main.c's map.
set -eu
cd "$(dirname "$0")/.."

order=$(sed -n 's|^ \*   \([a-z]*\)/ .*|\1|p' src/main.c | tr '\n' ' ')
grep -rn '^#include "[a-z]*/' src/*/ | awk -v order="$order" -F '[/"]' '
    BEGIN { for (i = split(order, names, " "); i > 0; i--) rank[names[i]] = i }
    {
        used = $(NF - 2)
        is_other_decoder = $2 == "binary" && used == "json"
        if (!rank[$2] || !rank[used] || rank[used] > rank[$2] || is_other_decoder) {
            print "points the wrong way: " $0
            failed = 1
        }
    }
    END { exit failed }'
