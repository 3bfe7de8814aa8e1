#!/bin/sh
# Prints the flags that make indexing faster, as far as the compiler, ar and the linker know them.
# Honours CC and AR.
folder=$(mktemp -d) || exit
trap 'rm -rf "$folder"' EXIT

is_known() {
    echo 'int main(void) { return 0; }' | ${CC:-cc} -Werror "$1" -c -x c - -o "$folder/main.o" &&
        ${AR:-ar} rcs "$folder/main.a" "$folder/main.o" &&
        ${CC:-cc} -Werror "$1" "$folder/main.a" -o "$folder/main"
}

offer() {
    if is_known "$1" >/dev/null 2>&1; then echo "$1"; fi
}

echo -O3
offer -flto=auto
# By default GCC has used up its allowance before it gets to the small functions of inference.
offer --param=inline-unit-growth=100
# On x86 it would clear a struct with `rep stos`, which takes longer to start than memset() to end.
offer -mstringop-strategy=libcall
