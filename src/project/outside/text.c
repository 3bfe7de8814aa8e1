/* Takes the names out of files whose formats we do not parse. */
#include "project/outside/reader.h"

#include "python/binder/imports.h"
#include "python/names.h"
#include "python/parse.h"

#include <ctype.h>

static void move_to(struct outside_reader *reader, const char *at) {
    for (; reader->counted < at; reader->counted++)
        reader->line += *reader->counted == '\n';
}

void outside_learn_path(struct outside_reader *reader, const char *path) {
    size_t at = 0;
    for (struct str word; (word = str_next_run(str_from(path), &at, name_may_have)).data;)
        map_add(&reader->path_words, reader->arena, word);
}

/* Only one that starts as the name of a project file might is kept. */
static void add_name(struct outside_reader *reader, struct str written) {
    const char *name = name_with_dots(&reader->scratch, written);
    if (map_get(&reader->path_words, (struct str){name, strcspn(name, ".")}))
        outside_add(reader, OUTSIDE_NAMES, str_from(name));
}

static bool follows(struct str text, struct str word, struct str before) {
    return str_ends_with(str_slice(text, 0, (size_t)(word.data - text.data)), before);
}

static const char *dotted_path(struct arena *arena, struct str path) {
    char *dotted = arena_cstr(arena, path);
    for (char *slash = dotted; (slash = strchr(slash, '/'));)
        *slash = '.';
    return dotted;
}

/* A handler may be given with its folders, as in src/jobs/nightly.main. */
static void add_path(struct outside_reader *reader, struct str text, struct str word) {
    const char *start = word.data;
    while (start > text.data && (name_may_have(start[-1]) || start[-1] == '/'))
        start--;
    start += *start == '/';
    struct str path = {start, (size_t)(word.data - start) + word.len};
    add_name(reader, str_from(dotted_path(&reader->scratch, path)));
}

/* A single word is too common to count, unless what is before it says that it is a module. */
static void read_name(struct outside_reader *reader, struct str text, struct str word) {
    bool is_dotted = memchr(word.data, '.', word.len) || memchr(word.data, ':', word.len);
    if (word.data[word.len] == '@') /* user:password@host */
        return;
    if (is_dotted || follows(text, word, STR("-m ")) || follows(text, word, STR("-A ")) ||
        follows(text, word, STR("import ")) || follows(text, word, STR("from ")))
        add_name(reader, word);
    if (is_dotted && follows(text, word, STR("/")) && !str_ends_with(word, STR(".py")))
        add_path(reader, text, word);
}

static void read_words(struct outside_reader *reader, struct str text) {
    size_t at = 0;
    for (struct str word; (word = str_next_run(text, &at, name_may_have)).data;) {
        move_to(reader, word.data);
        if (!isdigit((unsigned char)word.data[0]))
            outside_add(reader, OUTSIDE_WORDS, word);
    }
}

static void read_names(struct outside_reader *reader, struct str text, bool is_code) {
    size_t at = 0;
    for (struct str word; (word = name_next_in(text, &at)).data;) {
        move_to(reader, word.data);
        read_name(reader, text, word);
        if (is_code)
            read_words(reader, word);
    }
}

void outside_read_commands(struct outside_reader *reader, struct str text) {
    reader->counted = text.data;
    read_names(reader, text, false);
}

/* Takes the words between the braces of Django's, Jinja's and Mako's tags. */
void outside_read_template(struct outside_reader *reader, struct str text) {
    reader->counted = text.data;
    for (const char *at = text.data; (at = strchr(at, '{')); at++) {
        if (at[1] != '{' && at[1] != '%' && (at == text.data || at[-1] != '$'))
            continue;
        struct str tag = {at, strcspn(at, "}")};
        read_words(reader, tag);
        at += tag.len - 1;
    }
}

/* Python that is no project file: Cython, or a script with a #! and no ending. */
void outside_read_script(struct outside_reader *reader, struct str text) {
    bool has_ending = memchr(str_after_last(str_from(reader->path), '/').data, '.',
                             str_after_last(str_from(reader->path), '/').len);
    const char *python = strstr(text.data, "python");
    reader->counted = text.data;
    if (has_ending || str_starts_with(text, STR("#!")))
        read_names(reader, text,
                   has_ending || (python && python < text.data + strcspn(text.data, "\n")));
}

/* Reads the JSON string that starts at `at`, with spaces for its escapes. Returns its end. */
static char *read_json_string(struct outside_reader *reader, char *at) {
    char *start = ++at;
    for (; *at && *at != '"'; at++)
        if (*at == '\\' && at[1])
            at[0] = at[1] = ' ';
    read_names(reader, (struct str){start, (size_t)(at - start)}, true);
    return at + (*at != '\0');
}

/* Only the cells' sources, since an output may hold anything. A quote inside a JSON string has a
 * backslash before it, so the key cannot be mistaken. */
void outside_read_notebook(struct outside_reader *reader, struct str text) {
    static const char key[] = "\"source\"", between[] = " \t\r\n:[,";
    char *at = arena_cstr(&reader->scratch, text);
    reader->counted = at;
    while ((at = strstr(at, key))) {
        at += strlen(key);
        bool is_list = at[strspn(at, " \t\r\n:")] == '[';
        for (bool is_first = true; (is_first || is_list) && at[strspn(at, between)] == '"';
             is_first = false)
            at = read_json_string(reader, at + strspn(at, between));
    }
}

void outside_read_excluded(struct outside_reader *reader, struct str text) {
    struct arena *scratch = &reader->scratch;
    size_t at = 0;
    reader->counted = text.data;
    for (struct str word; (word = name_next_in(text, &at)).data;) {
        read_words(reader, word);
        if (follows(text, word, STR("\"")) || follows(text, word, STR("'")))
            read_name(reader, word, word);
    }
    struct syntax_tree tree = parse_module(scratch, text);
    struct importer importer = {dotted_path(scratch, name_parent(str_from(reader->path)))};
    struct written_imports imports = imports_read(scratch, &tree, importer, NULL);
    VEC_EACH (const struct written_import, import, imports) {
        reader->line = (int)import->line;
        outside_add(reader, OUTSIDE_IMPORTS,
                    import->name.data ? name_join(scratch, import->module, import->name)
                                      : import->module);
    }
}
