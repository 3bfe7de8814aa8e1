#include "query/checks/unused/hints.h"

#include "base/patterns.h"
#include "python/names.h"
#include "query/checks/tools.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

static void expose(struct hints *hints, const struct node *node, enum exposure exposure) {
    if (hints->exposures[node->number] < exposure)
        hints->exposures[node->number] = exposure;
}

static bool is_imported(const struct node *node) {
    VEC_EACH (const struct load, load, node->loads)
        if (load->kind == LOAD_IMPORTED)
            return true;
    return false;
}

/* Django joins the steps of a look-up with two underscores, as in author__name. */
static void add_words(struct hints *hints, const char *dotted) {
    for (const char *at = dotted; *at; at += *at == '.') {
        struct str part = {at, strcspn(at, ".")};
        map_add(&hints->words, &hints->index->arena, part);
        for (const char *end; (end = strstr(at, "__")) && end < part.data + part.len; at = end + 2)
            map_add(&hints->words, &hints->index->arena, (struct str){at, (size_t)(end - at)});
        map_add(&hints->words, &hints->index->arena,
                (struct str){at, (size_t)(part.data + part.len - at)});
        at = part.data + part.len;
    }
}

/* A module that is named and never imported is there for whoever loads it by that name. A
 * package's name mostly stands for no more than itself, as in a logger's or an application's. */
static void name_module(struct hints *hints, const struct node *node, bool is_entry_point) {
    bool is_open = is_entry_point || (!is_imported(node) && !node->is_package);
    expose(hints, node, is_open ? EXPOSES_MEMBERS : EXPOSES_VARIABLES);
}

/* Whoever is given the path of a class makes an instance, and calls what it likes. */
static bool name_definition(struct hints *hints, const struct node *node, const char *rest,
                            bool opens_classes) {
    struct index *index = hints->index;
    const char *name = arena_format(&index->arena, "%s%s", node->file->module->name, rest);
    const struct symbol *definition = resolve(index, name).definition;
    map_add(&hints->named, &index->arena, str_from(name));
    if (definition && definition->kind == KIND_CLASS && opens_classes)
        map_add(&hints->opened, &index->arena, str_from(definition->fullname));
    for (const struct symbol *symbol = definition; symbol; symbol = symbol_owner(index, symbol))
        map_add(&hints->named, &index->arena, str_from(symbol->fullname));
    return definition;
}

enum voice { SAID_BY_TEST, SAID_BY_CODE, SAID_BY_FILE, SAID_BY_ENTRY_POINT };

static void add_name(struct hints *hints, const char *name, enum voice voice) {
    const char *rest;
    struct nodes nodes = loads_named(&hints->loads, name, &rest);
    bool is_resolved = false;
    VEC_EACH (struct node *, node, nodes) {
        bool is_found = *rest && name_definition(hints, *node, rest, voice != SAID_BY_TEST);
        if (!*rest && cstr_ends_with(name, ".py"))
            expose(hints, *node, EXPOSES_VARIABLES);
        else if (!*rest)
            name_module(hints, *node, voice == SAID_BY_ENTRY_POINT);
        else if (is_found && voice >= SAID_BY_FILE)
            expose(hints, *node, EXPOSES_ITSELF);
        is_resolved |= is_found || (!*rest && strchr(name, '.'));
    }
    /* Other files are full of dotted names that are not Python's. */
    if (!is_resolved && (voice != SAID_BY_FILE || nodes.count))
        add_words(hints, name);
}

/* By an excluded file, whose words say what it takes from the module. */
static void add_import(struct hints *hints, const char *name) {
    const char *rest;
    struct nodes nodes = loads_named(&hints->loads, name, &rest);
    VEC_EACH (struct node *, node, nodes)
        expose(hints, *node, EXPOSES_ITSELF);
}

static void add_strings(struct hints *hints, const struct node *node) {
    struct arena *arena = &hints->index->arena;
    enum voice voice = tools_is_test_code(hints->outside, node) ? SAID_BY_TEST : SAID_BY_CODE;
    VEC_EACH (const char *, word, node->strings.words) {
        const char *last = name_last_part(*word);
        struct str class =
            last != *word ? (struct str){*word, (size_t)(last - *word) - 1} : STR("*");
        if (cstr_equal(last, "__subclasses__"))
            map_add(&hints->collected, arena, class);
        else if (cstr_equal(last, "__dict__"))
            map_add(&hints->dumped, arena, class);
        else if (!cstr_equal(*word, node->file->module->name)) /* as a logger's name is */
            add_name(hints, *word, voice);
    }
    VEC_EACH (const char *, prefix, node->strings.prefixes) {
        if (cstr_ends_with(*prefix, "."))
            map_add(&hints->opened, arena, name_parent(str_from(*prefix)));
        else
            map_add(&hints->prefixes, arena, str_from(*prefix));
    }
    VEC_EACH (const char *, class, node->strings.disguised)
        map_add(&hints->disguised, arena, str_from(*class));
    VEC_EACH (const char *, class, node->strings.assumed)
        map_add(&hints->assumed, arena, str_from(*class));
    VEC_EACH (const char *, suffix, node->strings.suffixes)
        map_add(&hints->suffixes, arena, str_from(*suffix));
}

static void expose_file(struct hints *hints, struct frameworks frameworks,
                        const struct node *node) {
    const char *module = node->file->module->name;
    expose(hints, node, convention_for_file(hints->index, frameworks, node));
    if (tools_collect(hints->outside, node) || hints_keeps(hints, module) ||
        (hints_is_public(hints, module) && !name_has_private_part(module)))
        expose(hints, node, EXPOSES_ITSELF);
    if (map_get(&hints->opened, str_from(module)))
        expose(hints, node, EXPOSES_NAMES);
    VEC_EACH (const struct load, load, node->loads)
        if (load->kind == LOAD_DISCOVERED)
            expose(hints, node, EXPOSES_MEMBERS);

    /* A module's last name may be completed to a path, if anything imports by computed names. */
    if (hints->loads.blind.count && !is_imported(node) &&
        map_get(&hints->words, str_from(name_last_part(module))))
        name_module(hints, node, false);
}

struct hints hints_gather(struct index *index, const struct outside *outside,
                          struct keeping keeping) {
    struct hints hints = {index, outside, keeping, loads_read(index, (struct cstr_vec){0})};
    hints.exposures = ARENA_ARRAY(&index->arena, enum exposure, hints.loads.nodes.count);
    VEC_EACH (const char *, name, outside->names)
        add_name(&hints, *name, SAID_BY_FILE);
    VEC_EACH (const char *, name, outside->entry_points)
        add_name(&hints, *name, SAID_BY_ENTRY_POINT);
    VEC_EACH (const char *, name, outside->test_plugins)
        add_name(&hints, *name, SAID_BY_ENTRY_POINT);
    VEC_EACH (const char *, name, outside->imported)
        add_import(&hints, *name);
    VEC_EACH (struct node *, node, hints.loads.nodes)
        add_strings(&hints, *node);
    struct cstr_vec untold = index_texts(index, sql_names_without_target, NO_VALUES);
    VEC_EACH (const char *, name, untold)
        map_add(&hints.untold, &index->arena, str_from(*name));
    struct frameworks frameworks = {tools_are_used(&hints.loads, "django"),
                                    tools_are_used(&hints.loads, "celery")};
    VEC_EACH (struct node *, node, hints.loads.nodes)
        expose_file(&hints, frameworks, *node);
    VEC_EACH (const char *, word, outside->words) /* only now, as they are no names of modules */
        map_add(&hints.words, &index->arena, str_from(*word));
    return hints;
}

bool hints_recall(struct hints *hints, struct map *verdicts, const struct symbol *symbol,
                  bool (*judge)(struct hints *hints, const struct symbol *symbol)) {
    bool *verdict = map_get(verdicts, symbol_key(symbol));
    if (!verdict) {
        verdict = ARENA_NEW(&hints->index->arena, bool);
        *verdict = judge(hints, symbol);
        map_put(verdicts, &hints->index->arena, symbol_key(symbol), verdict);
    }
    return *verdict;
}

bool hints_mentions(const struct hints *hints, const struct symbol *symbol) {
    struct str name = str_from(symbol->name);
    if (map_get(&hints->words, name))
        return true;
    for (size_t at = 0; at <= name.len; at++)
        if (map_get(&hints->prefixes, str_slice(name, 0, at)) ||
            map_get(&hints->suffixes, str_slice(name, at, name.len)))
            return true;
    return false;
}

bool hints_keeps(const struct hints *hints, const char *fullname) {
    if (!hints->keeping.patterns.count)
        return false;
    for (struct str name = str_from(fullname); name.data; name = name_parent(name))
        if (patterns_match_any(hints->keeping.patterns, arena_cstr(&hints->index->arena, name)))
            return true;
    return false;
}

bool hints_is_public(const struct hints *hints, const char *fullname) {
    VEC_EACH (const char *, package, hints->keeping.packages)
        if (name_is_within(fullname, *package))
            return true;
    return false;
}
