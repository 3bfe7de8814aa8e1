#!/bin/sh
# Prints the flag for link-time optimisation, if the compiler, ar and the linker all know it.
# Honours CC and AR.
folder=$(mktemp -d) || exit
trap 'rm -rf "$folder"' EXIT
{
    echo 'int main(void) { return 0; }' | ${CC:-cc} -flto=auto -c -x c - -o "$folder/main.o" &&
        ${AR:-ar} qcs "$folder/main.a" "$folder/main.o" &&
        ${CC:-cc} -flto=auto "$folder/main.a" -o "$folder/main"
} >/dev/null 2>&1 && echo -flto=auto
