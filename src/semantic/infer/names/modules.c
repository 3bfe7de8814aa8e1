#include "semantic/infer/names/modules.h"

#include "python/binder/all_list.h"
#include "python/literal.h"
#include "python/names.h"

static struct entity *indexed_module(struct job *job, struct str name) {
    const struct module *module = index_module(job->index, name);
    return module ? entity_of_symbol(job, module->symbol) : NULL;
}

static struct entity *new_module(struct job *job, const char *fullname) {
    struct entity *module = ARENA_NEW(job->arena, struct entity);
    *module = (struct entity){KIND_MODULE, .name = str_from(name_last_part(fullname)),
                              .fullname = fullname};
    return module;
}

struct unit *unit_of_source(struct job *job, const struct infer_source *source) {
    struct str key = str_from(source->path ? source->path : source->module);
    struct unit *unit = map_get(&job->units, key);
    if (unit)
        return unit;
    unit = ARENA_NEW(job->arena, struct unit);
    unit->source = *source;
    unit->module = source->is_checked ? indexed_module(job, str_from(source->module)) : NULL;
    struct binder *binder = source->binder ? source->binder : ARENA_NEW(job->arena, struct binder);
    if (!binder->tree)
        *binder = (struct binder){binder->arena ? binder->arena : job->arena, source->tree,
                                  job->index->folder.python_version,
                                  unit->module ? unit->module->symbol->module->platform : NULL};
    unit->source.binder = binder;
    if (!unit->module) {
        unit->module = new_module(job, source->module);
        unit->module->origin = source->origin;
        unit->module->scope = unit_scope(job, unit);
    }
    if (source->origin != ORIGIN_PROJECT)
        VEC_PUSH(job->arena, job->result.libraries, source->module);
    else if (job->unit)
        VEC_PUSH(job->arena, job->result.consulted, source->module);
    map_put(&job->units, job->arena, key, unit);
    return unit;
}

static struct unit *consult(struct job *job, const struct unit *importer, struct str name) {
    struct source_finder finder = job->inferrer->finder;
    if (!finder.find_source)
        return NULL;
    const char *path = importer->source.path ? importer->source.path : "";
    const char *key = arena_format(job->arena, "%s\n%.*s", path, (int)name.len, name.data);
    void *answer = map_get(&job->answers, str_from(key));
    if (!answer) {
        const char *question = key + strlen(path) + 1;
        struct infer_source found = {0};
        bool is_found =
            finder.find_source(finder.context, job->arena, &importer->source, question, &found);
        answer = is_found ? (void *)unit_of_source(job, &found) : job;
        map_put(&job->answers, job->arena, str_from(key), answer);
    }
    return answer == job ? NULL : answer;
}

struct entity *module_of_library(struct job *job, struct str name) {
    static const struct unit library = {{.origin = ORIGIN_STDLIB}};
    void *known = name.len ? map_get(&job->libraries, name) : job;
    if (!known) {
        const struct unit *unit =
            index_module(job->index, name) ? NULL : consult(job, &library, name);
        known = unit ? (void *)unit->module : job;
        map_put(&job->libraries, job->arena, name, known);
    }
    return known == job ? NULL : known;
}

/* A file that mypy has not checked may have a neighbour with the name of a checked module. */
static struct entity *checked_module(struct job *job, const struct unit *importer,
                                     struct str name) {
    struct source_finder finder = job->inferrer->finder;
    struct entity *module = indexed_module(job, name);
    bool may_differ = module && entity_is_the_projects(module) && !importer->source.is_checked &&
                      finder.find_name;
    const char *meant =
        may_differ ? finder.find_name(finder.context, job->arena, &importer->source, name) : NULL;
    return meant ? indexed_module(job, str_from(meant)) : module;
}

struct entity *module_import(struct job *job, struct unit *importer, struct str name) {
    job_ask(job, ASK_NAME, str_after_last(name, '.'));
    struct entity *module = name.len ? checked_module(job, importer, name) : NULL;
    if (module || !name.len)
        return module;
    struct unit *unit = consult(job, importer, name);
    if (unit)
        return unit->module;
    /* A cache can hold a module without the packages above it. */
    return index_has_submodules(job->index, name) ? new_module(job, arena_cstr(job->arena, name))
                                                  : NULL;
}

struct entity *module_of_words(struct job *job, struct unit *importer, unsigned level,
                               const struct syntax *dotted, size_t count) {
    size_t len = 0;
    for (size_t i = 0; i < count; i++)
        len += dotted->child[i]->name.len + (i > 0);
    struct str name = str_slice(dotted->name, 0, len);
    if (!level)
        return module_import(job, importer, name);
    struct str package = str_from(importer->source.module);
    for (unsigned up = importer->source.is_package; up < level && package.data; up++)
        package = name_parent(package);
    if (!package.data || !count)
        return module_import(job, importer, package.data ? package : name);
    return module_import(job, importer, name_join(job->arena, package, name));
}

struct entity *module_after_from(struct job *job, struct unit *unit,
                                 const struct syntax *statement) {
    const struct syntax *dotted = statement->child[0];
    return module_of_words(job, unit, statement->level, dotted, dotted->count);
}

struct entity *import_of_site(struct job *job, const struct site *site) {
    struct unit *unit = site->scope->unit;
    const struct syntax *dotted = site->name->child[0];
    if (site->statement->kind == SYNTAX_IMPORT)
        return module_of_words(job, unit, 0, dotted, site->name->child[1] ? dotted->count : 1);
    struct entity *module = module_after_from(job, unit, site->statement);
    /* `from . import x` in a script looks beside it. */
    if (!module && !site->statement->child[0]->count)
        return module_of_words(job, unit, site->statement->level, dotted, 1);
    return module_member(job, module, dotted->name);
}

struct unit *module_source(struct job *job, const struct entity *module) {
    if (module == job->unit->module)
        return job->unit;
    if (!module->symbol)
        return module->scope ? module->scope->unit : NULL;
    if (module->symbol->module->origin != ORIGIN_PROJECT)
        return NULL;
    struct str name = str_from(module->fullname);
    struct unit *unit = map_get(&job->sources, name);
    if (!unit && (unit = consult(job, job->unit, name)))
        map_put(&job->sources, job->arena, name, unit);
    return unit && unit->module == module ? unit : NULL;
}

struct entity *module_written_member(struct job *job, struct entity *module, struct str name) {
    struct unit *unit = module ? module_source(job, module) : NULL;
    if (!unit)
        return NULL;
    job_ask(job, ASK_NAME, name);
    struct entity *binding = scope_binding(job, unit_scope(job, unit), name);
    return binding ? binding_meaning(job, binding) : module_starred(job, unit, name);
}

static struct entity *declared_member(struct job *job, struct entity *module, struct str name) {
    struct entity *member = NULL;
    if (!module->symbol || entity_recall(job, &module->members, name, &member))
        return member;
    const struct symbol *symbol = symbol_entry(job->index, module->symbol, name);
    member = entity_of_symbol(job, symbol);
    /* A stub's private import does not hide a submodule. */
    if (!member || symbol->flags & BINDING_HIDDEN) {
        struct entity *submodule =
            indexed_module(job, name_join(job->arena, str_from(module->fullname), name));
        member = submodule ? submodule : member;
    }
    return entity_keep(job, &module->members, name, member);
}

struct entity *module_member(struct job *job, struct entity *module, struct str name) {
    if (!module)
        return NULL;
    struct entity *member = declared_member(job, module, name);
    if (!member || entity_is_the_projects(module))
        job_ask(job, ASK_NAME, name);
    if (member)
        entity_ask(job, member);
    if (member || (module->symbol && entity_is_standard(module)))
        return member;
    member = module_written_member(job, module, name);
    if (member)
        return member;
    struct str submodule = name_join(job->arena, str_from(module->fullname), name);
    return entity_is_the_projects(module) ? module_import(job, job->unit, submodule)
                                          : module_of_library(job, submodule);
}

/* Whether __all__ is sure to lack the name; or is absent, and the name is private. */
static bool is_withheld(struct job *job, struct unit *unit, struct str name) {
    struct scope *scope = unit_scope(job, unit);
    const struct entity *binding = scope_binding(job, scope, name);
    if (!bound_name_in(scope->bound, STR("__all__")))
        return str_starts_with(name, STR("_")) || (binding && binding->flags & BINDING_HIDDEN);
    if (!unit->all_changes.count)
        unit->all_changes =
            all_list_read(job->arena, unit->source.tree,
                          (struct importer){unit->source.module, unit->source.is_package},
                          job->index->folder.python_version, unit->source.binder->platform);
    bool may_have = !unit->all_changes.count;
    VEC_EACH (const struct all_change, change, unit->all_changes) {
        bool is_named = false;
        VEC_EACH (const char *, listed, change->names)
            is_named |= str_equal(name, str_from(*listed));
        if (change->kind == ALL_CLEAR || (change->kind == ALL_REMOVE && is_named))
            may_have = false;
        else if (change->kind != ALL_REMOVE)
            may_have |= is_named || change->kind != ALL_ADD;
    }
    return !may_have;
}

/* mypy does not read `__all__ += other.__all__`, and has not seen what was added since it ran. */
static struct entity *missed_export(struct job *job, struct entity *module, struct str name,
                                    bool is_declared) {
    if (module_member(job, indexed_module(job, STR("builtins")), name))
        return NULL;
    struct unit *unit = module_source(job, module);
    if (!unit || is_withheld(job, unit, name))
        return NULL;
    return is_declared ? module_starred(job, unit, name) : module_written_member(job, module, name);
}

/* For a link whose target an edit has changed. */
static struct entity *relinked_member(struct job *job, struct entity *module, struct str name) {
    return entity_is_the_projects(module) ? module_written_member(job, module, name) : NULL;
}

static struct entity *exported_member(struct job *job, struct entity *module, struct str name) {
    if (module->symbol) {
        const struct symbol *symbol = symbol_entry(job->index, module->symbol, name);
        bool is_exported = symbol && symbol->flags & BINDING_EXPORTED &&
                           (symbol->flags & BINDING_PUBLIC || !str_starts_with(name, STR("_")));
        if (!is_exported)
            return missed_export(job, module, name, symbol);
        struct entity *member =
            symbol->flags & BINDING_SYNTHETIC ? NULL : entity_of_symbol(job, symbol);
        if (member)
            entity_ask(job, member);
        return member || symbol->kind != KIND_CROSS_REF ? member
                                                        : relinked_member(job, module, name);
    }
    struct entity *member = module_written_member(job, module, name);
    return member && !is_withheld(job, module->scope->unit, name) ? member : NULL;
}

struct entity *module_starred(struct job *job, struct unit *unit, struct str name) {
    struct scope *scope = unit_scope(job, unit);
    if (unit != job->unit || scope->bound->stars.count) {
        job_ask(job, ASK_NAME, ASK_STARS);
        job_ask(job, ASK_NAME, name);
    }
    if (!scope->bound->stars.count)
        return NULL;
    void *known = map_get(&unit->starred, name);
    if (known || !job_descend(job))
        return known == job ? NULL : known;
    map_put(&unit->starred, job->arena, name, job); /* which ends a loop of imports */
    struct entity *member = NULL;
    for (size_t i = scope->bound->stars.count; i-- > 0 && !member && job_spend(job, 1);) {
        struct entity *module =
            module_after_from(job, unit, scope->bound->stars.items[i].statement);
        member = module && module != unit->module ? exported_member(job, module, name) : NULL;
    }
    if (member)
        map_put(&unit->starred, job->arena, name, member);
    job_ascend(job);
    return member;
}

bool module_is_implicit_name(struct str name) {
    static const struct str names[] = {
        STR_INIT("__annotations__"), STR_INIT("__doc__"),     STR_INIT("__file__"),
        STR_INIT("__name__"),        STR_INIT("__package__"), STR_INIT("__path__"),
        STR_INIT("__spec__"),
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_equal(name, names[i]))
            return true;
    return false;
}

static struct entity *binding_of(struct job *job, struct scope *module, struct str qualname) {
    struct str outer = name_parent(qualname), name = str_after_last(qualname, '.');
    job_ask(job, ASK_NAME, name);
    if (!outer.data)
        return scope_binding(job, module, name);
    return scope_find_in_class(job, binding_of(job, module, outer), name);
}

struct entity *module_written_path(struct job *job, struct entity *module, struct str qualname) {
    struct unit *unit = module ? module_source(job, module) : NULL;
    return unit ? binding_meaning(job, binding_of(job, unit_scope(job, unit), qualname)) : NULL;
}

/* Here as above, the job's own address stands for what was not found. */
struct entity *entity_in_source(struct job *job, const struct entity *declared) {
    void *known = map_get(&job->written, pointer_key(&declared));
    if (!known) {
        const struct symbol *symbol = declared->symbol;
        struct unit *unit = module_source(job, entity_of_symbol(job, symbol->module->symbol));
        known = unit ? binding_of(job, unit_scope(job, unit), str_from(symbol->qualname)) : NULL;
        known = known ? known : job;
        map_put(&job->written, job->arena, pointer_key(&declared), known);
    }
    return known == job ? NULL : known;
}
