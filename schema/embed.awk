# Turns the named blocks of .sql files into C strings: "-- name: find_module" starts sql_find_module.
# With -v part=header it prints the declarations, and otherwise the definitions.

function end_block() {
    if (is_open && part != "header")
        print ";\n"
    is_open = 0
}

BEGIN {
    print "/* Generated from the .sql files in schema/ by embed.awk. */"
    if (part == "header")
        print "#ifndef MCIDX_SQL_H\n#define MCIDX_SQL_H"
    else
        print "#include \"sql.h\"\n"
}

FNR == 1 { end_block() }

$1 == "--" && $2 == "name:" {
    end_block()
    is_open = 1
    all = all "    sql_" $3 ",\n"
    print (part == "header" ? "extern const char sql_" $3 "[];" : "const char sql_" $3 "[] =")
    next
}

is_open && part != "header" {
    gsub(/\\/, "&&")
    gsub(/["?]/, "\\\\&")
    print "    \"" $0 "\\n\""
}

END {
    end_block()
    if (part == "header")
        print "extern const char *const sql_all[]; /* ends with NULL */\n#endif"
    else
        print "const char *const sql_all[] = {\n" all "    0,\n};"
}
