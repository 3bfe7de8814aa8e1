#include "query/checks/upgrade/implied.h"

#include "python/names.h"
#include "query/checks/upgrade/arguments.h"
#include "query/checks/upgrade/instances.h"
#include "semantic/symbols/resolve.h"
#include "semantic/typing/member.h"

static struct change_list changes_of_class(const struct impact *impact, struct str fullname) {
    const struct change_list *list = map_get(&impact->by_class, fullname);
    return list ? *list : (struct change_list){0};
}

static void touch_argument(const struct use_site *site, const struct syntax *argument,
                           const struct type *wanted) {
    wanted = type_unalias(site->impact->question->older, site->scratch, wanted);
    struct types members = normal_form_members(&wanted);
    VEC_EACH (const struct type *, member, members) {
        if ((*member)->kind != TYPE_NAMED)
            continue;
        struct change_list list = changes_of_class(site->impact, (*member)->name);
        VEC_EACH (struct change *, change, list)
            site_add_place(site, *change,
                           instances_touch_argument(site->scratch, argument, *change));
    }
}

/* The callee may be as it was, and take a class that is not. */
static void touch_arguments(const struct use_site *site) {
    struct index *older = site->impact->question->older;
    const struct symbol *callee = resolve(older, site->use->target).definition;
    if (!callee || (callee->kind != KIND_FUNCTION && callee->kind != KIND_METHOD))
        return;
    struct arguments arguments =
        arguments_of(site->scratch, &site->file->inference, site->use, callee);
    struct call_forms forms = member_view(&(struct viewpoint){older}, callee).calls;
    VEC_EACH (const struct call_form, form, forms) {
        for (size_t i = 0; i < form->callable->fields.count; i++) {
            const struct syntax *argument = arguments_for(&arguments, form->callable, i);
            if (argument && argument->kind != SYNTAX_NONE)
                touch_argument(site, argument, form->callable->fields.items[i].type);
        }
    }
}

static bool may_construct(const struct syntax *taker) {
    return taker->kind == SYNTAX_CALL && !syntax_is_name(taker->child[0], STR("isinstance")) &&
           !syntax_is_name(taker->child[0], STR("issubclass"));
}

/* As if the file named the special method; or the constructor, of a class that it hands on. */
static void touch_method(struct use_site site, const struct operation *operation,
                         const struct symbol *class, bool is_on_class) {
    struct index *older = site.impact->question->older;
    const struct symbol *method = NULL;
    if (operation->kind == OPERATION_METHOD && !is_on_class)
        method = resolve_member(older, class, arena_cstr(site.scratch, operation->method));
    else if (operation->kind == OPERATION_PASS && is_on_class && may_construct(operation->whole))
        method = member_constructor(older, class);
    if (!method)
        return;
    struct occurrence use = {
        site.use->line,
        .name = str_from(method->name),
        .role = is_on_class ? USE_READ : USE_CALL,
        .target = method->fullname,
        .receiver = class->fullname,
        .call = str_equal(operation->method, STR("__call__")) ? operation->whole : NULL};
    site.use = &use;
    touch_known(&site);
}

static void touch_operand(const struct use_site *site, const struct operation *operation,
                          const struct type *type) {
    struct index *older = site->impact->question->older;
    bool is_on_class = type->kind == TYPE_CLASS;
    const struct symbol *class = type_class(older, is_on_class ? type->inner : type);
    if (!class)
        return;
    touch_method(*site, operation, class, is_on_class);
    struct cstr_vec ancestors = symbol_ancestors(older, class);
    VEC_EACH (const char *, ancestor, ancestors) {
        struct change_list list = changes_of_class(site->impact, str_from(*ancestor));
        VEC_EACH (struct change *, change, list)
            site_add_place(site, *change,
                           instances_are_touched(site, operation, is_on_class, *change));
    }
}

void implied_touch_file(struct impact *impact, struct arena *scratch,
                        const struct touched_file *file) {
    for (size_t i = 0; impact->by_class.count && i < file->inference.occurrences.count; i++) {
        struct use_site site = site_at(impact, scratch, file, i);
        if (site.use->call && site.use->role != USE_KEYWORD && site.use->target &&
            name_is_within(site.use->target, impact->question->package))
            touch_arguments(&site);
    }
    struct operations operations = operations_find(scratch, file->tree->module);
    VEC_EACH (const struct operation, operation, operations) {
        struct occurrence place = {operation->operand->line};
        const struct type *type = inference_type(&file->inference, operation->operand);
        struct types options = normal_form_members(&type);
        VEC_EACH (const struct type *, option, options)
            touch_operand(&(struct use_site){impact, scratch, file, &place}, operation, *option);
    }
}
