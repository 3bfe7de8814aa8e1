/* What the settings of pytest, of packaging and of other tools say about the code. */
#include "project/outside/reader.h"

#include "base/file.h"
#include "base/path.h"
#include "base/patterns.h"
#include "project/toml.h"
#include "python/names.h"

#include <strings.h>

/* In the order in which pytest's findpaths.py tries them. A file of pytest's own counts even if it
 * is empty. */
static const struct {
    const char *name, *section;
    bool is_shared;
} pytest_files[] = {
    {"pytest.toml", "pytest"},
    {".pytest.toml", "pytest"},
    {"pytest.ini", "pytest"},
    {".pytest.ini", "pytest"},
    {PYPROJECT_FILE, "tool.pytest", true},
    {"tox.ini", "pytest", true},
    {"setup.cfg", "tool:pytest", true},
};

bool outside_is_settings_file(const char *path) {
    for (size_t i = 0; i < COUNT_OF(pytest_files); i++)
        if (cstr_equal(path_name(path), pytest_files[i].name))
            return true;
    return false;
}

static bool load(struct outside_reader *reader, const char *path, struct ini_sections *sections) {
    return config_load(&reader->scratch, path_join(&reader->scratch, reader->walk->root, path),
                       sections, &(struct error){0});
}

/* A path that the file in hand gives, from the root. */
static const char *beside(struct outside_reader *reader, const char *path) {
    struct arena *scratch = &reader->scratch;
    const char *folder = arena_format(scratch, "/%s", path_parent(scratch, reader->path));
    const char *whole = path_without_dots(scratch, arena_format(scratch, "%s/%s", folder, path));
    return whole[1] ? whole + 1 : ".";
}

/* The section that pytest reads in the file in hand, or NULL if it reads another file or none. */
static const char *pytest_section(struct outside_reader *reader) {
    for (size_t i = 0; i < COUNT_OF(pytest_files) && outside_is_settings_file(reader->path); i++) {
        const char *path = beside(reader, pytest_files[i].name);
        bool counts = !pytest_files[i].is_shared &&
                      file_exists(path_join(&reader->scratch, reader->walk->root, path));
        struct ini_sections sections = {0};
        if (pytest_files[i].is_shared)
            load(reader, path, &sections);
        VEC_EACH (const struct ini_section, section, sections)
            counts |= name_is_within(section->name, pytest_files[i].section);
        if (counts)
            return cstr_equal(path, reader->path) ? pytest_files[i].section : NULL;
    }
    return NULL;
}

static struct ini_texts words_of(struct arena *arena, const struct ini_key *key) {
    static const char separators[] = " \t\r\n,\"'";
    struct ini_texts words = {0};
    VEC_EACH (const struct ini_text, line, key->lines) {
        char *rest = NULL;
        for (char *word = strtok_r(arena_strdup(arena, line->text), separators, &rest); word;
             word = strtok_r(NULL, separators, &rest))
            VEC_PUSH(arena, words, (struct ini_text){word, line->line});
    }
    return words;
}

static void add_text_tests(struct outside_reader *reader, const char *pattern) {
    const char *folder = beside(reader, ".");
    VEC_EACH (const char *, path, reader->walk->other_files)
        if ((cstr_equal(folder, ".") || path_below(folder, *path)) &&
            pattern_matches(pattern, path_name(*path)))
            outside_add(reader, OUTSIDE_TEXT_TESTS, str_from(*path));
}

/* The value of an option, be it attached or the next word. NULL if `word` is another option. */
static const char *value_of(const struct ini_text *word, struct ini_texts words,
                            const char *option) {
    if (!cstr_starts_with(word->text, option))
        return NULL;
    const char *attached = word->text + strlen(option);
    if (*attached)
        return attached + (*attached == '=');
    return word + 1 < words.items + words.count ? word[1].text : "";
}

static void read_option(struct outside_reader *reader, const struct ini_text *word,
                        struct ini_texts words) {
    const char *value;
    if ((value = value_of(word, words, "-p")) || (value = value_of(word, words, "--ds")))
        outside_add(reader, OUTSIDE_TEST_PLUGINS, str_from(value));
    else if ((value = value_of(word, words, "--doctest-glob")))
        add_text_tests(reader, value);
    else if (cstr_equal(word->text, "--doctest-modules") ||
             cstr_equal(word->text, "--doctest-plus"))
        outside_add(reader, OUTSIDE_DOCTESTED, STR(""));
    else if (word->text[0] != '-' && file_is_folder(path_join(&reader->scratch, reader->walk->root,
                                                              beside(reader, word->text))))
        outside_add(reader, OUTSIDE_TEST_PATHS, str_from(beside(reader, word->text)));
}

static void read_pytest_key(struct outside_reader *reader, const struct ini_key *key) {
    struct ini_texts words = words_of(&reader->scratch, key);
    VEC_EACH (const struct ini_text, word, words) {
        struct str text = str_from(word->text);
        reader->line = word->line;
        if (cstr_equal(key->name, "addopts"))
            read_option(reader, word, words);
        else if (strcasecmp(key->name, "DJANGO_SETTINGS_MODULE") == 0)
            outside_add(reader, OUTSIDE_TEST_PLUGINS, text);
        else if (cstr_equal(key->name, "python_files"))
            outside_add(reader, OUTSIDE_TEST_FILES, text);
        else if (cstr_equal(key->name, "python_classes") ||
                 cstr_equal(key->name, "python_functions"))
            outside_add(reader, OUTSIDE_TEST_NAMES,
                        str_from(arena_format(&reader->scratch, "%s%s", word->text,
                                              strpbrk(word->text, "*?[") ? "" : "*")));
        else if (cstr_equal(key->name, "norecursedirs"))
            outside_add(reader, OUTSIDE_NOT_TESTED, text);
        else if (cstr_equal(key->name, "testpaths"))
            outside_add(reader, OUTSIDE_TEST_PATHS, str_from(beside(reader, word->text)));
        else if (cstr_equal(key->name, "pythonpath"))
            outside_add(reader, OUTSIDE_IMPORT_ROOTS, str_from(beside(reader, word->text)));
    }
}

static void read_import_roots(struct outside_reader *reader, const char *place,
                              const struct ini_key *key) {
    static const char *const roots[] = {"*.packages.find.where",
                                        "tool.setuptools.package-dir.",
                                        "options.package_dir",
                                        "tool.poetry.packages.from",
                                        "tool.pdm.build.package-dir",
                                        "tool.hatch.build*.sources",
                                        "tool.maturin.python-source",
                                        "tool.uv.build-backend.module-root",
                                        "*mypy.mypy_path",
                                        NULL};
    bool has_packages = pattern_matches("tool.hatch.build*.packages", place);
    if (!has_packages && !patterns_match(roots, place))
        return;
    struct ini_texts words = words_of(&reader->scratch, key);
    VEC_EACH (const struct ini_text, word, words) {
        const char *path = beside(reader, word->text + (word->text[0] == '='));
        if (!cstr_equal(word->text, "="))
            outside_add(reader, OUTSIDE_IMPORT_ROOTS,
                        str_from(has_packages ? path_parent(&reader->scratch, path) : path));
    }
}

/* An entry point may have spaces around its colon. */
static char *close_colons(char *value) {
    char *end = value;
    for (const char *at = value; *at; at++) {
        while (*at == ':' && end > value && end[-1] == ' ')
            end--;
        if (*at != ' ' || end == value || end[-1] != ':')
            *end++ = *at;
    }
    *end = '\0';
    return value;
}

static void read_entry_points(struct outside_reader *reader, const char *place, const char *line) {
    static const char *const places[] = {"*scripts*", "*entry?points*", "*plugins*", NULL};
    if (!patterns_match(places, place))
        return;
    const char *value = close_colons(arena_strdup(&reader->scratch, line));
    size_t at = 0;
    for (struct str word; (word = name_next_in(str_from(value), &at)).data;) {
        if (value[at + strspn(value + at, " \"")] == '=') /* the entry point's own name */
            continue;
        struct str name = str_from(name_with_dots(&reader->scratch, word));
        outside_add(reader, OUTSIDE_ENTRY_POINTS, name);
        if (strstr(place, "pytest11"))
            outside_add(reader, OUTSIDE_TEST_PLUGINS, name);
    }
}

bool outside_read_settings(struct outside_reader *reader) {
    const char *for_pytest = pytest_section(reader);
    if (for_pytest)
        outside_add(reader, OUTSIDE_TEST_SETTINGS, STR(""));
    struct ini_sections sections;
    bool is_whole = load(reader, reader->path, &sections);
    VEC_EACH (const struct ini_section, section, sections) {
        VEC_EACH (const struct ini_key, key, section->keys) {
            const char *place = arena_format(&reader->scratch, "%s.%s", section->name, key->name);
            if (for_pytest && name_is_within(section->name, for_pytest))
                read_pytest_key(reader, key);
            read_import_roots(reader, place, key);
            VEC_EACH (const struct ini_text, line, key->lines) {
                reader->line = line->line;
                read_entry_points(reader, place, line->text);
                if (!name_is_within(section->name, "tool.mcidx"))
                    outside_read_commands(reader, str_from(line->text));
            }
        }
    }
    return is_whole;
}
