# Fish completion for mcidx. The program itself knows its commands, options and names.

function __mcidx_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -e words[1]
    mcidx __complete -- $words "$typed" 2>/dev/null
    if test $status -eq 1
        __fish_complete_path "$typed"
    end
end

complete -c mcidx -f -a '(__mcidx_complete)'
