# Turns the named blocks of .sql files into C strings: "-- name: find_module" starts sql_find_module.
# Blocks of one name are joined, in the order of the files.
#
# ${NAME} stands for a constant of an enum in a header that is given before the .sql files, or for
# the text after "-- define: NAME" and in the indented comments under it. The compiler then checks
# each constant's value as it was read.
#
# With -v part=header it prints the declarations, and otherwise the definitions.

function read_constant(text,    words) {
    if (split(text, words, " ") == 0)
        return
    if (words[2] == "=")
        next_value = words[4] == "<<" ? words[3] * 2 ^ words[5] : words[3] + 0
    constants[words[1]] = sprintf("%d", next_value++)
}

function read_enum_line(line,    items, count, i) {
    sub(/\/\*.*/, "", line)
    if (sub(/^enum[^{]*[{]/, "", line)) {
        is_in_enum = 1
        next_value = 0
    }
    if (!is_in_enum)
        return
    is_in_enum = !sub(/[}].*/, "", line)
    count = split(line, items, ",")
    for (i = 1; i <= count; i++)
        read_constant(items[i])
}

function expand(line,    name, done) {
    while (match(line, /[$][{][A-Z_0-9]+[}]/)) {
        name = substr(line, RSTART + 2, RLENGTH - 3)
        done = done substr(line, 1, RSTART - 1)
        line = substr(line, RSTART + RLENGTH)
        if (name in definitions) {
            line = definitions[name] line
        } else if (name in constants) {
            done = done constants[name]
            if (!(name in is_checked))
                checks = checks "_Static_assert(" name " == " constants[name] ", \"misread\");\n"
            is_checked[name] = 1
        } else {
            print "embed.awk: " name " is neither a constant nor defined" | "cat >&2"
            exit 1
        }
    }
    return done line
}

function print_block(name,    i, line) {
    print "const char sql_" name "[] ="
    for (i = 1; i <= line_count[name]; i++) {
        line = expand(lines[name, i])
        gsub(/\\/, "&&", line)
        gsub(/["?]/, "\\\\&", line)
        print "    \"" line "\\n\""
    }
    print ";\n"
}

FNR == 1 { block = "" }

FILENAME ~ /[.]h$/ {
    if (FNR == 1)
        includes = includes "#include \"" substr(FILENAME, length("src/") + 1) "\"\n"
    read_enum_line($0)
    next
}

$1 == "--" && $2 == "define:" {
    defined = $3
    definitions[defined] = substr($0, length("-- define: " defined " ") + 1)
    next
}

defined != "" && sub(/^--   */, " ") {
    definitions[defined] = definitions[defined] $0
    next
}

{ defined = "" }

$1 == "--" && $2 == "name:" {
    block = $3
    if (!(block in line_count))
        names[++name_count] = block
    line_count[block] += 0
    next
}

block != "" { lines[block, ++line_count[block]] = $0 }

END {
    print "/* Generated from the .sql files in schema/ by embed.awk. */"
    if (part == "header") {
        print "#ifndef MCIDX_SQL_H\n#define MCIDX_SQL_H"
        for (n = 1; n <= name_count; n++)
            print "extern const char sql_" names[n] "[];"
        print "extern const char *const sql_all[]; /* ends with NULL */\n#endif"
        exit
    }
    print "#include \"sql.h\"\n\n" includes
    for (n = 1; n <= name_count; n++)
        print_block(names[n])
    print "const char *const sql_all[] = {"
    for (n = 1; n <= name_count; n++)
        print "    sql_" names[n] ","
    printf "    0,\n};\n\n%s", checks
}
