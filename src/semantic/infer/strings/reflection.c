#include "semantic/infer/strings/collector.h"

#include "base/path.h"
#include "python/literal.h"
#include "python/names.h"
#include "semantic/infer/names/callee.h"

#include <ctype.h>

static const struct syntax *argument_of(const struct syntax *call, size_t position,
                                        struct str keyword) {
    const struct syntax *value = syntax_keyword(call, keyword);
    if (value)
        return value;
    return position + 1 < call->count && call->child[position + 1]->kind != SYNTAX_KEYWORD
               ? call->child[position + 1]
               : NULL;
}

/* The fullname of the class or the module whose members a value has, as far as it is plain. */
static const char *owner_of(const struct collector *collector, const struct syntax *value) {
    const char *inferred = map_get(&collector->job->inspected, pointer_key(&value));
    if (inferred || !value)
        return inferred;
    if (value->kind == SYNTAX_CALL) {
        bool is_type_of = value->count == 2 && syntax_is_name(value->child[0], STR("type"));
        return owner_of(collector, value->child[is_type_of]);
    }
    if (syntax_is_attribute(value, STR("__class__")))
        return owner_of(collector, value->child[0]);
    if (syntax_is_name(value, STR("self")) || syntax_is_name(value, STR("cls")))
        return collector->class;
    if (value->kind == SYNTAX_SUBSCRIPT && syntax_is_name(value->child[1], STR("__name__")))
        return collector->composer.source->module; /* sys.modules[__name__] */
    return collector_target(collector, value);
}

/* Adds what is known of a name that is looked up on `owner`, which may be NULL. Tells whether that
 * narrows it down. */
static bool read_name(struct collector *collector, const struct syntax *name,
                      const struct syntax *lookup, const char *owner) {
    struct cstr_vec patterns = composed_patterns(&collector->composer, name);
    bool is_narrowed = true;
    VEC_EACH (const char *, pattern, patterns) {
        if (words_read_pattern(collector, *pattern, lookup))
            continue;
        if (**pattern == '_')
            collector_add(collector, MENTION_OPENED_TO_PRIVATE, str_from(owner), lookup->line);
        is_narrowed &= owner && **pattern == '_';
    }
    return is_narrowed;
}

/* The fullname of the attribute in `for name in self.fields`, or of the method in `for name in
 * kwargs`, if `owner` defines it. */
static const char *list_of(const struct collector *collector, const struct syntax *name,
                           const char *owner) {
    const struct syntax *among = composed_among(&collector->composer, name);
    if (owner && cstr_equal(owner, collector->class) && collector->keywords_name.data &&
        syntax_is_name(among, collector->keywords_name))
        return name_join(collector->job->arena, str_from(owner), collector->function).data;
    const char *list =
        syntax_is(among, SYNTAX_ATTRIBUTE) ? collector_target(collector, among) : NULL;
    return list && owner && str_equal(name_parent(str_from(list)), str_from(owner)) ? list : NULL;
}

static void read_getattr(struct collector *collector, const struct syntax *call) {
    if (call->count < 3 || call->child[2]->kind == SYNTAX_STRING)
        return;
    collector->reflects = true;
    const char *owner = owner_of(collector, call->child[1]);
    const char *list = list_of(collector, call->child[2], owner);
    /* It passes on what was asked of its own object, and that name is written where it was asked.
     */
    if (collector->asked_name.data && syntax_is_name(call->child[2], collector->asked_name) &&
        map_get(&collector->job->inspected, pointer_key(&call->child[1])))
        collector_add(collector, MENTION_HANDED, str_from(owner), call->line);
    else if (owner && composed_is_in_capitals(&collector->composer, call->child[2]))
        collector_add(collector, MENTION_OPENED_TO_CAPITALS, str_from(owner), call->line);
    else if (list)
        collector_add(collector, MENTION_OPENED_TO_LISTED, str_from(list), call->line);
    else if (!read_name(collector, call->child[2], call, owner))
        collector_open(collector, owner, call);
}

static void read_getter(struct collector *collector, const struct syntax *call) {
    collector->reflects |= call->count > 1 && call->child[1]->kind != SYNTAX_STRING;
}

static void read_own_names(struct collector *collector, const struct syntax *call) {
    if (call == collector->importing_globals)
        return;
    collector->reflects = true;
    collector_open(collector, collector->composer.source->module, call);
}

bool reflection_read_global(struct collector *collector, const struct syntax *subscript) {
    const struct syntax *call = subscript->child[0], *name = subscript->child[1];
    if (!has_trait(collector_traits(collector, call), TRAIT_READS_GLOBALS) || call->count != 1)
        return false;
    collector->reflects = true;
    return !(subscript->flags & SYNTAX_IS_STORED) &&
           read_name(collector, name, subscript, collector->composer.source->module);
}

static void read_keys(struct collector *collector, const struct syntax *call) {
    SYNTAX_EACH_FROM (argument, call, 1)
        if (argument->kind == SYNTAX_KEYWORD)
            collector_add(collector, MENTION_WORD, argument->name, argument->line);
}

static void read_members(struct collector *collector, const struct syntax *call) {
    const struct syntax *object = argument_of(call, 0, STR("object"));
    collector->reflects = true;
    if (object)
        collector_open(collector, owner_of(collector, object), call);
    else if (!collector->composer
                  .locals) /* In a function or a class, it lists only the names there. */
        read_own_names(collector, call);
}

static void read_attributes(struct collector *collector, const struct syntax *call) {
    const char *class = owner_of(collector, argument_of(call, 0, STR("obj")));
    collector_add(collector, MENTION_DUMPED, str_from(class), call->line);
}

static void add_modules(struct collector *collector, const char *pattern,
                        const struct syntax *call) {
    bool says_something = strspn(pattern, "*.") < strlen(pattern);
    collector_add(collector, MENTION_MODULE, str_from(says_something ? pattern : "*"), call->line);
}

static const char *pattern_under(struct collector *collector, struct str package,
                                 const char *pattern) {
    return package.data ? arena_format(collector->job->arena, "%.*s.%s", (int)package.len,
                                       package.data, pattern)
                        : "*";
}

static void read_import(struct collector *collector, const struct syntax *call) {
    const struct syntax *name = argument_of(call, 0, STR("name"));
    add_modules(collector, name ? composed_pattern(&collector->composer, name) : "*", call);
}

static void read_import_module(struct collector *collector, const struct syntax *call) {
    const struct syntax *name = argument_of(call, 0, STR("name"));
    const struct syntax *anchor = argument_of(call, 1, STR("package"));
    const char *pattern = name ? composed_pattern(&collector->composer, name) : "*";
    if (anchor && (*pattern == '.' || *pattern == '*')) {
        struct str package = str_from(composed_pattern(&collector->composer, anchor));
        if (str_equal(package, STR("*")))
            package = composed_package(collector->composer.source);
        for (pattern += *pattern == '.'; *pattern == '.' && package.data; pattern++)
            package = name_parent(package);
        pattern = pattern_under(collector, package, pattern);
    }
    add_modules(collector, pattern, call);
}

/* The name that a file is loaded under says nothing of which file it is. */
static void read_file_import(struct collector *collector, const struct syntax *call) {
    add_modules(collector, "*", call);
}

/* pkgutil is given the __path__ of a package, or a folder that is worked out from __file__. */
static void read_package_search(struct collector *collector, const struct syntax *call) {
    const struct syntax *path = argument_of(call, 0, STR("path"));
    struct str package = {0};
    if (syntax_is_attribute(path, STR("__path__")))
        package = str_from(collector_target(collector, path->child[0]));
    else if (syntax_is_name(path, STR("__path__")) || (path && collector->knows_its_folder))
        package = composed_package(collector->composer.source);
    add_modules(collector, pattern_under(collector, package, "*"), call);
}

/* As in `for name in dir(self): if name.startswith("check_")`. */
static void read_name_test(struct collector *collector, const struct syntax *call) {
    if (call->count != 2 || call->child[1]->kind != SYNTAX_STRING)
        return;
    const char *end = composed_pattern(&collector->composer, call->child[1]);
    bool is_start = str_equal(call->child[0]->name, STR("startswith"));
    if (strspn(end, "_*") < strlen(end) && (is_start ? cstr_ends_with(end, "_") : *end == '_'))
        VEC_PUSH(collector->job->arena, collector->parts,
                 (struct mention){is_start ? MENTION_PREFIX : MENTION_SUFFIX, str_from(end),
                                  call->line});
}

static void read_split(struct collector *collector, const struct syntax *call) {
    const struct syntax *callee = call->child[0];
    if (callee->kind == SYNTAX_ATTRIBUTE && callee->child[0]->kind == SYNTAX_STRING)
        words_read_string(collector, callee->child[0], true);
}

/* Whether a value is plainly a class, and no instance. */
static bool is_class(const struct collector *collector, const struct syntax *value) {
    const char *target = collector_target(collector, value);
    return syntax_spells_class(value) ||
           (target && entity_is(entity_of_type_name(collector->job, str_from(target)), KIND_CLASS));
}

void reflection_read_special(struct collector *collector, const struct syntax *named,
                             enum mention_kind kind) {
    const char *class = owner_of(collector, named->child[0]);
    if (composed_choice(&collector->composer, named->child[0]))
        reflection_read_value(collector, named->child[0]);
    if (kind == MENTION_DUMPED && is_class(collector, named->child[0]))
        collector_open(collector, class, named);
    collector_add(collector, kind, str_from(class ? class : "*"), named->line);
}

static void read_setattr(struct collector *collector, const struct syntax *call) {
    if (call->count < 3 || call->child[2]->kind == SYNTAX_STRING)
        return;
    const char *owner = owner_of(collector, call->child[1]);
    if (!read_name(collector, call->child[2], call, NULL) && owner)
        collector_add(collector, MENTION_FILLED, str_from(owner), call->line);
}

static void read_module_run(struct collector *collector, const struct syntax *call) {
    const struct syntax *name = argument_of(call, 0, STR("mod_name"));
    const char *pattern = name ? composed_pattern(&collector->composer, name) : "*";
    add_modules(collector, pattern, call);
    if (!cstr_ends_with(pattern, "*"))
        add_modules(collector, pattern_under(collector, str_from(pattern), "__main__"), call);
}

static void read_unseen_run(struct collector *collector, const struct syntax *call) {
    struct str name = call->child[0]->name;
    collector_add(collector, MENTION_OPAQUE, name.len ? name : STR("?"), call->line);
}

static void read_process(struct collector *collector, const struct syntax *call) {
    const struct syntax *program = argument_of(call, 0, STR("args"));
    if ((syntax_is(program, SYNTAX_LIST) || syntax_is(program, SYNTAX_TUPLE)) && program->count)
        program = program->child[0];
    char *command =
        arena_cstr(collector->job->arena, literal_string(collector->job->arena, program));
    bool is_one_program = command && !strpbrk(command, ";&|`$\n");
    if (is_one_program)
        command[strcspn(command, " ")] = '\0';
    if (!is_one_program || !trait_matches(TRAIT_HARMLESS_PROGRAM, path_name(command)))
        read_unseen_run(collector, call);
}

/* The keys of a display, and of a **kwargs that is passed on, are written somewhere. */
static bool has_written_keys(const struct collector *collector, const struct syntax *mapping) {
    if (mapping->kind != SYNTAX_DICT)
        return collector->keywords_name.data && syntax_is_name(mapping, collector->keywords_name);
    SYNTAX_EACH (item, mapping)
        if (item->kind == SYNTAX_PAIR ? item->child[0]->kind != SYNTAX_STRING
                                      : !has_written_keys(collector, item->child[0]))
            return false;
    return true;
}

static void read_unpacking(struct collector *collector, const struct syntax *call) {
    SYNTAX_EACH_FROM (argument, call, 1)
        if (argument->kind == SYNTAX_DOUBLE_STARRED &&
            !has_written_keys(collector, argument->child[0]))
            collector_add(collector, MENTION_UNPACKED,
                          str_from(owner_of(collector, call->child[0])), argument->line);
}

/* These are methods of str and of type, whose receivers are often not known. */
static void read_method(struct collector *collector, const struct syntax *call) {
    const struct syntax *callee = call->child[0];
    if (syntax_is_attribute(callee, STR("startswith")) ||
        syntax_is_attribute(callee, STR("endswith")))
        read_name_test(collector, call);
    else if (syntax_is_attribute(callee, STR("split")))
        read_split(collector, call);
    else if (syntax_is_attribute(callee, STR("__subclasses__")))
        reflection_read_special(collector, callee, MENTION_COLLECTED);
}

void reflection_read_call(struct collector *collector, const struct syntax *call) {
    static void (*const readers[TRAIT_LAST_OF_CALLS + 1])(struct collector *,
                                                          const struct syntax *) = {
        [TRAIT_GETS_BY_NAME] = read_getattr,   [TRAIT_SETS_BY_NAME] = read_setattr,
        [TRAIT_MAKES_GETTER] = read_getter,    [TRAIT_READS_GLOBALS] = read_own_names,
        [TRAIT_LISTS_MEMBERS] = read_members,  [TRAIT_IMPORTS_RELATIVE] = read_import_module,
        [TRAIT_IMPORTS] = read_import,         [TRAIT_RUNS_MODULE] = read_module_run,
        [TRAIT_LOADS_FILE] = read_file_import, [TRAIT_SEARCHES_PACKAGE] = read_package_search,
        [TRAIT_RUNS_UNSEEN] = read_unseen_run, [TRAIT_STARTS_PROCESS] = read_process,
        [TRAIT_TAKES_KEYS] = read_keys,        [TRAIT_READS_ATTRIBUTES] = read_attributes,
    };
    unsigned traits = collector_traits(collector, call);
    for (enum trait trait = 0; traits && trait < COUNT_OF(readers); trait++)
        if (readers[trait] && has_trait(traits, trait))
            readers[trait](collector, call);
    read_method(collector, call);
    read_unpacking(collector, call);
}

/* What follows from the name of something that is passed on. A file passes the same few again and
 * again, and they are known by their addresses. */
struct passed {
    unsigned traits;
    bool is_module;     /* of the project */
    bool may_be_module; /* if it is written as a bare name */
};

/* The index lacks the modules that mypy has not checked, so they go by their spelling; to take a
 * function for one does no harm. */
static void look_for_module(const struct collector *collector, const char *name,
                            struct passed *passed) {
    if (isupper((unsigned char)*name_last_part(name)))
        return;
    struct str above = name_parent(str_from(name));
    const struct module *module = index_module(collector->job->index, str_from(name));
    const struct module *parent = above.data ? index_module(collector->job->index, above) : NULL;
    passed->is_module = module && module->origin == ORIGIN_PROJECT;
    passed->may_be_module = !module &&
                            !str_equal(above, str_from(collector->composer.source->module)) &&
                            (!parent || (parent->is_package && parent->origin == ORIGIN_PROJECT));
}

static const struct passed *passed_as(struct collector *collector, const char *name) {
    struct job *job = collector->job;
    struct passed *passed = map_get(&collector->passed, pointer_key(&name));
    if (!passed) {
        passed = ARENA_NEW(job->arena, struct passed);
        passed->traits = traits_by_name(job, name);
        look_for_module(collector, name, passed);
        map_put(&collector->passed, job->arena, pointer_key(&name), passed);
    }
    return passed;
}

/* Nothing is known of the arguments that it will get. */
void reflection_read_function(struct collector *collector, const struct syntax *value,
                              const struct occurrence *found) {
    const unsigned imports = 1U << TRAIT_IMPORTS | 1U << TRAIT_IMPORTS_RELATIVE |
                             1U << TRAIT_RUNS_MODULE | 1U << TRAIT_LOADS_FILE;
    const char *name = found->target ? found->target : found->receiver;
    unsigned traits = name ? passed_as(collector, name)->traits : 0;
    if (traits & imports)
        add_modules(collector, "*", value);
    if (has_trait(traits, TRAIT_RUNS_UNSEEN) || has_trait(traits, TRAIT_STARTS_PROCESS))
        collector_add(collector, MENTION_OPAQUE, value->name, value->line);
}

/* Whoever gets a module as a value may look at all of it. */
static void read_value(struct collector *collector, const struct syntax *value) {
    const char *target = collector_target(collector, value);
    if (!target)
        return;
    const struct passed *passed = passed_as(collector, target);
    if (has_trait(passed->traits, TRAIT_READS_ATTRIBUTES))
        collector_add(collector, MENTION_DUMPED, STR("*"), value->line);
    if (passed->is_module || (passed->may_be_module && value->kind == SYNTAX_NAME))
        collector_open(collector, target, value);
}

static void read_values_in(struct collector *collector, const struct syntax *values) {
    read_value(collector, values);
    SYNTAX_EACH (value, values)
        if (values->kind != SYNTAX_ATTRIBUTE)
            read_values_in(collector, value);
}

void reflection_read_value(struct collector *collector, const struct syntax *value) {
    struct choice *choice = composed_choice(&collector->composer, value);
    read_value(collector, value);
    if (choice && syntax_is(choice->among, SYNTAX_TUPLE) && !choice->is_handed_on) {
        choice->is_handed_on = true;
        read_values_in(collector, choice->among);
    }
}
