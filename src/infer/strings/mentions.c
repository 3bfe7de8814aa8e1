#include "infer/strings/mentions.h"

#include "infer/strings/composed.h"
#include "model/names.h"
#include "python/literal.h"

#include <ctype.h>

struct collector {
    struct job *job;
    struct arena *arena;
    struct inference *inference;
    struct composer composer;
    const char *scope; /* the fullname of the class around the node in hand, or of the module */
    struct map seen[MENTION_KIND_COUNT];

    /* Strings that are put together count only in a file that looks names up. */
    VEC(const struct syntax *) composed;
    bool reflects;
};

static void add(struct collector *collector, enum mention_kind kind, struct str text,
                const struct syntax *node) {
    if (text.len && map_add(&collector->seen[kind], collector->arena, text))
        VEC_PUSH(collector->arena, collector->inference->mentions,
                 (struct mention){kind, text, node->line});
}

static bool is_one_of(struct str name, const char *const *names) {
    while (*names && !str_equal(name, str_from(*names)))
        names++;
    return *names;
}

#define IS_ONE_OF(name, ...) is_one_of(name, (const char *const[]){__VA_ARGS__, NULL})

/* The first occurrence at a place or after it, if that is on the same line. */
static const struct occurrence *occurrence_from(const struct collector *collector, uint32_t line,
                                                uint32_t column) {
    const struct occurrence *all = collector->inference->occurrences.items;
    size_t count = collector->inference->occurrences.count;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (all[middle].line < line || (all[middle].line == line && all[middle].column < column))
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && all[low].line == line ? &all[low] : NULL;
}

static const char *target_of(const struct collector *collector, const struct syntax *node) {
    if (node->kind != SYNTAX_NAME && node->kind != SYNTAX_ATTRIBUTE)
        return NULL;
    const struct occurrence *found = occurrence_from(collector, node->name_line, node->name_column);
    return found && found->column == node->name_column ? found->target : NULL;
}

/* In prose, only what looks like code counts: a.b, f(, {field} and %(field). */
static bool looks_like_code(struct str text, struct str word) {
    const char *end = word.data + word.len;
    return memchr(word.data, '.', word.len) || memchr(word.data, ':', word.len) ||
           (end < text.data + text.len && *end == '(') ||
           str_ends_with(str_slice(text, 0, (size_t)(word.data - text.data)), STR("{")) ||
           str_ends_with(str_slice(text, 0, (size_t)(word.data - text.data)), STR("{{ ")) ||
           str_ends_with(str_slice(text, 0, (size_t)(word.data - text.data)), STR("%("));
}

static void add_words(struct collector *collector, const struct syntax *string, bool is_list) {
    const struct occurrence *inside = occurrence_from(collector, string->line, string->column);
    bool is_resolved =
        inside && inside->target && inside->column - string->column < string->end - string->start;
    struct str text = literal_string(collector->arena, string);
    if (!text.len || (is_resolved && inside->role == USE_TYPE))
        return;
    bool is_prose =
        !is_list && (memchr(text.data, ' ', text.len) || memchr(text.data, '\n', text.len));
    size_t at = 0;
    for (struct str word; (word = name_next_in(text, &at)).data;) {
        bool is_dotted = memchr(word.data, '.', word.len) || memchr(word.data, ':', word.len);
        bool is_run = str_ends_with(str_slice(text, 0, at - word.len), STR("-m "));
        if (is_run)
            add(collector, MENTION_MODULE,
                str_from(arena_format(collector->arena, "%.*s.__main__", (int)word.len, word.data)),
                string);
        if (!isdigit((unsigned char)word.data[0]) && (is_dotted || !is_resolved) &&
            (!is_prose || is_run || looks_like_code(text, word)))
            add(collector, MENTION_WORD,
                is_dotted ? str_from(name_with_dots(collector->arena, word)) : word, string);
    }
}

/* Adds the ends of a computed name, and tells whether either is known. */
static bool add_ends(struct collector *collector, const struct syntax *node,
                     bool needs_underscore) {
    const char *pattern = composed_pattern(&collector->composer, node);
    const char *hole = strchr(pattern, '*');
    if (!hole) {
        add(collector, MENTION_WORD, str_from(pattern), node);
        return true;
    }
    struct str head = {pattern, (size_t)(hole - pattern)};
    struct str tail = str_after_last(str_from(pattern), '*');
    size_t underscores = strspn(pattern, "_");
    if (head.len > underscores && !strchr(pattern, '.') && (!needs_underscore || hole[-1] == '_'))
        add(collector, MENTION_PREFIX, head, node);
    else if (tail.len > strspn(tail.data, "_") && (!needs_underscore || tail.data[0] == '_'))
        add(collector, MENTION_SUFFIX, tail, node);
    else
        return false;
    return true;
}

/* The fullname of the class or the module whose members a value has, as far as it is plain. */
static const char *owner_of(const struct collector *collector, const struct syntax *value) {
    const char *inferred = map_get(&collector->job->inspected, pointer_key(&value));
    if (inferred || !value)
        return inferred;
    if (syntax_is(value, SYNTAX_CALL))
        return owner_of(
            collector,
            value->child[value->count == 2 && syntax_is_name(value->child[0], STR("type"))]);
    if (syntax_is(value, SYNTAX_ATTRIBUTE) && str_equal(value->name, STR("__class__")))
        return owner_of(collector, value->child[0]);
    if (syntax_is_name(value, STR("self")) || syntax_is_name(value, STR("cls")))
        return collector->scope;
    if (syntax_is(value, SYNTAX_SUBSCRIPT) && syntax_is_name(value->child[1], STR("__name__")))
        return collector->composer.source->module; /* sys.modules[__name__] */
    return target_of(collector, value);
}

static void open_up(struct collector *collector, const char *owner, const struct syntax *node) {
    if (owner)
        add(collector, MENTION_PREFIX, str_from(arena_format(collector->arena, "%s.", owner)),
            node);
}

static const struct syntax *argument_of(const struct syntax *call, size_t position,
                                        struct str keyword) {
    SYNTAX_EACH_FROM (argument, call, 1)
        if (argument->kind == SYNTAX_KEYWORD && str_equal(argument->name, keyword))
            return argument->child[0];
    return position + 1 < call->count && call->child[position + 1]->kind != SYNTAX_KEYWORD
               ? call->child[position + 1]
               : NULL;
}

static void add_import(struct collector *collector, const struct syntax *call) {
    const struct syntax *name = argument_of(call, 0, STR("name"));
    const struct syntax *anchor = str_equal(call->child[0]->name, STR("import_module"))
                                      ? argument_of(call, 1, STR("package"))
                                      : NULL;
    const char *pattern = name ? composed_pattern(&collector->composer, name) : "*";
    if (anchor && (*pattern == '.' || *pattern == '*')) {
        struct str package = str_from(composed_pattern(&collector->composer, anchor));
        if (str_equal(package, STR("*")))
            package = composed_package(collector->composer.source);
        for (pattern += *pattern == '.'; *pattern == '.' && package.data; pattern++)
            package = name_parent(package);
        if (package.data)
            pattern =
                arena_format(collector->arena, "%.*s.%s", (int)package.len, package.data, pattern);
    }
    add(collector, MENTION_MODULE,
        str_from(strspn(pattern, "*.") < strlen(pattern) ? pattern : "*"), call);
}

/* pkgutil is given the __path__ of some package. Any other path is taken to be near the file. */
static void add_package_search(struct collector *collector, const struct syntax *call) {
    const struct syntax *path = argument_of(call, 0, STR("path"));
    struct str package = path ? composed_package(collector->composer.source) : (struct str){0};
    if (syntax_is(path, SYNTAX_ATTRIBUTE) && str_equal(path->name, STR("__path__")))
        package = str_from(target_of(collector, path->child[0]));
    add(collector, MENTION_MODULE,
        package.data
            ? str_from(arena_format(collector->arena, "%.*s.*", (int)package.len, package.data))
            : STR("*"),
        call);
}

static void read_call(struct collector *collector, const struct syntax *call) {
    const struct syntax *callee = call->child[0];
    struct str name = callee->kind == SYNTAX_NAME || callee->kind == SYNTAX_ATTRIBUTE
                          ? callee->name
                          : (struct str){0};
    const struct syntax *first = argument_of(call, 0, STR("object"));
    const struct syntax *second = argument_of(call, 1, STR("name"));
    bool is_bare = callee->kind == SYNTAX_NAME;
    if (IS_ONE_OF(name, "getattr", "hasattr") && second && second->kind != SYNTAX_STRING) {
        collector->reflects = true;
        if (!add_ends(collector, second, false))
            open_up(collector, owner_of(collector, first), call);
    } else if (IS_ONE_OF(name, "methodcaller", "attrgetter") && first) {
        collector->reflects |= first->kind != SYNTAX_STRING;
    } else if ((is_bare && IS_ONE_OF(name, "dir", "vars", "globals", "eval")) ||
               IS_ONE_OF(name, "getmembers", "Fire", "register_instance")) {
        collector->reflects = true;
        open_up(collector,
                first && !IS_ONE_OF(name, "eval") ? owner_of(collector, first)
                                                  : collector->composer.source->module,
                call);
    } else if (IS_ONE_OF(name, "import_module", "__import__", "run_module", "importorskip",
                         "import_string", "spec_from_file_location")) {
        add_import(collector, call);
    } else if (IS_ONE_OF(name, "iter_modules", "walk_packages")) {
        add_package_search(collector, call);
    } else if (!is_bare && IS_ONE_OF(name, "startswith", "endswith") &&
               syntax_is(first, SYNTAX_STRING)) {
        VEC_PUSH(collector->arena, collector->composed, call);
    } else if (!is_bare && IS_ONE_OF(name, "split") && callee->child[0]->kind == SYNTAX_STRING) {
        add_words(collector, callee->child[0], true);
    } else if (!is_bare && IS_ONE_OF(name, "__subclasses__")) {
        const char *class = owner_of(collector, callee->child[0]);
        bool is_known = class && class != collector->composer.source->module;
        add(collector, MENTION_WORD,
            is_known ? str_from(arena_format(collector->arena, "%s.__subclasses__", class)) : name,
            call);
    }
}

static void add_module_named(struct collector *collector, const struct syntax *node,
                             const char *ending) {
    if (node->kind == SYNTAX_STRING)
        add(collector, MENTION_MODULE,
            str_from(arena_format(collector->arena, "%s%s",
                                  composed_pattern(&collector->composer, node), ending)),
            node);
}

/* As in [sys.executable, "-m", "app"], and in pytest_plugins = ["fixtures"]. */
static void read_list(struct collector *collector, const struct syntax *list, bool has_modules) {
    bool follows_option = false;
    SYNTAX_EACH (item, list) {
        if (has_modules || follows_option)
            add_module_named(collector, item, "");
        if (follows_option)
            add_module_named(collector, item, ".__main__");
        follows_option = item->kind == SYNTAX_STRING && item->spelling.len == strlen("'-m'") &&
                         memcmp(item->spelling.data + 1, "-m", 2) == 0;
    }
}

/* Whoever gets a module as a value may look at all of it. The index lacks those that mypy has not
 * checked, so they go by their spelling; to take a function for one does no harm. */
static void read_value(struct collector *collector, const struct syntax *value) {
    const char *target = target_of(collector, value);
    if (!target || !islower((unsigned char)*name_last_part(target)))
        return;
    struct str above = name_parent(str_from(target));
    const struct module *module = index_module(collector->job->index, str_from(target));
    const struct module *parent = above.data ? index_module(collector->job->index, above) : NULL;
    if (module ? module->origin == ORIGIN_PROJECT
               : value->kind == SYNTAX_NAME &&
                     (!parent || (parent->is_package && parent->origin == ORIGIN_PROJECT)))
        open_up(collector, target, value);
}

/* A module that comes just before a name, as in patch.object(module, "name"), is not handed on. */
static bool hands_on(const struct syntax *parent, size_t number) {
    if (parent->kind == SYNTAX_CALL)
        return number &&
               !(number + 1 < parent->count && (parent->child[number + 1]->kind == SYNTAX_STRING ||
                                                composed_is(parent->child[number + 1])));
    return parent->kind == SYNTAX_KEYWORD || parent->kind == SYNTAX_LIST ||
           parent->kind == SYNTAX_TUPLE || parent->kind == SYNTAX_PAIR;
}

static void read_node(struct collector *collector, const struct syntax *node);

static void read_children(struct collector *collector, const struct syntax *node) {
    for (size_t i = 0; i < node->count; i++) {
        if (node->child[i] && hands_on(node, i))
            read_value(collector, node->child[i]);
        if (node->child[i])
            read_node(collector, node->child[i]);
    }
}

static void read_definition(struct collector *collector, const struct syntax *node) {
    const char *scope = collector->scope;
    struct map *outer = collector->composer.locals;
    struct map locals = {0};
    collector->composer.locals = &locals;
    if (node->kind == SYNTAX_CLASS)
        collector->scope =
            arena_format(collector->arena, "%s.%.*s", scope, (int)node->name.len, node->name.data);
    read_children(collector, node);
    collector->composer.locals = outer;
    collector->scope = scope;
}

static void read_assignment(struct collector *collector, struct str name,
                            const struct syntax *value) {
    read_node(collector, value);
    composed_note(&collector->composer, name, value);
    if (str_equal(name, STR("pytest_plugins"))) {
        add_module_named(collector, value, "");
        read_list(collector, value, true);
    }
}

static void read_node(struct collector *collector, const struct syntax *node) {
    switch (node->kind) {
    case SYNTAX_EXPRESSION:
        if (node->child[0]->kind == SYNTAX_STRING) /* a docstring */
            return;
        break;
    case SYNTAX_FUNCTION:
    case SYNTAX_CLASS:
        read_definition(collector, node);
        return;
    case SYNTAX_ASSIGN:
        if (node->count != 2 || node->child[0]->kind != SYNTAX_NAME)
            break;
        read_assignment(collector, node->child[0]->name, node->child[1]);
        return;
    case SYNTAX_NAME:
    case SYNTAX_PARAMETER:
        if (node->kind == SYNTAX_PARAMETER || node->flags & SYNTAX_IS_STORED)
            composed_note(&collector->composer, node->name, NULL);
        break;
    case SYNTAX_STRING:
        add_words(collector, node, false);
        break;
    case SYNTAX_LIST:
    case SYNTAX_TUPLE:
        read_list(collector, node, false);
        break;
    default:
        if (composed_is(node))
            VEC_PUSH(collector->arena, collector->composed, node);
        else if (node->kind == SYNTAX_CALL)
            read_call(collector, node);
    }
    read_children(collector, node);
}

static void add_composed(struct collector *collector, const struct syntax *node) {
    bool is_test = node->kind == SYNTAX_CALL && !composed_is(node);
    if (!is_test) {
        add_ends(collector, node, true);
        return;
    }
    const char *end = composed_pattern(&collector->composer, node->child[1]);
    bool is_start = str_equal(node->child[0]->name, STR("startswith"));
    if (strspn(end, "_*") < strlen(end) && !strchr(end, '.') &&
        (is_start ? cstr_ends_with(end, "_") : *end == '_'))
        add(collector, is_start ? MENTION_PREFIX : MENTION_SUFFIX, str_from(end), node);
}

void mentions_collect(struct job *job, const struct infer_source *source) {
    struct collector collector = {
        job, job->arena, &job->result, {job->arena, source}, source->module};
    read_node(&collector, source->tree->module);
    if (collector.reflects)
        VEC_EACH (const struct syntax *, node, collector.composed)
            add_composed(&collector, *node);
}
