#include "checks/outside.h"

#include "base/file.h"
#include "base/path.h"
#include "checks/patterns.h"
#include "model/names.h"
#include "project/settings.h"
#include "source/walk.h"

#include <ctype.h>

enum { LARGEST_FILE = 1 << 20 }; /* A larger one is data, which nobody writes by hand. */

enum format { FORMAT_NONE, FORMAT_SETTINGS, FORMAT_COMMANDS, FORMAT_TEMPLATE, FORMAT_CODE };

struct reader {
    struct arena *arena, scratch;
    const char *root;
    enum outside_extent extent;
    struct outside *outside;
    struct map seen; /* of outside->names */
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

static void add_name(struct reader *reader, struct str written) {
    if (map_get(&reader->seen, str_from(name_with_dots(&reader->scratch, written))))
        return;
    const char *name = name_with_dots(reader->arena, written);
    map_add(&reader->seen, reader->arena, str_from(name));
    VEC_PUSH(reader->arena, reader->outside->names, name);
}

static bool follows(struct str text, struct str word, struct str before) {
    return str_ends_with(str_slice(text, 0, (size_t)(word.data - text.data)), before);
}

/* A handler may be given with its folders, as in src/jobs/nightly.main. */
static void add_path(struct reader *reader, struct str text, struct str word) {
    const char *start = word.data;
    while (start > text.data &&
           (isalnum((unsigned char)start[-1]) || start[-1] == '_' || start[-1] == '/'))
        start--;
    start += *start == '/';
    char *path =
        arena_cstr(&reader->scratch, (struct str){start, (size_t)(word.data - start) + word.len});
    for (char *slash = path; (slash = strchr(slash, '/'));)
        *slash = '.';
    add_name(reader, str_from(path));
}

/* A single word is too common to count, unless what is before it says that it is a module. */
static void read_commands(struct reader *reader, struct str text) {
    size_t at = 0;
    for (struct str word; (word = name_next_in(text, &at)).data;) {
        bool is_dotted = memchr(word.data, '.', word.len) || memchr(word.data, ':', word.len);
        if (is_dotted || follows(text, word, STR("-m ")) || follows(text, word, STR("-A ")) ||
            follows(text, word, STR("import ")) || follows(text, word, STR("from ")))
            add_name(reader, word);
        if (is_dotted && follows(text, word, STR("/")) && !str_ends_with(word, STR(".py")))
            add_path(reader, text, word);
    }
}

static void read_words(struct reader *reader, struct str text) {
    size_t at = 0;
    for (struct str name; (name = name_next_in(text, &at)).data;) {
        for (size_t start = 0, end = 0; end <= name.len; end++) {
            if (end < name.len && name.data[end] != '.' && name.data[end] != ':')
                continue;
            struct str word = str_slice(name, start, end);
            if (!map_get(&reader->outside->words, word))
                map_add(&reader->outside->words, reader->arena,
                        str_from(arena_cstr(reader->arena, word)));
            start = end + 1;
        }
    }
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

static bool read_file(struct reader *reader, const char *path, struct error *error) {
    enum format format = format_of(path);
    if (format == FORMAT_NONE || (reader->extent == OUTSIDE_SETTINGS && format != FORMAT_SETTINGS))
        return true;
    const char *absolute = path_join(&reader->scratch, reader->root, path);
    struct stat status;
    if (stat(absolute, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > LARGEST_FILE)
        return true;
    if (!file_read(absolute, LARGEST_FILE, &reader->text, error))
        return error_wrap(error, "cannot read %s, which may name Python code", path);
    buf_cstr(&reader->text);
    if (format == FORMAT_SETTINGS)
        read_settings(reader, reader->text.data);
    else if (format == FORMAT_TEMPLATE)
        read_template(reader, reader->text.data);
    else if (format == FORMAT_CODE)
        read_code(reader, path, reader->text.data);
    else
        read_commands(reader, buf_str(&reader->text));
    return true;
}

/* One that cannot be listed is among the index's unread parts, or is not there. */
static bool read_folder(struct reader *reader, const char *folder, struct cstr_vec excludes,
                        struct error *error) {
    struct arena *scratch = &reader->scratch;
    struct folder_items items = {0};
    arena_reset(scratch);
    folder_list(scratch, path_join(scratch, reader->root, folder), &items, &(struct error){0});
    VEC_EACH (const struct folder_item, item, items) {
        const char *path = path_join(scratch, cstr_equal(folder, ".") ? "" : folder, item->name);
        if (!item->is_folder && (path[0] == '.' || !walk_is_python(path)) &&
            !patterns_match_any(excludes, path) && !read_file(reader, path, error))
            return false;
    }
    return true;
}

bool outside_read(struct arena *arena, const char *root, struct cstr_vec excludes,
                  enum outside_extent extent, struct outside *outside, struct error *error) {
    static const char *const hidden[] = {".github/workflows", ".github/scripts", ".circleci",
                                         ".ci"};
    *outside = (struct outside){0};
    struct reader reader = {arena, .root = root, .extent = extent, .outside = outside};
    if (!file_is_folder(root))
        return error_set(error, "the project's folder, %s, is gone, and its entry points with it",
                         root);
    struct walk walk = walk_project(arena, root, excludes);
    bool ok = true;
    VEC_EACH (const struct walked, folder, walk.folders)
        ok = ok && read_folder(&reader, folder->path, excludes, error);
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        ok = ok && read_folder(&reader, hidden[i], excludes, error);
    arena_release(&reader.scratch);
    buf_release(&reader.text);
    return ok;
}
