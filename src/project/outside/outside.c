#include "project/outside/outside.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/patterns.h"
#include "python/binder/imports.h"
#include "python/names.h"
#include "python/text.h"

#include <ctype.h>

enum { LARGEST_FILE = 1 << 20 }; /* A larger one is data, which nobody writes by hand. */

enum format { FORMAT_NONE, FORMAT_SETTINGS, FORMAT_COMMANDS, FORMAT_TEMPLATE, FORMAT_CODE };

struct reader {
    struct arena *arena, scratch;
    const char *root;
    enum outside_extent extent;
    struct outside *outside;
    struct map path_words;   /* of the project's files */
    struct map names, words; /* that `outside` has */
    struct buf text;
};

static enum format format_of(const char *path) {
    static const char *const settings[] = {"*.toml", "*.cfg", "*.ini", NULL};
    static const char *const commands[] = {
        "*.yml",         "*.yaml",      "*.json",      "*.conf",    "*.sh",     "*.bat",
        "*.ps1",         "*.mk",        "*.tf",        "*.service", "*.zcml",   "*.pth",
        ".env*",         ".flaskenv",   "*ockerfile*", "Makefile",  "?ustfile", "Procfile*",
        "Containerfile", "Jenkinsfile", "crontab",     NULL};
    static const char *const code[] = {"*.ipynb", "*.pyx", "*.pyw", "*.wsgi", "*.py", NULL};
    static const char *const templates[] = {"*.html", "*.htm", "*.jinja*", "*.j2", "*.mako",
                                            "*.tmpl", "*.tpl", "*.xml",    NULL};
    const char *name = path_name(path);
    if (patterns_match(templates, name) || strstr(path, "templates/"))
        return FORMAT_TEMPLATE;
    if (patterns_match(settings, name))
        return cstr_equal(name, SETTINGS_FILE) ? FORMAT_NONE : FORMAT_SETTINGS;
    if (patterns_match(commands, name))
        return FORMAT_COMMANDS;
    return patterns_match(code, name) || !strchr(name, '.') ? FORMAT_CODE : FORMAT_NONE;
}

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

static void add_once(struct reader *reader, struct map *seen, struct cstr_vec *list,
                     struct str text) {
    if (map_get(seen, text))
        return;
    const char *copy = arena_cstr(reader->arena, text);
    map_add(seen, reader->arena, str_from(copy));
    VEC_PUSH(reader->arena, *list, copy);
}

/* One that does not start as a project file's name might is not kept: it could be a secret. */
static void add_name(struct reader *reader, struct str written) {
    const char *name = name_with_dots(&reader->scratch, written);
    if (map_get(&reader->path_words, (struct str){name, strcspn(name, ".")}))
        add_once(reader, &reader->names, &reader->outside->names, str_from(name));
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
static void add_path(struct reader *reader, struct str text, struct str word) {
    const char *start = word.data;
    while (start > text.data && (is_in_word(start[-1]) || start[-1] == '/'))
        start--;
    start += *start == '/';
    struct str path = {start, (size_t)(word.data - start) + word.len};
    add_name(reader, str_from(dotted_path(&reader->scratch, path)));
}

/* A single word is too common to count, unless what is before it says that it is a module. */
static void read_commands(struct reader *reader, struct str text) {
    size_t at = 0;
    for (struct str word; (word = name_next_in(text, &at)).data;) {
        bool is_dotted = memchr(word.data, '.', word.len) || memchr(word.data, ':', word.len);
        if (at < text.len && text.data[at] == '@') /* user:password@host */
            continue;
        if (is_dotted || follows(text, word, STR("-m ")) || follows(text, word, STR("-A ")) ||
            follows(text, word, STR("import ")) || follows(text, word, STR("from ")))
            add_name(reader, word);
        if (is_dotted && follows(text, word, STR("/")) && !str_ends_with(word, STR(".py")))
            add_path(reader, text, word);
    }
}

/* The next identifier in a text, from `*at` on; "no value" at the end. */
static struct str next_word(struct str text, size_t *at) {
    while (*at < text.len && !is_in_word(text.data[*at]))
        ++*at;
    size_t start = *at;
    while (*at < text.len && is_in_word(text.data[*at]))
        ++*at;
    return start < *at ? str_slice(text, start, *at) : (struct str){0};
}

static void read_words(struct reader *reader, struct str text) {
    size_t at = 0;
    for (struct str word; (word = next_word(text, &at)).data;)
        add_once(reader, &reader->words, &reader->outside->words, word);
}

/* Takes the words between the braces of Django's, Jinja's and Mako's tags. */
static void read_template(struct reader *reader, const char *text) {
    for (const char *at = text; (at = strchr(at, '{')); at++) {
        if (at[1] != '{' && at[1] != '%' && (at == text || at[-1] != '$'))
            continue;
        struct str tag = {at, strcspn(at, "}")};
        read_words(reader, tag);
        at += tag.len - 1;
    }
}

/* Python that is no project file: a notebook, Cython, or a script with a #! and no ending. */
static void read_code(struct reader *reader, const char *path, const char *text) {
    bool has_ending = strchr(path_name(path), '.');
    const char *python = strstr(text, "python");
    if (has_ending || cstr_starts_with(text, "#!"))
        read_commands(reader, str_from(text));
    if (has_ending ||
        (cstr_starts_with(text, "#!") && python && python < text + strcspn(text, "\n")))
        read_words(reader, str_from(text));
}

static void add_patterns(struct reader *reader, char *value, struct cstr_vec *patterns) {
    static const char punctuation[] = " \t\r,\"'[]";
    for (char *rest, *word = strtok_r(value, punctuation, &rest); word;
         word = strtok_r(NULL, punctuation, &rest))
        VEC_PUSH(reader->arena, *patterns, arena_strdup(reader->arena, word));
}

static void read_pytest_setting(struct reader *reader, const char *key, char *value) {
    struct outside *outside = reader->outside;
    struct str text = str_from(value);
    size_t at = 0;
    for (struct str word; (word = name_next_in(text, &at)).data;)
        if (cstr_equal(key, "DJANGO_SETTINGS_MODULE") || follows(text, word, STR("--ds=")) ||
            follows(text, word, STR("-p ")) || follows(text, word, STR("\"-p\", \"")))
            VEC_PUSH(reader->arena, outside->test_plugins, name_with_dots(reader->arena, word));
    if (cstr_equal(key, "python_files"))
        add_patterns(reader, value, &outside->test_files);
    else if (cstr_equal(key, "python_classes") || cstr_equal(key, "python_functions"))
        add_patterns(reader, value, &outside->test_definitions);
}

/* An entry point may have spaces around its colon. */
static void close_colons(char *value) {
    char *end = value;
    for (const char *at = value; *at; at++) {
        while (*at == ':' && end > value && end[-1] == ' ')
            end--;
        if (*at != ' ' || end == value || end[-1] != ':')
            *end++ = *at;
    }
    *end = '\0';
}

static void read_entry_points(struct reader *reader, char *value, bool is_for_pytest) {
    close_colons(value);
    struct str text = str_from(value);
    size_t at = 0;
    for (struct str word; (word = name_next_in(text, &at)).data;) {
        if (value[at + strspn(value + at, " \"")] == '=') /* the entry point's own name */
            continue;
        const char *name = name_with_dots(reader->arena, word);
        VEC_PUSH(reader->arena, reader->outside->entry_points, name);
        if (is_for_pytest)
            VEC_PUSH(reader->arena, reader->outside->test_plugins, name);
    }
}

static void read_setting(struct reader *reader, const char *section, const char *key, char *value) {
    static const char *const entry_points[] = {"*scripts*", "*entry?points*", "*plugins*", NULL};
    read_commands(reader, str_from(value));
    if (patterns_match(entry_points, section) || patterns_match(entry_points, key))
        read_entry_points(reader, value, strstr(section, "pytest11") || strstr(key, "pytest11"));
    else if (strstr(section, "pytest"))
        read_pytest_setting(reader, key, value);
}

/* TOML and INI agree on this much: a line starts a section or a key, or continues a value. */
static void read_settings(struct reader *reader, char *text) {
    const char *section = "";
    const char *key = "";
    if (cstr_starts_with(text, "\ufeff"))
        text += strlen("\ufeff");
    for (char *rest, *line = strtok_r(text, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        char *start = line + strspn(line, " \t");
        size_t key_len = strcspn(start, " \t=");
        char *equals = start + key_len + strspn(start + key_len, " \t");
        if (*start == '#' || *start == ';')
            continue;
        if (*start == '[' && isalpha((unsigned char)start[1])) {
            section = start;
            key = "";
        } else if (*equals == '=' && *start != '-') {
            start[key_len] = '\0';
            key = start == line || !strstr(key, "pytest11") ? start : key;
            read_setting(reader, section, key, equals + 1);
        } else {
            read_setting(reader, section, key, start);
        }
    }
}

static void read_file(struct reader *reader, const char *path) {
    enum format format = format_of(path);
    if (format == FORMAT_NONE || (reader->extent == OUTSIDE_LOADS && format != FORMAT_SETTINGS))
        return;
    const char *absolute = path_join(&reader->scratch, reader->root, path);
    struct stat status;
    if (stat(absolute, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > LARGEST_FILE)
        return;
    struct error error = {0};
    if (!file_read(absolute, LARGEST_FILE, &reader->text, &error)) {
        error_wrap(&error, "cannot read %s, which may name Python code", path);
        VEC_PUSH(reader->arena, reader->outside->problems,
                 arena_strdup(reader->arena, error.message));
        return;
    }
    buf_cstr(&reader->text);
    if (format == FORMAT_SETTINGS)
        read_settings(reader, reader->text.data);
    else if (format == FORMAT_TEMPLATE)
        read_template(reader, reader->text.data);
    else if (format == FORMAT_CODE)
        read_code(reader, path, reader->text.data);
    else
        read_commands(reader, buf_str(&reader->text));
}

/* One that cannot be listed is among the index's unread parts, or is not there. */
static void read_folder(struct reader *reader, const char *folder, struct cstr_vec excludes) {
    struct arena *scratch = &reader->scratch;
    struct folder_items items = {0};
    arena_reset(scratch);
    folder_list(scratch, path_join(scratch, reader->root, folder), &items, &(struct error){0});
    VEC_EACH (const struct folder_item, item, items) {
        const char *path = path_join(scratch, cstr_equal(folder, ".") ? "" : folder, item->name);
        if (!item->is_folder && (path[0] == '.' || !walk_is_python(path)) &&
            !patterns_match_any(excludes, path))
            read_file(reader, path);
    }
}

/* A name just after a quote may be that of a module. */
static void read_strings(struct reader *reader, struct str text) {
    size_t at = 0;
    for (struct str word; (word = name_next_in(text, &at)).data;)
        if (follows(text, word, STR("\"")) || follows(text, word, STR("'")))
            read_commands(reader, word);
}

/* One that cannot be read is passed over, since that may be why it is excluded. */
static void read_excluded(struct reader *reader, const char *path) {
    struct arena *scratch = &reader->scratch;
    struct str text;
    arena_reset(scratch);
    if (!text_read(scratch, path_join(scratch, reader->root, path), &text, &(struct error){0}))
        return;
    if (reader->extent == OUTSIDE_ALL) {
        read_strings(reader, text);
        read_words(reader, text);
    }
    struct syntax_tree tree = parse_module(scratch, text);
    struct importer importer = {dotted_path(scratch, name_parent(str_from(path)))};
    struct written_imports imports = imports_read(scratch, &tree, importer, NULL);
    VEC_EACH (const struct written_import, import, imports) {
        struct str name =
            import->name.data ? name_join(scratch, import->module, import->name) : import->module;
        VEC_PUSH(reader->arena, reader->outside->importers, path);
        VEC_PUSH(reader->arena, reader->outside->imported, arena_cstr(reader->arena, name));
    }
}

static void add_path_words(struct reader *reader, const char *path) {
    size_t at = 0;
    for (struct str word; (word = next_word(str_from(path), &at)).data;)
        map_add(&reader->path_words, reader->arena, word);
}

struct outside outside_read(struct arena *arena, const struct walk *walk, struct cstr_vec excludes,
                            enum outside_extent extent) {
    static const char *const hidden[] = {".github/workflows", ".github/scripts", ".circleci",
                                         ".ci"};
    struct outside outside = {0};
    struct reader reader = {arena, .root = walk->root, .extent = extent, .outside = &outside};
    add_path_words(&reader, path_name(walk->root));
    VEC_EACH (const struct walked, file, walk->files)
        add_path_words(&reader, file->path);
    VEC_EACH (const struct walked, folder, walk->folders)
        read_folder(&reader, folder->path, excludes);
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        read_folder(&reader, hidden[i], excludes);
    struct walk whole =
        excludes.count ? walk_project(arena, walk->root, (struct cstr_vec){0}) : (struct walk){0};
    VEC_EACH (const struct walked, file, whole.files)
        if (walk_leaves_out(file->path, excludes))
            read_excluded(&reader, file->path);
    arena_release(&reader.scratch);
    buf_release(&reader.text);
    return outside;
}
