# Turns the tables beside it into C. "[trait]" or "[trait if library]" starts a list of patterns,
# which have white space between them. The compiler rejects a trait that traits.h lacks.

function letter(c) { return c ~ /[A-Za-z_]/ ? "'" c "'" : "0" }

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
        rows[trait] = rows[trait] "        {\"" $i "\", " library ", " \
            letter(substr($i, 1, 1)) ", " letter(substr($i, length($i))) "},\n"
}

END {
    print "#include \"semantic/frameworks/traits.h\"\n"
    print "const struct trait_row *const trait_rows[TRAIT_COUNT] = {"
    for (i = 1; i <= count; i++)
        printf "    [%s] = (const struct trait_row[]){\n%s        {0}},\n", order[i], rows[order[i]]
    print "};"
}
