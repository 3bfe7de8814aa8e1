#!/bin/sh
# usage: deps.sh check                  name the missing libraries, and fail if there are any
#        deps.sh install [PACKAGE...]   install what building and testing need, and each PACKAGE
set -eu

needed="gcc libc6-dev pkg-config libsqlite3-dev libjsmn-dev libuv1-dev libmd-dev
        libxxhash-dev libinih-dev libutf8proc-dev
        libcmocka-dev python3 python3-pytest mypy sqlite3 xz-utils git"

check() {
    missing=
    for library in sqlite3:libsqlite3-dev libuv:libuv1-dev libmd:libmd-dev \
        libxxhash:libxxhash-dev inih:libinih-dev libutf8proc:libutf8proc-dev; do
        ${PKG_CONFIG:-pkg-config} --exists "${library%:*}" 2>/dev/null ||
            missing="$missing ${library#*:}"
    done
    # shellcheck disable=SC2086 # CC and CPPFLAGS may each hold several words.
    echo '#include <jsmn.h>' | ${CC:-cc} ${CPPFLAGS:-} -E - >/dev/null 2>&1 ||
        missing="$missing libjsmn-dev"
    command -v "${PKG_CONFIG:-pkg-config}" >/dev/null || missing=" pkg-config$missing"
    [ -n "$missing" ] || return 0
    echo "Missing, by their Debian names:$missing" >&2
    echo "Run 'make deps' to install them on Debian or Ubuntu." >&2
    return 1
}

install() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here. Install your system's versions of: $needed $*" >&2
        return 1
    fi
    missing=
    for package in $needed "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    # shellcheck disable=SC2086 # One word for each package.
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

action=${1:-}
case $action in
check | install)
    shift
    "$action" "$@"
    ;;
*)
    echo "usage: $0 check | install [PACKAGE...]" >&2
    exit 2
    ;;
esac
