#include "query/checks/unused/hints.h"

#include "base/patterns.h"
#include "project/outside/stored.h"
#include "python/names.h"
#include "query/checks/tests.h"
#include "query/checks/tools.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

void hints_expose(struct hints *hints, const struct node *node, enum exposure exposure,
                  struct reason reason) {
    if (hints->exposed[node->number].exposure < exposure)
        hints->exposed[node->number] = (struct exposed){exposure, reason};
}

bool hints_because(struct hints *hints, bool holds, const char *text) {
    if (holds)
        hints->reason = (struct reason){text};
    return holds;
}

bool hints_have(struct hints *hints, const struct map *reasons, const char *key) {
    const struct reason *reason = map_get(reasons, str_from(key));
    if (reason)
        hints->reason = *reason;
    return reason;
}

static void keep_first(struct hints *hints, struct map *reasons, struct str key,
                       struct reason reason) {
    if (map_get(reasons, key))
        return;
    struct reason *kept = ARENA_NEW(&hints->index->arena, struct reason);
    *kept = reason;
    map_put(reasons, &hints->index->arena, key, kept);
}

/* A module that is named and never imported is there for whoever loads it by that name. A
 * package's name mostly stands for no more than itself, as in a logger's or an application's. */
static void name_module(struct hints *hints, const struct node *node, bool is_entry_point,
                        struct reason reason) {
    bool is_open = is_entry_point || (!node_is_imported(node) && !node->is_package);
    hints_expose(hints, node, is_open ? EXPOSES_MEMBERS : EXPOSES_VARIABLES, reason);
}

/* Whoever is given the path of a class makes an instance, and calls what it likes. */
static bool name_definition(struct hints *hints, const struct node *node, const char *rest,
                            bool opens_classes, struct reason reason) {
    struct index *index = hints->index;
    const char *name = arena_format(&index->arena, "%s%s", node->file->module->name, rest);
    const struct symbol *definition = resolve(index, name).definition;
    keep_first(hints, &hints->named, str_from(name), reason);
    if (definition && definition->kind == KIND_CLASS && opens_classes)
        keep_first(hints, &hints->of[MENTION_OPENED], str_from(definition->fullname), reason);
    for (const struct symbol *symbol = definition; symbol; symbol = symbol_owner(index, symbol))
        keep_first(hints, &hints->named, str_from(symbol->fullname), reason);
    return definition;
}

enum voice { SAID_BY_TEST, SAID_BY_CODE, SAID_BY_FILE, SAID_BY_ENTRY_POINT };

/* A script is only run. Any other file that is named so is loaded, for its hooks. */
static void name_file(struct hints *hints, const struct node *node, enum voice voice,
                      struct reason reason) {
    bool has_hooks =
        voice == SAID_BY_ENTRY_POINT ||
        (!node_is_imported(node) && !node->is_test_code && !(node->file->flags & FILE_SCRIPT));
    hints_expose(hints, node, has_hooks ? EXPOSES_MEMBERS : EXPOSES_VARIABLES, reason);
}

static void add_name(struct hints *hints, const char *name, enum voice voice,
                     struct reason reason) {
    const char *rest;
    struct nodes nodes = file_graph_named(&hints->graph, name, &rest);
    bool is_resolved = false;
    VEC_EACH (struct node *, node, nodes) {
        bool is_found = *rest && name_definition(hints, *node, rest, voice != SAID_BY_TEST, reason);
        if (!*rest && cstr_ends_with(name, ".py"))
            name_file(hints, *node, voice, reason);
        else if (!*rest)
            name_module(hints, *node, voice == SAID_BY_ENTRY_POINT, reason);
        else if (is_found && voice >= SAID_BY_FILE)
            hints_expose(hints, *node, EXPOSES_ITSELF, reason);
        is_resolved |= is_found || (!*rest && strchr(name, '.'));
    }
    /* Other files are full of dotted names that are not Python's. */
    if (is_resolved || (voice == SAID_BY_FILE && !nodes.count))
        return;
    for (const char *at = name; *at; at += *at == '.') {
        struct str part = {at, strcspn(at, ".")};
        keep_first(hints, &hints->words, part, reason);
        at += part.len;
    }
}

static void add_outside_names(struct hints *hints, enum outside_list list, enum voice voice,
                              const char *text) {
    VEC_EACH (const struct outside_item, item, hints->outside->of[list])
        add_name(hints, item->text, voice, (struct reason){text, item->path, item->line});
}

/* By an excluded file, whose words say what it takes from the module. */
static void add_import(struct hints *hints, const struct outside_item *import) {
    const char *rest;
    struct nodes nodes = file_graph_named(&hints->graph, import->text, &rest);
    VEC_EACH (struct node *, node, nodes)
        hints_expose(hints, *node, EXPOSES_ITSELF,
                     (struct reason){"an excluded file imports it", import->path, import->line});
}

static void add_mentions(struct hints *hints, const struct node *node) {
    static const char *const texts[MENTION_KIND_COUNT] = {
        [MENTION_PREFIX] = "a computed name starts as its name does",
        [MENTION_SUFFIX] = "a computed name ends as its name does",
        [MENTION_DISGUISED] = "its class is passed off as another type",
        [MENTION_ASSUMED] = "a value of unknown type is taken for a class like its own",
        [MENTION_OPENED] = "what holds it is searched for any name",
        [MENTION_OPENED_TO_CAPITALS] = "what holds it is searched for any name",
        [MENTION_OPENED_TO_LISTED] = "what holds it is searched for any name",
        [MENTION_OPENED_TO_PRIVATE] = "what holds it is searched for any name",
        [MENTION_HANDED] = "its class is handed to code that may call any method",
        [MENTION_DUMPED] = "all attributes of its class may be read",
        [MENTION_COLLECTED] = "the subclasses of its base are listed",
    };
    struct arena *arena = &hints->index->arena;
    VEC_EACH (const struct spelling, word, node->mentions.of[MENTION_WORD])
        if (!cstr_equal(word->text, node->file->module->name)) /* as a logger's name is */
            add_name(hints, word->text, node->is_test_code ? SAID_BY_TEST : SAID_BY_CODE,
                     (struct reason){"a string spells its name", node->path, word->line});
    for (enum mention_kind kind = 0; kind < MENTION_KIND_COUNT; kind++) {
        bool is_opened_in_part = kind == MENTION_OPENED_TO_CAPITALS ||
                                 kind == MENTION_OPENED_TO_LISTED ||
                                 kind == MENTION_OPENED_TO_PRIVATE;
        for (size_t i = 0; texts[kind] && i < node->mentions.of[kind].count; i++) {
            const struct spelling *mention = &node->mentions.of[kind].items[i];
            struct str key = str_from(
                kind < MENTION_DISGUISED ? veil(arena, str_from(mention->text)) : mention->text);
            keep_first(hints, &hints->of[is_opened_in_part ? MENTION_OPENED : kind],
                       kind == MENTION_OPENED_TO_LISTED ? name_parent(key) : key,
                       (struct reason){texts[kind], node->path, mention->line});
        }
    }
}

static void expose_file(struct hints *hints, const struct node *node) {
    const char *module = node->file->module->name;
    hints_expose(hints, node, convention_for_file(&hints->graph, node),
                 (struct reason){"a tool or a framework loads its file"});
    if (node->is_test)
        hints_expose(hints, node, EXPOSES_ITSELF, (struct reason){"it holds tests"});
    if (hints_keeps(hints, module) ||
        (hints_is_public(hints, module) && !name_has_private_part(module)))
        hints_expose(hints, node, EXPOSES_ITSELF, (struct reason){"the settings keep it"});
    if (hints_have(hints, &hints->of[MENTION_OPENED], module))
        hints_expose(hints, node, EXPOSES_NAMES, hints->reason);
    VEC_EACH (const struct load, load, node->loaded_by)
        if (load->kind == LOAD_DISCOVERED)
            hints_expose(hints, node, EXPOSES_MEMBERS,
                         (struct reason){"a call imports its module, and may look inside",
                                         load->loader->path, load->line});
    /* What lies in no package and is never imported is there to be loaded by its path. */
    if (hints->graph.blind.count && !node_is_imported(node) && !node->package &&
        !node->is_package && !node->is_test && !(node->file->flags & FILE_SCRIPT))
        hints_expose(hints, node, EXPOSES_MEMBERS,
                     (struct reason){"code that loads any file may load it",
                                     hints->graph.blind.items[0]->path});
    /* A module's last name may be completed to a path, if anything imports by computed names. */
    if (hints->graph.blind.count && !node_is_imported(node) &&
        hints_have(hints, &hints->words, name_last_part(module)))
        name_module(hints, node, false, hints->reason);
}

struct hints hints_gather(struct index *index, struct outside *outside, struct keeping keeping) {
    struct vocabulary vocabulary = {&index->arena};
    mentions_learn_names(index, &vocabulary);
    struct hints hints = {index, outside, keeping,
                          file_graph_read(index, outside, (struct cstr_vec){0}, &vocabulary)};
    outside_reveal(outside, &vocabulary);
    tests_mark(&hints.graph, outside);
    hints.exposed = ARENA_ARRAY(&index->arena, struct exposed, hints.graph.nodes.count);
    add_outside_names(&hints, OUTSIDE_ENTRY_POINTS, SAID_BY_ENTRY_POINT, "an entry point names it");
    add_outside_names(&hints, OUTSIDE_TEST_PLUGINS, SAID_BY_ENTRY_POINT,
                      "pytest is told to load it");
    add_outside_names(&hints, OUTSIDE_NAMES, SAID_BY_FILE, "a file that is not Python names it");
    VEC_EACH (const struct outside_item, import, outside->of[OUTSIDE_IMPORTS])
        add_import(&hints, import);
    VEC_EACH (struct node *, node, hints.graph.nodes)
        add_mentions(&hints, *node);
    struct cstr_vec untold = index_texts(index, sql_names_without_target, NO_VALUES);
    VEC_EACH (const char *, name, untold)
        map_add(&hints.untold, &index->arena, str_from(*name));
    VEC_EACH (struct node *, node, hints.graph.nodes)
        expose_file(&hints, *node);
    /* Only now, as they are no names of modules. */
    VEC_EACH (const struct outside_item, word, outside->of[OUTSIDE_WORDS])
        keep_first(&hints, &hints.words, str_from(word->text),
                   (struct reason){"a template, a notebook or a script spells its name", word->path,
                                   word->line});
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

bool hints_mentions(struct hints *hints, const struct symbol *symbol) {
    struct str name = str_from(symbol->name);
    bool is_mentioned = hints_have(hints, &hints->words, symbol->name);
    struct buf end = {0};
    for (enum mention_kind kind = MENTION_PREFIX; kind <= MENTION_SUFFIX; kind++) {
        for (size_t len = 1; len <= name.len && hints->of[kind].count && !is_mentioned; len++) {
            buf_clear(&end);
            veil_add(&end, kind == MENTION_PREFIX ? str_slice(name, 0, len)
                                                  : str_slice(name, name.len - len, name.len));
            is_mentioned = hints_have(hints, &hints->of[kind], buf_cstr(&end));
        }
    }
    buf_release(&end);
    return is_mentioned;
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
