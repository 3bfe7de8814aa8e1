#include "project/settings.h"

#include "base/buf.h"
#include "base/map.h"
#include "base/path.h"
#include "project/spelling.h"

#include <strings.h>

static const char *const section_names[] = {
    [SECTION_MCIDX] = "mcidx", [SECTION_UNUSED] = "unused", [SECTION_RULE] = "rule", NULL};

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
static const char *clean_exclude(struct arena *arena, const char *root, const char *typed) {
    struct str path = str_from(path_shorten(root, path_with_slashes(arena, typed)));
    while (str_starts_with(path, STR("./")) || str_starts_with(path, STR("/")))
        path = str_slice(path, 1, path.len);
    while (str_ends_with(path, STR("/")))
        path.len--;
    return arena_cstr(arena, path);
}

bool settings_read(struct arena *arena, const char *root, const char *label,
                   struct settings *settings, struct error *error) {
    static const char *const keys[] = {"exclude", NULL};
    *settings = (struct settings){label};
    struct str text;
    if (!ini_load(arena, path_join(arena, root, SETTINGS_FILE), &text, error))
        return error_wrap(error, "%s", label);
    settings->is_there = text.data != NULL;
    struct ini_sections sections = {0};
    struct error cause = {0};
    if (text.data && !ini_read(arena, text, &sections, &cause))
        return error_set(error, "%s:%s", label, cause.message);
    if (!read_sections(arena, settings, sections, error))
        return false;
    const struct settings_section *own = settings_section(settings, SECTION_MCIDX);
    const struct setting *exclude = settings_get(own, "exclude");
    if (exclude)
        VEC_EACH (const struct ini_text, item, exclude->items)
            VEC_PUSH(arena, settings->excludes, clean_exclude(arena, root, item->text));
    return !own || settings_check_keys(settings, own, keys, error);
}
