#include "query/checks/unused/unused.h"

#include "query/checks/rules/rule.h"
#include "query/checks/unused/evidence.h"
#include "semantic/frameworks/traits.h"
#include "semantic/symbols/written.h"
#include "sql.h"

bool unused_read_settings(const struct namer *namer, const struct settings *settings,
                          struct keeping *keeping, struct error *error) {
    static const char *const keys[] = {"keep", "public", NULL};
    struct arena *arena = &namer->index->arena;
    const struct settings_section *section = settings_section(settings, SECTION_UNUSED);
    if (!section)
        return true;
    if (!settings_check_keys(settings, section, keys, error))
        return false;
    VEC_EACH (const struct setting, setting, section->settings) {
        bool is_keep = cstr_equal(setting->key, "keep");
        struct cstr_vec *names = is_keep ? &keeping->patterns : &keeping->packages;
        VEC_EACH (const struct ini_text, item, setting->items) {
            struct subject subject = {.name = naming_from_here(namer, item->text)};
            bool is_pattern = is_keep && strpbrk(item->text, "*?[");
            if (!is_pattern && !subject_read(namer, settings, *item, &subject, error))
                return false;
            VEC_PUSH(arena, *names, subject.name);
        }
    }
    return true;
}

struct sweep {
    const struct unused_question *question;
    struct hints hints;
    bool *is_used; /* by the nodes' numbers */
    struct unused_answer answer;
};

static bool is_definition(const struct symbol *entry) {
    return entry->kind != KIND_CROSS_REF &&
           !(entry->flags & (BINDING_SYNTHETIC | BINDING_GENERATED | BINDING_FOREIGN));
}

/* Classes nest no deeper than the parser lets them. */
static bool has_anchor_inside(struct hints *hints, const struct symbol *owner) {
    struct symbols table = symbol_table(hints->index, owner);
    VEC_EACH (const struct symbol *, entry, table)
        if (is_definition(*entry) &&
            (evidence_anchors(hints, *entry) ||
             ((*entry)->kind == KIND_CLASS && has_anchor_inside(hints, *entry))))
            return true;
    return false;
}

/* A script needs no __main__ guard: outside a package any call at the top shows one, and inside
 * it takes the call of a `main`, or the making of an application. */
static void notice_script(struct hints *hints, const struct node *node) {
    struct index *index = hints->index;
    const struct module *module = node->file->module;

    struct cstr_vec calls = index_texts(index, sql_calls_at_top,
                                        VALUES(value_int(module->id), value_cstr(module->name)));
    VEC_EACH (const char *, name, calls) {
        bool runs = (!node->package && !node->is_package) || cstr_equal(*name, "main") ||
                    cstr_equal(*name, "run");
        enum exposure shown = trait_matches(TRAIT_MAKES_APPLICATION, *name) ? EXPOSES_VARIABLES
                              : runs                                        ? EXPOSES_ITSELF
                                                                            : EXPOSES_NOTHING;
        hints_expose(hints, node, shown,
                     (struct reason){"its file looks like a script or an application"});
    }
}

/* Marks a file and the packages around it, as far as the use comes from outside them. */
static void mark_used(struct sweep *sweep, const struct node *node, const struct node *user) {
    for (; node && !(user && node_is_within(user, node)); node = node->package)
        sweep->is_used[node->number] = true;
}

/* Stubs describe code that is elsewhere, so neither they nor the sources beside them are judged. */
static bool is_judged(const struct node *node) {
    const struct module *module = node->file->module;
    return !cstr_ends_with(node->path, ".pyi") && !strchr(module->name, '@') && !module->is_stub;
}

/* If no other package is in use, the project is a library, or its entry is not known. Its own
 * name would then tell the user nothing, so what is in it is judged. */
static void spare_top_packages(struct sweep *sweep) {
    struct nodes nodes = sweep->hints.graph.nodes;
    bool has_used = false;
    VEC_EACH (struct node *, node, nodes)
        has_used |= (*node)->is_package && !(*node)->package && sweep->is_used[(*node)->number];
    VEC_EACH (struct node *, node, nodes)
        if ((*node)->is_package && !(*node)->package &&
            (!has_used || written_all_steps(sweep->hints.index, (*node)->file->module).count))
            sweep->is_used[(*node)->number] = true;
}

static void mark_files(struct sweep *sweep) {
    struct hints *hints = &sweep->hints;
    VEC_EACH (struct node *, node, hints->graph.nodes)
        VEC_EACH (const struct load, load, (*node)->loaded_by)
            mark_used(sweep, *node, load->loader);
    VEC_EACH (struct node *, item, hints->graph.nodes) {
        const struct node *node = *item;
        const struct node *top = node;
        while (top->package)
            top = top->package;
        bool is_in_doubt = !sweep->is_used[node->number] || !sweep->is_used[top->number] ||
                           (node->package && !sweep->is_used[node->package->number]);
        if (is_in_doubt || sweep->question->kinds & 1U << KIND_VARIABLE)
            notice_script(hints, node);
        if (hints->exposed[node->number].exposure || !is_judged(node) ||
            (is_in_doubt && has_anchor_inside(hints, node->file->module->symbol)))
            mark_used(sweep, node, NULL);
    }
    spare_top_packages(sweep);
}

static bool is_asked_for(const struct sweep *sweep, const struct symbol *symbol) {
    return sweep->question->kinds & 1U << symbol->kind &&
           filter_accepts(&sweep->question->filter, symbol->fullname, symbol->module);
}

/* An entry with no place has been deleted since mypy ran, or was never written. */
static void sweep_table(struct sweep *sweep, const struct node *node, const struct symbol *owner) {
    struct hints *hints = &sweep->hints;
    struct symbols table = symbol_table(hints->index, owner);
    VEC_EACH (const struct symbol *, item, table) {
        const struct symbol *entry = *item;
        bool is_class = entry->kind == KIND_CLASS;
        if (!is_definition(entry))
            continue;
        if (!is_asked_for(sweep, entry) || evidence_keeps(hints, node, entry) ||
            (is_class && has_anchor_inside(hints, entry))) {
            if (is_class)
                sweep_table(sweep, node, entry);
            continue;
        }
        struct written_place place = written_place(hints->index, entry);
        if (place.is_known && !(place.flags & (PLACE_IMPORTED | PLACE_STARRED)))
            VEC_PUSH(&hints->index->arena, sweep->answer.found,
                     (struct unused){entry, node->path, place.line,
                                     written_start_line(hints->index, entry), place.end_line});
    }
}

static bool is_listed_whole(const struct sweep *sweep, const struct node *node) {
    return !sweep->is_used[node->number] && is_asked_for(sweep, node->file->module->symbol);
}

static void sweep_file(struct sweep *sweep, const struct node *node) {
    const struct symbol *module = node->file->module->symbol;
    for (const struct node *package = node->package; package; package = package->package)
        if (is_listed_whole(sweep, package))
            return;
    if (is_listed_whole(sweep, node))
        VEC_PUSH(&sweep->hints.index->arena, sweep->answer.found,
                 (struct unused){module, node->path, 1});
    else if (is_judged(node))
        sweep_table(sweep, node, module);
}

static int compare_places(const void *first, const void *second) {
    const struct unused *a = first;
    const struct unused *b = second;
    int order = strcmp(a->path, b->path);
    if (!order)
        order = COMPARE(a->line, b->line);
    return order ? order : strcmp(a->symbol->fullname, b->symbol->fullname);
}

static struct sweep begin(struct index *index, const struct unused_question *question) {
    struct sweep sweep = {question, hints_gather(index, question->outside, question->keeping)};
    sweep.is_used = ARENA_ARRAY(&index->arena, bool, sweep.hints.graph.nodes.count);
    mark_files(&sweep);
    return sweep;
}

static struct reason reason_for_file(struct sweep *sweep, const struct node *node) {
    const struct exposed *exposed = &sweep->hints.exposed[node->number];
    if (!sweep->is_used[node->number])
        return (struct reason){0};
    VEC_EACH (const struct load, load, node->loaded_by)
        if (!node_is_within(load->loader, node))
            return (struct reason){load->kind == LOAD_IMPORTED ? "it is imported"
                                                               : "a string names it",
                                   load->loader->path, load->line};
    return exposed->exposure ? exposed->reason : (struct reason){"something in it is kept"};
}

struct reason unused_explain(struct index *index, const struct unused_question *question,
                             const struct symbol *definition) {
    struct sweep sweep = begin(index, question);
    struct hints *hints = &sweep.hints;
    const struct source_file *file = files_of_module(index, definition->module);
    const struct node *node = file ? file_graph_node(&hints->graph, file->path) : NULL;
    if (!node || !is_judged(node))
        return (struct reason){"only the project's own sources are judged"};
    hints->wants_places = true;
    if (definition->kind == KIND_MODULE || !sweep.is_used[node->number])
        return reason_for_file(&sweep, node);
    bool is_kept =
        evidence_keeps(hints, node, definition) ||
        hints_because(hints, definition->kind == KIND_CLASS && has_anchor_inside(hints, definition),
                      "something in it is kept");
    return is_kept ? hints->reason : (struct reason){0};
}

struct unused_answer unused_find(struct index *index, const struct unused_question *question) {
    struct sweep sweep = begin(index, question);
    const struct file_graph *graph = &sweep.hints.graph;
    VEC_EACH (struct node *, node, graph->nodes) {
        const struct module *module = (*node)->file->module;
        if (!filter_accepts(&question->filter, module->name, module))
            continue;
        sweep.answer.file_count++;
        sweep_file(&sweep, *node);
    }
    VEC_EACH (struct node *, node, graph->blind)
        VEC_PUSH(&index->arena, sweep.answer.blind, (*node)->path);
    VEC_SORT(sweep.answer.found, compare_places);
    return sweep.answer;
}
