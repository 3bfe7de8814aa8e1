# Turns the tables beside it into C. "[trait]" or "[trait if library]" starts a list of patterns,
# which have white space between them. The compiler rejects a trait that traits.h lacks.

# The outer letter at one end of a pattern and the one beside it, as far as they are plain.
function plain(outer, inner) {
    return outer !~ /[A-Za-z_]/ ? "" : inner !~ /[A-Za-z_]/ ? outer : outer inner
}

function letter(text, at) { return at <= length(text) ? "'" substr(text, at, 1) "'" : "0" }
function mask(text, at) { return at <= length(text) ? "0xff" : "0" }

function ends(pattern,    size, head, tail) {
    size = length(pattern)
    head = plain(substr(pattern, 1, 1), substr(pattern, 2, 1))
    tail = plain(substr(pattern, size, 1), size > 1 ? substr(pattern, size - 1, 1) : "")
    return "TRAIT_ENDS(" letter(head, 1) ", " letter(head, 2) ", " letter(tail, 2) ", " \
        letter(tail, 1) "), TRAIT_ENDS(" mask(head, 1) ", " mask(head, 2) ", " mask(tail, 2) ", " \
        mask(tail, 1) ")"
}

{ sub(/(^|[ \t])#.*/, "") }

/^\[[a-z_]+( if [a-z_.]+)?\][ \t]*$/ {
    gsub(/[][]/, "")
    trait = "TRAIT_" toupper($1)
    library = NF == 3 ? "\"" $3 "\"" : "0"
    if (!(trait in rows))
        order[++count] = trait
    rows[trait] = rows[trait] ""
    next
}

{
    for (i = 1; i <= NF; i++)
        rows[trait] = rows[trait] "        {\"" $i "\", " library ", " ends($i) "},\n"
}

END {
    print "#include \"semantic/frameworks/traits.h\"\n"
    print "const struct trait_row *const trait_rows[TRAIT_COUNT] = {"
    for (i = 1; i <= count; i++)
        printf "    [%s] = (const struct trait_row[]){\n%s        {0}},\n", order[i], rows[order[i]]
    print "};"
}
