# shellcheck shell=bash
# Bash completion for mcidx. The program itself knows its commands, options and names.

_mcidx() {
    local line=${COMP_LINE:0:COMP_POINT} words offers
    # COMP_WORDS is also split at "=" and ":", which mcidx wants whole.
    read -ra words <<<"$line"
    [[ $line == *[[:space:]] ]] && words+=("")
    local typed=${words[${#words[@]} - 1]}
    local replaced=${typed##*[=:]} IFS=$'\n'

    COMPREPLY=()
    offers=$("${words[0]/#\~/$HOME}" __complete -- "${words[@]:1}" 2>/dev/null)
    if [[ $? == 1 ]]; then
        compopt -o filenames 2>/dev/null
        read -rd '' -a COMPREPLY < <(compgen -f -- "$replaced")
        return 0
    fi
    read -rd '' -a COMPREPLY <<<"$offers"
    COMPREPLY=("${COMPREPLY[@]#"${typed%"$replaced"}"}")
    # A name may go on with a dot, so only a command or an option gets a space after it.
    [[ ${#words[@]} -gt 2 && $typed != -* ]] && compopt -o nospace 2>/dev/null
    return 0
}

complete -F _mcidx mcidx
