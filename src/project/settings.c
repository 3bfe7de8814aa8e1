#include "project/settings.h"

#include "base/buf.h"
#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "project/spelling.h"
#include "project/toml.h"
#include "python/names.h"

#include <strings.h>

static const char *const section_names[] = {[SECTION_MCIDX] = "mcidx",
                                            [SECTION_UNUSED] = "unused",
                                            [SECTION_AFFECTED] = "affected",
                                            [SECTION_RULE] = "rule",
                                            NULL};

static bool fail_unknown(const struct settings *settings, int line, const char *noun,
                         struct str typed, const char *const *known, struct error *error) {
    struct speller speller = {typed};
    struct buf advice = {0};
    for (const char *const *name = known; *name; name++) {
        speller_offer(&speller, *name);
        buf_format(&advice, "%s%s", name == known ? "Choose from " : ", ", *name);
    }
    if (speller.count) {
        buf_clear(&advice);
        buf_format(&advice, "Did you mean %s?", speller.nearest[0]);
    }
    settings_fail(settings, line, error, "unknown %s '%.*s'. %s", noun, (int)typed.len, typed.data,
                  buf_cstr(&advice));
    buf_release(&advice);
    return false;
}

bool settings_check_keys(const struct settings *settings, const struct settings_section *section,
                         const char *const *known, struct error *error) {
    VEC_EACH (const struct setting, setting, section->settings) {
        const char *const *name = known;
        while (*name && !cstr_equal(*name, setting->key))
            name++;
        if (!*name)
            return fail_unknown(settings, setting->line, "key", str_from(setting->key), known,
                                error);
    }
    return true;
}

const struct settings_section *settings_section(const struct settings *settings,
                                                enum section_kind kind) {
    VEC_EACH (const struct settings_section, section, settings->sections)
        if (section->kind == kind)
            return section;
    return NULL;
}

const struct setting *settings_get(const struct settings_section *section, const char *key) {
    if (section)
        VEC_EACH (const struct setting, setting, section->settings)
            if (cstr_equal(setting->key, key))
                return setting;
    return NULL;
}

/* A comment starts at a # or a ; that starts a word. */
static struct str without_comment(const char *line) {
    size_t end = 0;
    for (size_t at = 0; line[at]; at++) {
        if (strchr("#;", line[at]) && (at == 0 || at > end))
            break;
        if (!strchr(" \t", line[at]))
            end = at + 1;
    }
    return (struct str){line, end};
}

static void add_items(struct arena *arena, struct ini_texts *items, struct str text, int line) {
    char *rest = NULL;
    for (char *piece = strtok_r(arena_cstr(arena, text), ",", &rest); piece;
         piece = strtok_r(NULL, ",", &rest)) {
        struct str item = spelling_trim(piece);
        if (item.len)
            VEC_PUSH(arena, *items, (struct ini_text){arena_cstr(arena, item), line});
    }
}

/* Drops the brackets of a list that is written as in TOML or Python: ["a", "b"]. */
static void unbracket(struct str *first, struct str *last) {
    if (!str_starts_with(*first, STR("[")) || !str_ends_with(*last, STR("]")) ||
        (first->len > 1 && !strchr("\"' ]", first->data[1])))
        return;
    *first = str_slice(*first, 1, first->len);
    last->len--;
}

static struct setting setting_of(struct arena *arena, const struct ini_key *key) {
    struct setting setting = {key->name, key->line};
    size_t count = key->lines.count;
    struct str *lines = ARENA_ARRAY(arena, struct str, count);
    struct buf text = {0};
    for (size_t i = 0; i < count; i++) {
        lines[i] = without_comment(key->lines.items[i].text);
        buf_add_cstr(&text, text.len ? "\n" : "");
        buf_add(&text, lines[i]);
    }
    setting.text = arena_cstr(arena, buf_str(&text));
    buf_release(&text);
    if (count)
        unbracket(&lines[0], &lines[count - 1]);
    for (size_t i = 0; i < count; i++)
        add_items(arena, &setting.items, lines[i], key->lines.items[i].line);
    return setting;
}

/* A section as it is being gathered from the places where it is written. */
struct draft {
    struct settings_section section;
    VEC(struct ini_key *) keys;
    struct map keys_by_name;
};

static void add_keys(struct arena *arena, struct draft *draft, const struct ini_section *written) {
    VEC_EACH (struct ini_key, key, written->keys) {
        struct ini_key *first = map_get(&draft->keys_by_name, str_from(key->name));
        if (first) {
            VEC_EACH (const struct ini_text, line, key->lines)
                VEC_PUSH(arena, first->lines, *line);
        } else {
            map_put(&draft->keys_by_name, arena, str_from(key->name), key);
            VEC_PUSH(arena, draft->keys, key);
        }
    }
}

static bool read_heading(struct arena *arena, const struct settings *settings,
                         const struct ini_section *written, struct settings_section *section,
                         struct error *error) {
    struct str word = {written->name, strcspn(written->name, " \t:")};
    const char *rest = written->name + word.len;
    struct str name = spelling_trim(rest + strspn(rest, " \t:"));
    for (enum section_kind kind = 0; section_names[kind]; kind++) {
        const char *known = section_names[kind];
        if (word.len != strlen(known) || strncasecmp(word.data, known, word.len) != 0)
            continue;
        *section = (struct settings_section){kind, arena_cstr(arena, name), written->line};
        if (kind == SECTION_RULE && !name.len)
            return settings_fail(settings, written->line, error, "name the rule: [rule NAME]");
        return kind == SECTION_RULE || !name.len ||
               settings_fail(settings, written->line, error, "[%s] takes no name", known);
    }
    return fail_unknown(settings, written->line, "section", word, section_names, error);
}

static bool read_sections(struct arena *arena, struct settings *settings,
                          struct ini_sections sections, struct error *error) {
    VEC(struct draft *) drafts = {0};
    struct map by_name[SECTION_RULE + 1] = {0};
    VEC_EACH (const struct ini_section, written, sections) {
        struct settings_section section;
        if (!read_heading(arena, settings, written, &section, error))
            return false;
        struct draft *draft = map_get(&by_name[section.kind], str_from(section.name));
        if (draft && section.kind == SECTION_RULE)
            return settings_fail(settings, section.line, error,
                                 "the rule '%s' is on line %d already. Give this one another name",
                                 section.name, draft->section.line);
        if (!draft) {
            draft = ARENA_NEW(arena, struct draft);
            draft->section = section;
            map_put(&by_name[section.kind], arena, str_from(section.name), draft);
            VEC_PUSH(arena, drafts, draft);
        }
        add_keys(arena, draft, written);
    }
    VEC_EACH (struct draft *, draft, drafts) {
        VEC_EACH (struct ini_key *, key, (*draft)->keys)
            VEC_PUSH(arena, (*draft)->section.settings, setting_of(arena, *key));
        VEC_PUSH(arena, settings->sections, (*draft)->section);
    }
    return true;
}

/* A leading slash means the root, as in .gitignore, unless the path leads into the root. */
static const char *clean_path(struct arena *arena, const char *root, const char *typed) {
    struct str path = str_from(path_shorten(root, path_with_slashes(arena, typed)));
    while (str_starts_with(path, STR("./")) || str_starts_with(path, STR("/")))
        path = str_slice(path, 1, path.len);
    while (str_ends_with(path, STR("/")))
        path.len--;
    return arena_cstr(arena, path);
}

static struct cstr_vec paths_of(struct arena *arena, const char *root,
                                const struct setting *setting) {
    struct cstr_vec paths = {0};
    if (setting)
        VEC_EACH (const struct ini_text, item, setting->items)
            VEC_PUSH(arena, paths, clean_path(arena, root, item->text));
    return paths;
}

/* The tables under [tool.mcidx], with the headings that mcidx.ini would give them. */
static struct ini_sections own_tables(struct arena *arena, struct ini_sections tables) {
    static const char prefix[] = "tool.mcidx";
    struct ini_sections own = {0};
    VEC_EACH (struct ini_section, table, tables) {
        if (!name_is_within(table->name, prefix))
            continue;
        const char *rest = table->name + strlen(prefix);
        char *heading = arena_strdup(arena, *rest ? rest + 1 : "mcidx");
        if (strchr(heading, '.'))
            *strchr(heading, '.') = ' ';
        table->name = heading;
        if (table->keys.count || !cstr_equal(heading, "rule"))
            VEC_PUSH(arena, own, *table);
    }
    return own;
}

static bool load_sections(struct arena *arena, const char *root, const char *shown_root,
                          struct settings *settings, struct ini_sections *sections,
                          struct error *error) {
    const char *folder = cstr_equal(shown_root, ".") ? "" : shown_root;
    struct error cause = {0};
    settings->path = path_join(arena, folder, SETTINGS_FILE);
    settings->is_there = file_exists(path_join(arena, root, SETTINGS_FILE));
    bool ok = config_load(
        arena, path_join(arena, root, settings->is_there ? SETTINGS_FILE : PYPROJECT_FILE),
        sections, &cause);
    if (!settings->is_there) {
        *sections = own_tables(arena, *sections);
        if (!sections->count)
            return true; /* A mistake in other programs' tables is theirs to report. */
        settings->is_there = true;
        settings->path = path_join(arena, folder, PYPROJECT_FILE);
    }
    return ok || error_set(error, "%s:%s", settings->path, cause.message);
}

static bool read_flag(const struct settings *settings, const struct setting *setting, bool *flag,
                      struct error *error) {
    const char *text = setting && setting->items.count == 1 ? setting->items.items->text : "";
    *flag = strcasecmp(text, "true") == 0;
    return !setting || *flag || strcasecmp(text, "false") == 0 ||
           settings_fail(settings, setting->line, error, "%s takes true or false", setting->key);
}

bool settings_read(struct arena *arena, const char *root, const char *shown_root,
                   struct settings *settings, struct error *error) {
    static const char *const own_keys[] = {"exclude", "root", NULL};
    static const char *const affected_keys[] = {"ignore", NULL};
    *settings = (struct settings){0};
    struct ini_sections sections;
    if (!load_sections(arena, root, shown_root, settings, &sections, error) ||
        !read_sections(arena, settings, sections, error))
        return false;
    const struct settings_section *own = settings_section(settings, SECTION_MCIDX);
    const struct settings_section *affected = settings_section(settings, SECTION_AFFECTED);
    settings->excludes = paths_of(arena, root, settings_get(own, "exclude"));
    settings->harmless = paths_of(arena, root, settings_get(affected, "ignore"));
    return (!own || settings_check_keys(settings, own, own_keys, error)) &&
           (!affected || settings_check_keys(settings, affected, affected_keys, error)) &&
           read_flag(settings, settings_get(own, "root"), &settings->is_root, error);
}
