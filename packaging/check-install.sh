#!/bin/sh
# Installs mcidx in each way, outside the checkout, and resolves typing.Dict with each.
# It installs what is committed, and uses Debian's build backend, so it needs no package index.
set -eu

checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone -q "$checkout" clone
tar -xf clone/data/caches/mypy-2.3.0.tar.xz

check() {
    rm -rf .mcidx
    "$1" resolve typing.Dict | grep 'typing.Dict -> builtins.dict, a class'
    [ "$("$1" --version)" = "mcidx $(cat clone/VERSION)" ]
}

echo "make install"
make -s -j2 -C clone install DESTDIR="$work/stage" PREFIX=/usr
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
if ldd from-wheel/bin/mcidx | grep -E 'sqlite|libuv|libmd'; then
    echo "The wheel's program must not need those libraries." >&2
    exit 1
fi

echo "pip, from a git URL"
/usr/bin/python3 -m venv --system-site-packages from-git
from-git/bin/pip install -q --no-index --no-build-isolation "git+file://$work/clone"
check from-git/bin/mcidx
