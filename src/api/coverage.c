#include "api/coverage.h"

#include "lookup/resolve.h"
#include "meaning/type_tree.h"

enum { MOST_ALIAS_DEPTH = 100 };

struct surveyor {
    struct index *index;
    struct map causes; /* from a type's text or a name in it, to the causes in the aliases there */
    int depth;

    /* The definition in hand. */
    const struct api_name *name;
    struct tally *tally;
    unsigned found;
};

static unsigned causes_in_aliases(struct surveyor *surveyor, const char *text);

static unsigned causes_behind(struct surveyor *surveyor, const char *name) {
    const struct symbol *alias = resolve_type_name(surveyor->index, name);
    if (!alias || alias->kind != KIND_ALIAS)
        return 0;
    struct annotation target = symbol_declaration(surveyor->index, alias)->type;
    return target.any_causes | causes_in_aliases(surveyor, target.text);
}

static unsigned causes_in_tree(struct surveyor *surveyor, const struct tree *tree) {
    unsigned causes = tree->form == FORM_NAME ? causes_in_aliases(surveyor, tree->text) : 0;
    VEC_EACH (const struct tree *, item, tree->items)
        causes |= causes_in_tree(surveyor, *item);
    return causes;
}

/* A type is no better than the aliases in it. */
static unsigned causes_in_aliases(struct surveyor *surveyor, const char *text) {
    if (!text || !strchr(text, '.') || surveyor->depth == MOST_ALIAS_DEPTH)
        return 0;
    struct arena *arena = &surveyor->index->arena;
    unsigned *causes = map_get(&surveyor->causes, str_from(text));
    if (causes)
        return *causes;
    causes = ARENA_NEW(arena, unsigned); /* Noted first, so that a recursive alias ends here. */
    map_put(&surveyor->causes, arena, str_from(text), causes);
    const struct tree *tree = tree_parse(arena, text);
    surveyor->depth++;
    *causes = tree->form == FORM_NAME && !tree->items.count ? causes_behind(surveyor, text)
                                                            : causes_in_tree(surveyor, tree);
    surveyor->depth--;
    return *causes;
}

static void survey(struct surveyor *surveyor, struct annotation type, const char *role,
                   const char *parameter) {
    static const struct {
        unsigned bit;
        const char *name;
    } gaps[] = {{CAUSE_NO_ANNOTATION, "no_annotation"},
                {CAUSE_BARE_GENERIC, "bare_generic"},
                {CAUSE_MISSING_IMPORT, "missing_import"},
                {CAUSE_ERROR, "error"}};
    unsigned causes = type.any_causes | causes_in_aliases(surveyor, type.text);
    surveyor->found |= causes;
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (causes & gaps[i].bit)
            VEC_PUSH(&surveyor->index->arena, surveyor->tally->gaps,
                     (struct gap){surveyor->name->path, surveyor->name->definition, role, parameter,
                                  type.text, gaps[i].name});
}

static void survey_signature(struct surveyor *surveyor, const struct signature *signature) {
    for (size_t i = 0; i < signature->parameters.count; i++)
        survey(surveyor, signature->parameters.items[i].type, "parameter",
               parameter_label(&surveyor->index->arena, signature, i));
    survey(surveyor, signature->returns, "return", NULL);
}

static void survey_definition(struct surveyor *surveyor, const struct symbol *definition) {
    const struct declaration *declaration = symbol_declaration(surveyor->index, definition);
    survey(surveyor, declaration->type, definition->kind == KIND_PROPERTY ? "return" : "type",
           NULL);
    VEC_EACH (const struct signature, signature, declaration->signatures)
        survey_signature(surveyor, signature);
    VEC_EACH (const struct base, base, declaration->bases)
        survey(surveyor, base->type, "base", NULL);
    if (definition->flags & BINDING_UNKNOWN_BASE)
        survey(surveyor, (struct annotation){"Any", CAUSE_MISSING_IMPORT}, "base", NULL);
}

static void count(struct tally *tally, unsigned causes) {
    tally->symbols++;
    tally->typed += !(causes & ~(unsigned)CAUSE_EXPLICIT);
    tally->explicit_any += causes == CAUSE_EXPLICIT;
}

static int compare_tallies(const void *a, const void *b) {
    return strcmp((*(struct tally *const *)a)->module->name,
                  (*(struct tally *const *)b)->module->name);
}

struct coverage coverage_measure(const struct api *api) {
    struct arena *arena = &api->index->arena;
    struct surveyor surveyor = {api->index};
    struct coverage coverage = {0};
    struct map tallies = {0};
    struct map counted = {0};
    struct api_names listing = api_listing(api);
    VEC_EACH (const struct api_name, name, listing) {
        const struct symbol *definition = name->definition;
        if (!definition || definition->kind == KIND_MODULE || definition->kind == KIND_TYPEVAR ||
            !api_owns(api, definition->module) ||
            (!name->key && !map_add(&counted, arena, symbol_key(definition))))
            continue;
        struct tally *tally = map_get(&tallies, id_key(&definition->module->id));
        if (!tally) {
            tally = ARENA_NEW(arena, struct tally);
            tally->module = definition->module;
            map_put(&tallies, arena, id_key(&definition->module->id), tally);
            VEC_PUSH(arena, coverage.modules, tally);
        }
        surveyor.name = name;
        surveyor.tally = tally;
        surveyor.found = 0;
        if (name->key)
            survey(&surveyor, name->key->type, "type", NULL);
        else
            survey_definition(&surveyor, definition);
        count(tally, surveyor.found);
        count(&coverage.total, surveyor.found);
    }
    VEC_SORT(coverage.modules, compare_tallies);
    return coverage;
}
