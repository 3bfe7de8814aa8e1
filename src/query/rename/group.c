/* Gathers the definitions that must keep the same name. */
#include "query/rename/renamer.h"

#include "query/navigate/family.h"

#include "semantic/symbols/resolve.h"

static void join(struct renamer *renamer, const struct symbol *symbol, const struct symbol *by) {
    if (!symbol || renamer_has(renamer, symbol->fullname))
        return;
    if (renamer_is_own(renamer, symbol)) {
        map_add(&renamer->in_group, renamer->arena, str_from(symbol->fullname));
        VEC_PUSH(renamer->arena, renamer->group, symbol);
    } else if (by) {
        renamer_doubt_at(
            renamer, DOUBT_FATAL, by,
            arena_format(renamer->arena, "a library may use it as %s", symbol->fullname));
    } else {
        renamer_doubt(
            renamer, DOUBT_FATAL, NULL, 0,
            arena_format(renamer->arena, "%s is defined outside the project", symbol->fullname));
    }
}

static void join_all(struct renamer *renamer, struct symbols symbols, const struct symbol *by) {
    VEC_EACH (const struct symbol *, symbol, symbols)
        join(renamer, *symbol, by);
}

/* The same definition in a stub beside its file, or the other way round. */
static void join_twin(struct renamer *renamer, const struct symbol *symbol) {
    const char *path = files_of_module(renamer->index, symbol->module)->path;
    const char *other = cstr_ends_with(path, ".pyi")
                            ? arena_cstr(renamer->arena, (struct str){path, strlen(path) - 1})
                            : arena_format(renamer->arena, "%si", path);
    const struct source_file *twin = files_at(renamer->index, other);
    if (twin)
        join(renamer,
             symbol->kind == KIND_MODULE
                 ? twin->module->symbol
                 : index_symbol(renamer->index, twin->module, str_from(symbol->qualname)),
             symbol);
}

static void join_family(struct renamer *renamer, const struct symbol *member) {
    struct index *index = renamer->index;
    struct family family = family_of(index, member);
    join_all(renamer, family.overrides, member);
    join_all(renamer, family_hiders(&family), member);
    join_all(renamer, family_implementations(index, member), member);
    VEC_EACH (const struct symbol *, stand_in, family.stand_ins) {
        const struct symbol *class = symbol_owner(index, *stand_in);
        if (!class || family_may_be(&family, class))
            join(renamer, *stand_in, member);
    }
}

/* One place, such as an attribute of a union, may mean several definitions. */
static void join_sharers(struct renamer *renamer, struct uses uses) {
    for (size_t start = 0, end = 0; start < uses.count; start = end) {
        const struct use *first = &uses.items[start], *ours = NULL;
        for (; end < uses.count && use_has_place_of(&uses.items[end], first); end++)
            ours = renamer_has(renamer, uses.items[end].target) ? &uses.items[end] : ours;
        for (size_t i = start; ours && i < end; i++) {
            const char *target = uses.items[i].target;
            const struct symbol *other = target && !renamer_has(renamer, target)
                                             ? resolve_link_target(renamer->index, target)
                                             : NULL;
            if (other && renamer_is_own(renamer, other) &&
                cstr_equal(other->name, renamer->group.items[0]->name))
                join(renamer, other, NULL);
            else if (other)
                renamer_doubt(renamer, DOUBT_PLACE, ours->file->path, ours->line,
                              arena_format(renamer->arena, "it may also mean %s", target));
        }
    }
}

void rename_gather_group(struct renamer *renamer) {
    const struct symbol *definition = renamer->question->definition;
    struct uses uses = occurrences_named(renamer->index, renamer->question->old);
    join(renamer, definition, NULL);
    for (size_t done = 0; done < renamer->group.count;) {
        for (; done < renamer->group.count; done++) {
            const struct symbol *symbol = renamer->group.items[done];
            join_twin(renamer, symbol);
            /* A subclass's constructor need not agree with its base's. */
            if (symbol_is_member(symbol) && !family_is_constructor(symbol))
                join_family(renamer, symbol);
        }
        join_sharers(renamer, uses);
    }
}
