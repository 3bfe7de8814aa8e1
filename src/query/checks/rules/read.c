#include "query/checks/rules/rule.h"

#include "base/path.h"
#include "base/patterns.h"
#include "python/names.h"
#include "query/imports/answers.h"
#include "semantic/frameworks/traits.h"
#include "semantic/symbols/files.h"

/* Each list starts with the key that makes a rule of that kind. */
static const char *const keys[RULE_KIND_COUNT][4] = {
    [RULE_LAYERS] = {"layers", "kinds"},
    [RULE_ACYCLIC] = {"acyclic", "kinds"},
    [RULE_FORBID] = {"forbid", "in", "except"},
    [RULE_SQL] = {"sql"},
};

struct reader {
    const struct namer *namer;
    const struct settings *settings;
    const struct settings_section *section;
    struct error *error;
};

#define FAIL(reader, line, ...)                                                                    \
    settings_fail((reader)->settings, line, (reader)->error, __VA_ARGS__)

static const char *advice_for(struct arena *arena, const struct miss *miss) {
    if (miss->suggestions.count)
        return arena_format(arena, ". Did you mean %s?", miss->suggestions.items[0]);
    return miss->cause ? arena_format(arena, ". %s", miss->cause) : "";
}

/* A cache has no module that nothing imports, and none that is not installed. */
static bool is_in_unread_module(const struct namer *namer, const char *name) {
    struct index *index = namer->index;
    for (struct str above = str_from(name); above.data; above = name_parent(above)) {
        const char *module = arena_cstr(&index->arena, above);
        if (index_module(index, above))
            return false;
        if (trait_matches(TRAIT_STANDARD_MODULE, module) ||
            naming_modules(namer, module).is_imported)
            return true;
    }
    return false;
}

bool subject_read(const struct namer *namer, const struct settings *settings, struct ini_text item,
                  struct subject *subject, struct error *error) {
    struct index *index = namer->index;
    struct module_choice choice = naming_modules(namer, item.text);
    *subject = (struct subject){choice.name, choice.name};
    if (choice.is_indexed || choice.is_imported)
        return true;
    struct naming naming = naming_read(namer, item.text, NAMING_NAMES);
    const struct symbol *definition = naming.resolution.definition;
    if (!definition && is_in_unread_module(namer, choice.name))
        return true;
    if (!definition)
        return settings_fail(settings, item.line, error, "%s matches nothing: %s%s", item.text,
                             naming.miss.account, advice_for(&index->arena, &naming.miss));
    *subject = (struct subject){naming.resolution.name, definition->fullname,
                                definition->kind == KIND_MODULE ? NULL : definition};
    const char *above = arena_cstr(&index->arena, name_parent(str_from(subject->label)));
    if (above && symbol_is_member(definition))
        subject->class = resolve(index, naming_from_here(namer, above)).definition;
    return true;
}

const struct subject *subjects_around(struct subjects subjects, const char *name) {
    VEC_EACH (const struct subject, subject, subjects)
        if (name_is_within(name, subject->name))
            return subject;
    return NULL;
}

static bool is_in_project(struct index *index, const struct subject *subject) {
    return files_has_package(index,
                             subject->symbol ? subject->symbol->module->name : subject->name);
}

static void match_table(struct index *index, const char *pattern, const struct symbol *owner,
                        struct cstr_vec *names) {
    struct symbols table = symbol_table(index, owner);
    VEC_EACH (const struct symbol *, item, table) {
        const struct symbol *entry = *item;
        if (entry->kind == KIND_CROSS_REF || entry->flags & (BINDING_SYNTHETIC | BINDING_FOREIGN))
            continue;
        if (pattern_matches(pattern, entry->fullname))
            VEC_PUSH(&index->arena, *names, entry->fullname);
        else if (entry->kind == KIND_CLASS)
            match_table(index, pattern, entry, names);
    }
}

/* The outermost modules and definitions that a pattern matches. One that starts with * is about the
 * project. */
static struct cstr_vec names_matching(struct index *index, const char *pattern, bool only_own,
                                      bool only_modules) {
    struct cstr_vec names = {0};
    size_t plain = strcspn(pattern, "*");
    const char *matched = NULL;
    struct modules modules = index_modules(index, NULL);
    VEC_EACH (struct module *, item, modules) {
        const char *name = (*item)->name;
        size_t shared = strlen(name) < plain ? strlen(name) : plain;
        if (strncmp(name, pattern, shared) != 0 || (matched && name_is_within(name, matched)) ||
            ((only_own || !plain) && !files_has_package(index, name)))
            continue;
        if (pattern_matches(pattern, name)) {
            matched = name;
            VEC_PUSH(&index->arena, names, name);
        } else if (!only_modules)
            match_table(index, pattern, (*item)->symbol, &names);
    }
    return names;
}

enum { NEEDS_MODULES = 1 << 0, NEEDS_PROJECT = 1 << 1 };

static bool read_subjects(const struct reader *reader, const char *key, unsigned needs,
                          struct subjects *subjects) {
    struct index *index = reader->namer->index;
    const struct setting *setting = settings_get(reader->section, key);
    if (!setting)
        return true;
    VEC_EACH (struct ini_text, item, setting->items) {
        struct cstr_vec names = {&item->text, 1, 1};
        if (strchr(item->text, '*') && !naming_modules(reader->namer, item->text).is_indexed)
            names = names_matching(index, naming_from_here(reader->namer, item->text),
                                   needs & NEEDS_PROJECT, needs & NEEDS_MODULES);
        if (!names.count)
            return FAIL(reader, item->line, "%s matches nothing", item->text);
        VEC_EACH (const char *, name, names) {
            struct subject subject;
            struct ini_text one = *item;
            one.text = *name;
            if (!subject_read(reader->namer, reader->settings, one, &subject, reader->error))
                return false;
            if (needs & NEEDS_MODULES && subject.symbol)
                return FAIL(reader, item->line, "%s takes packages and modules, and %s is none",
                            key, item->text);
            if (needs & NEEDS_PROJECT && !is_in_project(index, &subject))
                return FAIL(reader, item->line, "%s matches none of the project's files",
                            item->text);
            subject.rank = (int)(item - setting->items.items);
            VEC_PUSH(&index->arena, *subjects, subject);
        }
    }
    return true;
}

static bool read_import_kinds(const struct reader *reader, unsigned otherwise, unsigned *kinds) {
    const struct setting *setting = settings_get(reader->section, "kinds");
    *kinds = setting ? 0 : otherwise;
    if (!setting)
        return true;
    VEC_EACH (const struct ini_text, item, setting->items) {
        enum import_kind kind = 0;
        while (kind < IMPORT_IMPLIED && !cstr_equal(item->text, import_kind_names[kind]))
            kind++;
        if (kind == IMPORT_IMPLIED)
            return FAIL(reader, item->line,
                        "unknown kind of import '%s'. Choose from eager, deferred, typing",
                        item->text);
        *kinds |= 1U << kind;
    }
    return true;
}

static bool check_layers(const struct reader *reader, int line, struct subjects layers) {
    if (!layers.count || !layers.items[layers.count - 1].rank)
        return FAIL(reader, line, "layers takes two names or more, with commas between them");
    struct map seen = {0};
    bool has_own = false;
    VEC_EACH (const struct subject, layer, layers) {
        if (!map_add(&seen, &reader->namer->index->arena, str_from(layer->name)))
            return FAIL(reader, line, "%s is among the layers twice", layer->label);
        has_own |= layer->rank && is_in_project(reader->namer->index, layer);
    }
    return has_own || FAIL(reader, line, "no layer after the first has any of the project's files");
}

static bool read_query(const struct reader *reader, const struct setting *setting,
                       struct rule *rule) {
    struct arena *arena = &reader->namer->index->arena;
    if (setting->items.count > 1)
        return FAIL(reader, setting->line, "sql takes the path of one file that holds a query");
    rule->query_label = setting->items.items[0].text;
    const char *path = path_join(arena, reader->namer->working_folder,
                                 path_with_slashes(arena, rule->query_label));
    struct str text;
    if (!ini_load(arena, path, &text, reader->error))
        return error_wrap(reader->error, "%s:%d: %s", reader->settings->path, setting->line,
                          rule->query_label);
    rule->query = arena_cstr(arena, text);
    return rule->query || FAIL(reader, setting->line, "there is no file %s", rule->query_label);
}

static bool read_kind(const struct reader *reader, enum rule_kind *kind) {
    static const char *const all[] = {"layers", "acyclic", "forbid", "sql",
                                      "in",     "except",  "kinds",  NULL};
    const struct settings_section *section = reader->section;
    if (!settings_check_keys(reader->settings, section, all, reader->error))
        return false;
    for (*kind = 0; *kind < RULE_KIND_COUNT && !settings_get(section, keys[*kind][0]);)
        ++*kind;
    if (*kind == RULE_KIND_COUNT)
        return FAIL(reader, section->line, "the rule needs one of layers, acyclic, forbid and sql");
    VEC_EACH (const struct setting, setting, section->settings) {
        const char *const *key = keys[*kind];
        while (*key && !cstr_equal(*key, setting->key))
            key++;
        if (!*key)
            return FAIL(reader, setting->line, "%s does not go with %s in one rule", setting->key,
                        keys[*kind][0]);
        if (!setting->items.count)
            return FAIL(reader, setting->line, "%s has no value", setting->key);
    }
    return true;
}

static bool read_rule(const struct reader *reader, struct rule *rule) {
    *rule = (struct rule){reader->section->name, reader->section->line};
    if (!read_kind(reader, &rule->kind))
        return false;
    const struct setting *main = settings_get(reader->section, keys[rule->kind][0]);
    switch (rule->kind) {
    case RULE_LAYERS:
        return read_subjects(reader, main->key, NEEDS_MODULES, &rule->subjects) &&
               check_layers(reader, main->line, rule->subjects) &&
               read_import_kinds(reader, WRITTEN_KINDS, &rule->import_kinds);
    case RULE_ACYCLIC:
        return read_subjects(reader, main->key, NEEDS_MODULES | NEEDS_PROJECT, &rule->subjects) &&
               read_import_kinds(reader, 1U << IMPORT_EAGER, &rule->import_kinds);
    case RULE_FORBID:
        return read_subjects(reader, main->key, 0, &rule->subjects) &&
               read_subjects(reader, "in", NEEDS_PROJECT, &rule->within) &&
               read_subjects(reader, "except", NEEDS_PROJECT, &rule->except);
    default:
        return read_query(reader, main, rule);
    }
}

bool rules_read(const struct namer *namer, const struct settings *settings, struct rules *rules,
                struct error *error) {
    *rules = (struct rules){0};
    VEC_EACH (const struct settings_section, section, settings->sections) {
        struct rule rule;
        if (section->kind != SECTION_RULE)
            continue;
        if (!read_rule(&(struct reader){namer, settings, section, error}, &rule))
            return false;
        VEC_PUSH(&namer->index->arena, *rules, rule);
    }
    return true;
}
