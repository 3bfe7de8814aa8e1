#compdef mcidx
# Zsh completion for mcidx. The program itself knows its commands, options and names.

local offers
offers=$(${~words[1]} __complete -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)
if (( $? == 1 )); then
    compset -P '--*='
    _files
elif (( CURRENT > 2 )) && [[ $PREFIX != -* ]]; then
    # A name may go on with a dot, which then takes the place of the space.
    compadd -S ' ' -r '. ' -- ${(f)offers}
else
    compadd -- ${(f)offers}
fi
