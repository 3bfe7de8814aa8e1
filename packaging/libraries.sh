#!/bin/sh
# Knows the libraries that mcidx is built from. Honours CC, CPPFLAGS and PKG_CONFIG. With STATIC=1
# they are linked in; the C library never is.
#
# usage: libraries.sh check             name those that are missing or too old, and fail if any is
#        libraries.sh cflags | libs     print the compiler's or the linker's flags
#        libraries.sh packages apt|brew print their packages' names
#        libraries.sh headers FOLDER    fill FOLDER with links to their headers
#        libraries.sh licences FOLDER   fill FOLDER with the licences of those that are linked in
set -eu

# Runs a command for each library, with the columns as variables. Fails if any run does.
each() {
    status=0
    while read -r name module oldest debian homebrew headers; do
        "$@" </dev/null || status=1
    done <<END
SQLite    sqlite3      3.37  libsqlite3-dev   sqlite    sqlite3.h
libuv     libuv        1.43  libuv1-dev       libuv     uv.h
libmd     libmd        0     libmd-dev        libmd     md5.h sha1.h sha2.h
xxHash    libxxhash    0.8   libxxhash-dev    xxhash    xxhash.h
inih      inih         0     libinih-dev      inih      ini.h
utf8proc  libutf8proc  0     libutf8proc-dev  utf8proc  utf8proc.h
PCRE2     libpcre2-8   10.34 libpcre2-dev     pcre2     pcre2.h
jsmn      -            0     libjsmn-dev      jsmn      jsmn.h
END
    return $status
}

is_header_only() { [ "$module" = - ]; }
is_static() { [ "${STATIC:-0}" = 1 ]; }
pkg_config() { ${PKG_CONFIG:-pkg-config} "$@"; }
print_module() { is_header_only || echo "$module"; }

complain() {
    echo "$*" >&2
    return 1
}

# Homebrew keeps some packages out of pkg-config's sight, and a bare header out of the compiler's.
add_keg() { export PKG_CONFIG_PATH="${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$brew/opt/$homebrew/lib/pkgconfig"; }
brew=
if [ "$(uname -s)" = Darwin ] && command -v brew >/dev/null; then
    brew=$(brew --prefix)
    each add_keg
fi
brew_flags=${brew:+-idirafter $brew/include}

cflags() {
    # shellcheck disable=SC2046 # One word for each module.
    echo "$(pkg_config --cflags $(each print_module)) $brew_flags"
}

find_header() {
    flags=$brew_flags
    is_header_only || flags=$(pkg_config --cflags "$module")
    # shellcheck disable=SC2086 # Each may hold several words.
    echo "#include <$1>" | ${CC:-cc} $flags ${CPPFLAGS:-} -E - 2>/dev/null |
        sed -n "s|^# 1 \"\(.*/$1\)\".*|\1|p" | sed -n 1p | grep .
}

# Older releases of libuv call theirs libuv_a.a.
find_archive() {
    is_header_only && return
    stem=$(pkg_config --variable=libdir "$module")/lib${module#lib}
    for archive in "$stem.a" "${stem}_a.a"; do
        [ -f "$archive" ] && echo "$archive" && return
    done
    complain "$name has no static library: $stem.a is not there."
}

libs() {
    if is_static; then
        each find_archive
        echo -ldl
    else
        # shellcheck disable=SC2046 # One word for each module.
        pkg_config --libs $(each print_module)
    fi
    echo -lm
    [ "$(uname -s)" != Darwin ] || echo -liconv
}

is_installed() {
    if is_header_only; then find_header "$headers" >/dev/null; else pkg_config --exists "$module"; fi
}

check_one() {
    if ! is_installed; then
        complain "$name is missing: 'make deps' installs it, as Debian's $debian or Homebrew's $homebrew."
    elif ! is_header_only && ! pkg_config --atleast-version="$oldest" "$module"; then
        complain "$name $(pkg_config --modversion "$module") is too old: mcidx needs $oldest or later."
    elif is_static; then
        find_archive >/dev/null
    fi
}

check() {
    for tool in "${CC:-cc}" "${PKG_CONFIG:-pkg-config}"; do
        command -v "${tool%% *}" >/dev/null || complain "$tool is missing: run 'make deps'."
    done
    each check_one
}

print_package() { if [ "$1" = brew ]; then echo "$homebrew"; else echo "$debian"; fi; }

link_headers() {
    for header in $headers; do
        path=$(find_header "$header") && ln -sf "$path" "$1" || return
        # uv.h has its parts in uv/.
        [ ! -d "${path%.h}" ] || ln -sf "${path%.h}" "$1"
    done
}

# A lone header opens with its licence. An archive's comes from the package that installed it.
print_licence() {
    if is_header_only; then
        path=$(find_header "$headers") && sed '/\*\//q' "$path" | grep -qi copyright &&
            sed '/\*\//q' "$path"
    else
        path=$(find_archive) && owner=$(dpkg-query --search "$path") &&
            grep '' "/usr/share/doc/${owner%%:*}/copyright"
    fi
}

save_licence() {
    is_header_only || is_static || return 0
    print_licence >"$1/$name.txt" ||
        complain "Cannot find the licence of $name${path:+ for $path}, so it cannot go into a wheel."
}

case ${1:-}:$# in
check:1 | cflags:1 | libs:1) "$1" ;;
packages:2) each print_package "$2" ;;
headers:2) mkdir -p "$2" && each link_headers "$2" ;;
licences:2) mkdir -p "$2" && each save_licence "$2" ;;
*)
    sed -n 's/^# \(usage: .*\)/\1/p; s/^# \(   *libraries.*\)/\1/p' "$0" >&2
    exit 2
    ;;
esac
