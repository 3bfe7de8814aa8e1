#!/bin/sh
# Installs mcidx in each way, outside the checkout, and uses each on the demo.
# It installs what is committed, and uses Debian's build backend, so it needs no package index.
set -eu

checkout=$(cd "$(dirname "$0")/.." && pwd)
unset MAKEFLAGS # Users have none.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone -q "$checkout" clone
tar -xf clone/data/caches/mypy-2.3.0.tar.xz
printf '[mcidx]\nexclude = dist, stage\n' >mcidx.ini

check() {
    rm -rf .mcidx harbor
    cp -R clone/data/harbor .
    "$1" build .mypy_cache
    "$1" refs Berth.take | grep 'berth.take(self)'
    "$1" rename Berth.take claim --write
    grep 'berth.claim(self)' harbor/_vessels.py
    "$1" resolve typing.Dict | grep 'typing.Dict -> builtins.dict, a class'
    [ "$("$1" --version)" = "mcidx $(cat clone/VERSION)" ]
}

fail() {
    echo "$1" >&2
    exit 1
}

echo "make install"
make -s -j2 -C clone install CFLAGS=-O0 DESTDIR="$work/stage" PREFIX=/usr
check stage/usr/bin/mcidx
share=$work/stage/usr/share
[ -f "$share/man/man1/mcidx.1" ]
[ -f "$share/bash-completion/completions/mcidx" ]
zsh -n "$share/zsh/site-functions/_mcidx"
PATH=$work/stage/usr/bin:$PATH fish --no-config -c \
    "source $share/fish/vendor_completions.d/mcidx.fish; complete -C 'mcidx show typing.Dic'" |
    grep -x typing.Dict
make -s -C clone uninstall DESTDIR="$work/stage" PREFIX=/usr
[ -z "$(find stage -type f)" ]

echo "pip, from a wheel that is built from the source archive"
/usr/bin/python3 -m build --no-isolation --outdir dist clone >build.log 2>&1 || {
    cat build.log
    exit 1
}
/usr/bin/python3 -m venv from-wheel
from-wheel/bin/pip install -q --no-index dist/*.whl
check from-wheel/bin/mcidx

# The tag promises that glibc is all that the program needs, and says from which release on.
objdump -p from-wheel/bin/mcidx >needs.txt
if awk '$1 == "NEEDED" { print $2 }' needs.txt | grep -vE '^(lib(c|m|dl|pthread)\.so|ld-linux)'; then
    fail "The wheel's program must not need those libraries."
fi
floor=$(sed -n 's/.* GLIBC_2\.\([0-9]*\).*/\1/p' needs.txt | sort -n | tail -n 1)
tag=py3-none-manylinux_2_${floor}_$(uname -m)
ls dist/mcidx-*-"$tag.whl"
info=$(echo from-wheel/lib/*/site-packages/mcidx-*.dist-info)
grep -qx "Tag: $tag" "$info/WHEEL"

for notice in 'SQLite:public.domain' 'libuv:Joyent' 'libmd:Guillem Jover' 'xxHash:Yann Collet' \
    'inih:Ben Hoyt' 'utf8proc:Public Software Group' 'PCRE2:University of Cambridge' 'jsmn:Serge'; do
    grep -q "${notice#*:}" "$info/licenses/${notice%%:*}.txt" ||
        fail "The wheel lacks the licence of ${notice%%:*}."
done
if grep -E '^(License|License-Expression|Classifier: License) ?:' "$info/METADATA"; then
    fail "A licence for mcidx itself is its owner's to choose."
fi

echo "pip, from a git URL, where a static library is missing"
mkdir shared-only
printf 'Name: inih\nDescription: x\nVersion: 55\nlibdir=%s\nLibs: -linih\n' "$work" >shared-only/inih.pc
/usr/bin/python3 -m venv --system-site-packages from-git
PKG_CONFIG_PATH=$work/shared-only CFLAGS=-O0 \
    from-git/bin/pip install -q --no-index --no-build-isolation "git+file://$work/clone"
check from-git/bin/mcidx
ldd from-git/bin/mcidx | grep -q libsqlite3
grep -qx "Tag: py3-none-linux_$(uname -m)" from-git/lib/*/site-packages/mcidx-*.dist-info/WHEEL
