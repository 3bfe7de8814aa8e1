#!/bin/sh
# usage: deps.sh [PACKAGE...]
# Installs what building and testing need, and each PACKAGE, with apt-get. With Homebrew it installs
# what building needs.
set -eu

libraries=$(dirname "$0")/libraries.sh
tools="gcc libc6-dev make pkg-config libcmocka-dev python3 python3-pytest mypy sqlite3 xz-utils git"

with_apt() {
    missing=
    for package in $tools $("$libraries" packages apt) "$@"; do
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

with_brew() {
    for package in pkgconf $("$libraries" packages brew) "$@"; do
        brew list "$package" >/dev/null 2>&1 || brew install "$package"
    done
}

if [ "$(uname -s)" = Darwin ] && command -v brew >/dev/null; then
    with_brew "$@"
elif command -v apt-get >/dev/null; then
    with_apt "$@"
else
    echo "There is neither apt-get nor Homebrew here. docs/install.md lists what to install." >&2
    exit 1
fi
