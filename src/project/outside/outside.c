#include "project/outside/outside.h"

#include "base/file.h"
#include "base/path.h"
#include "base/patterns.h"
#include "project/outside/reader.h"
#include "python/text.h"

enum {
    LARGEST_BY_HAND = 1 << 20, /* A larger file of settings or commands is data. */
    LARGEST_FILE = 1 << 30,
};

struct format {
    void (*read)(struct outside_reader *reader, struct str text);
    bool may_be_data;
};

/* Any text may be a template, whatever its ending. */
static struct format format_of(const char *path) {
    static const char *const commands[] = {
        "*.yml",         "*.yaml",      "*.json",      "*.conf",    "*.sh",     "*.bat",
        "*.ps1",         "*.mk",        "*.tf",        "*.service", "*.zcml",   "*.pth",
        ".env*",         ".flaskenv",   "*ockerfile*", "Makefile",  "?ustfile", "Procfile*",
        "Containerfile", "Jenkinsfile", "crontab",     NULL};
    static const char *const code[] = {"*.pyx", "*.pyw", "*.wsgi", "*.py", NULL};
    static const char *const templates[] = {"*.html", "*.htm", "*.jinja*", "*.j2", "*.mako",
                                            "*.tmpl", "*.tpl", "*.xml",    NULL};
    static const char *const others[] = {
        "*.[jt]s", "*.[jt]sx", "*.css", "*.map", "*.png",  "*.jp*g",   "*.gif", "*.svg",
        "*.woff*", "*.[pm]o",  "*.pyc", "*.so",  "*.[ch]", "*.[ch]pp", "*.rs",  "*.go",
        "*.lock",  "*.csv",    "*.db",  "*.gz",  "*.zip",  "*.md",     "*.rst", NULL};
    const char *name = path_name(path);
    if (patterns_match(templates, name))
        return (struct format){outside_read_template};
    if (strstr(path, "templates/"))
        return (struct format){outside_read_template, true};
    if (cstr_ends_with(name, ".ipynb"))
        return (struct format){outside_read_notebook};
    if (patterns_match(commands, name))
        return (struct format){outside_read_commands, true};
    if (patterns_match(code, name) || !strchr(name, '.'))
        return (struct format){outside_read_script, true};
    return (struct format){patterns_match(others, name) ? NULL : outside_read_template, true};
}

void outside_add(struct outside_reader *reader, enum outside_list list, struct str text) {
    VEC_PUSH(reader->arena, reader->outside->of[list],
             (struct outside_item){arena_cstr(reader->arena, text), reader->path, reader->line});
}

static const char *turn_to(struct outside_reader *reader, const char *path) {
    reader->path = arena_strdup(reader->arena, path);
    reader->line = 1;
    arena_reset(&reader->scratch);
    return path_join(&reader->scratch, reader->walk->root, reader->path);
}

static void read_file(struct outside_reader *reader, const char *path) {
    static const char *const settings[] = {"*.toml", "*.cfg", "*.ini", NULL};
    bool has_settings = patterns_match(settings, path);
    struct format format =
        has_settings ? (struct format){outside_read_commands, true} : format_of(path);
    if (!format.read || cstr_equal(path_name(path), SETTINGS_FILE))
        return;
    const char *absolute = turn_to(reader, path);
    struct stat status;
    if (stat(absolute, &status) != 0 || !S_ISREG(status.st_mode) ||
        (format.may_be_data && status.st_size > LARGEST_BY_HAND))
        return;
    struct error error = {0};
    if (!file_read(absolute, LARGEST_FILE, &reader->text, &error)) {
        error_wrap(&error, "cannot read %s, which may name Python code", path);
        outside_add(reader, OUTSIDE_PROBLEMS, str_from(error.message));
    } else if (!has_settings || !outside_read_settings(reader)) {
        reader->line = 1;
        format.read(reader, str_from(buf_cstr(&reader->text)));
    }
}

/* Where git has no say, the walk does not enter hidden folders. */
static void read_ci_folders(struct outside_reader *reader, const struct walk_rules *rules) {
    static const char *const hidden[] = {".github/workflows", ".github/scripts", ".circleci",
                                         ".ci"};
    for (size_t i = 0; i < COUNT_OF(hidden); i++) {
        struct folder_items items = {0};
        folder_list(reader->arena, path_join(reader->arena, reader->walk->root, hidden[i]), &items,
                    &(struct error){0});
        VEC_EACH (const struct folder_item, item, items) {
            const char *path = path_join(reader->arena, hidden[i], item->name);
            if (!item->is_folder && !walk_is_withheld(path, rules))
                read_file(reader, path);
        }
    }
}

/* One that cannot be read is passed over, since that may be why it is excluded. */
static void read_excluded(struct outside_reader *reader, const struct walk_rules *rules) {
    struct walk whole = walk_project(reader->arena, reader->walk->root,
                                     &(struct walk_rules){.ignored = rules->ignored});
    VEC_EACH (const struct walked, file, whole.files) {
        struct str text;
        if (walk_is_withheld(file->path, rules) &&
            text_read(&reader->scratch, turn_to(reader, file->path), &text, &(struct error){0}))
            outside_read_excluded(reader, text);
    }
}

struct outside outside_read(struct arena *arena, const struct walk *walk,
                            const struct walk_rules *rules, enum outside_extent extent) {
    struct outside outside = {.files = walk->other_files};
    struct outside_reader reader = {arena, .walk = walk, .outside = &outside};
    bool is_all = extent == OUTSIDE_ALL;
    outside_learn_path(&reader, path_name(walk->root));
    for (size_t i = 0; is_all && i < walk->files.count; i++)
        outside_learn_path(&reader, walk->files.items[i].path);
    VEC_EACH (const char *, path, walk->other_files)
        if (is_all || outside_is_settings_file(*path))
            read_file(&reader, *path);
    if (is_all && !rules->ignored.is_known)
        read_ci_folders(&reader, rules);
    if (is_all && rules->excludes.count)
        read_excluded(&reader, rules);
    arena_release(&reader.scratch);
    buf_release(&reader.text);
    return outside;
}
