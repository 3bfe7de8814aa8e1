#include "semantic/typing/stub.h"

#include "base/utf8.h"
#include "semantic/symbols/typing.h"
#include "semantic/symbols/written.h"
#include "semantic/types/text.h"
#include "semantic/typing/member.h"

#include <stdint.h>

enum { LONGEST_VALUE = 60 }; /* a longer one would bury the names around it */

/* The lines of one definition, while they are written. */
struct stub {
    struct index *index;
    const struct symbol *symbol;
    const struct declaration *declaration;
    const char *name;
    size_t width;
    bool is_summary; /* decorators stay on their definition's line */
    bool has_source; /* and is to use it */
    struct buf line;
    struct cstr_vec lines;
};

static void end_line(struct stub *stub) {
    struct arena *arena = &stub->index->arena;
    VEC_PUSH(arena, stub->lines, arena_cstr(arena, buf_str(&stub->line)));
    buf_clear(&stub->line);
}

static void add_decorator(struct stub *stub, bool applies, const char *decorator) {
    if (!applies)
        return;
    buf_format(&stub->line, stub->is_summary ? "@%s " : "@%s", decorator);
    if (!stub->is_summary)
        end_line(stub);
}

static void add_deprecation(struct stub *stub, const char *message) {
    if (!message)
        return;
    struct buf call = {0};
    buf_add_cstr(&call, "deprecated(\"");
    for (; *message; message++)
        buf_format(&call, strchr("\"\\", *message) ? "\\%c" : "%c", *message);
    buf_add_cstr(&call, "\")");
    add_decorator(stub, true, buf_cstr(&call));
    buf_release(&call);
}

/* Returns false if the source does not say, so that mypy's flags have to. */
static bool add_written_decorators(struct stub *stub, size_t overload) {
    if (!stub->has_source)
        return false;
    size_t count_before = stub->lines.count;
    struct written_decorators decorators = written_decorators(stub->index, stub->symbol);
    VEC_EACH (const struct written_decorator, decorator, decorators)
        add_decorator(stub, decorator->overload == overload, decorator->text);
    return stub->lines.count > count_before;
}

static void add_type_parameters(struct buf *out, const char *type_parameters) {
    if (type_parameters)
        buf_format(out, "[%s]", type_parameters);
}

static void add_parameter(struct stub *stub, const struct signature *signature, size_t position) {
    struct buf *out = &stub->line;
    const struct parameter *parameter = &signature->parameters.items[position];
    struct written_parameter written = {0};
    if (stub->has_source && (!parameter->name || parameter->has_default))
        written =
            written_parameter(stub->index, stub->symbol,
                              (size_t)(signature - stub->declaration->signatures.items), position);
    if (!parameter->name && written.name)
        buf_add_cstr(out, written.name);
    else if (parameter->is_self && !parameter->name)
        buf_add_cstr(out, stub->symbol->flags & (BINDING_CLASS_METHOD | BINDING_STATIC) ? "cls"
                                                                                        : "self");
    else
        buf_add_cstr(out, parameter_label(&stub->index->arena, signature, position));
    if (parameter->type.text)
        buf_format(out, ": %s", parameter->type.text);
    if (parameter->has_default)
        buf_format(out, parameter->type.text ? " = %s" : "=%s",
                   written.default_value ? written.default_value : "...");
}

/* Adds punctuation with a line end after the opening bracket and after each comma. */
static void add_spread(struct stub *stub, const char *punctuation) {
    for (const char *at = punctuation; *at; at++) {
        if (*at == ')') {
            buf_add_char(&stub->line, ',');
            end_line(stub);
        }
        if (*at != ' ')
            buf_add_char(&stub->line, *at);
        if (*at == '(' || *at == ',') {
            end_line(stub);
            buf_add_cstr(&stub->line, "    ");
        }
    }
}

static void add_signature(struct stub *stub, const struct signature *signature, bool is_spread) {
    struct buf *out = &stub->line;
    if (stub->name) {
        buf_format(out, "%sdef %s", stub->symbol->flags & BINDING_ASYNC ? "async " : "",
                   stub->name);
        add_type_parameters(out, signature->type_parameters);
    }
    struct buf punctuation = {0};
    size_t count = signature->parameters.count;
    for (size_t i = 0; i <= count; i++) {
        const struct parameter *parameters = signature->parameters.items;
        buf_clear(&punctuation);
        parameter_punctuate(is_spread ? &punctuation : out,
                            i ? parameters[i - 1].kind : PARAMETER_NONE,
                            i < count ? parameters[i].kind : PARAMETER_NONE);
        add_spread(stub, buf_cstr(&punctuation));
        if (i < count)
            add_parameter(stub, signature, i);
    }
    buf_release(&punctuation);
    const char *result = signature_result(stub->index, stub->symbol, signature);
    if (result)
        buf_format(out, " -> %s", result);
}

static void end_def(struct stub *stub) {
    buf_add_cstr(&stub->line, stub->is_summary ? "" : ": ...");
    end_line(stub);
}

static void add_method_decorators(struct stub *stub) {
    unsigned flags = stub->symbol->flags;
    /* Python gives the special ones their decorator by itself. */
    bool is_implied = cstr_equal(stub->symbol->name, "__new__") ||
                      cstr_equal(stub->symbol->name, "__init_subclass__") ||
                      cstr_equal(stub->symbol->name, "__class_getitem__");
    add_decorator(stub, flags & BINDING_FINAL, "final");
    add_decorator(stub, flags & BINDING_STATIC && !is_implied, "staticmethod");
    add_decorator(stub, flags & BINDING_CLASS_METHOD && !is_implied, "classmethod");
    add_decorator(stub, stub->symbol->kind == KIND_PROPERTY, "property");
    add_decorator(stub, flags & BINDING_ABSTRACT, "abstractmethod");
}

static void add_function(struct stub *stub) {
    const struct declaration *declaration = stub->declaration;
    VEC_EACH (const struct signature, signature, declaration->signatures) {
        if (!add_written_decorators(stub, (size_t)(signature - declaration->signatures.items))) {
            add_decorator(stub, declaration->signatures.count > 1, "overload");
            add_deprecation(stub, signature->deprecation ? signature->deprecation
                                                         : declaration->deprecation);
            add_method_decorators(stub);
        }
        add_signature(stub, signature, false);
        if (utf8_count(buf_str(&stub->line)) + strlen(": ...") > stub->width &&
            signature->parameters.count > 1) {
            buf_clear(&stub->line);
            add_signature(stub, signature, true);
        }
        end_def(stub);
    }
    if (!declaration->signatures.count) {
        buf_format(&stub->line, "def %s(...)", stub->name);
        end_def(stub);
    }
}

static void add_property(struct stub *stub) {
    const char *type = stub->declaration->type.text;
    const char *setter = stub->declaration->setter.text;
    if (!add_written_decorators(stub, 0)) {
        add_deprecation(stub, stub->declaration->deprecation);
        add_method_decorators(stub);
    }
    buf_format(&stub->line, "def %s(self)%s%s", stub->name, type ? " -> " : "", type ? type : "");
    bool is_settable = stub->symbol->flags & BINDING_SETTABLE;
    buf_add_cstr(&stub->line, stub->is_summary ? "" : ": ...");
    buf_add_cstr(&stub->line, is_settable ? "  # settable" : "");
    if (is_settable && setter && type && !cstr_equal(setter, type))
        buf_format(&stub->line, " to %s", setter);
    end_line(stub);
}

/* What stands among a class's bases in the source, but is no base to mypy. */
static const char *special_base(unsigned flags) {
    return flags & BINDING_PROTOCOL ? "Protocol" : flags & BINDING_UNKNOWN_BASE ? "Any" : NULL;
}

/* NULL for a base that nobody writes. */
static const char *base_text(const struct symbol *class, const struct base *base) {
    if (cstr_equal(base->fullname, "builtins.object"))
        return NULL;
    if (cstr_ends_with(base->fullname, "._TypedDict"))
        return "TypedDict";
    bool is_tuple = cstr_equal(base->fullname, "builtins.tuple");
    bool is_unnamed = strchr(base->fullname, '@');
    return class->flags & BINDING_NAMED_TUPLE && (is_tuple || is_unnamed) ? "NamedTuple"
                                                                          : base->type.text;
}

static void add_class(struct stub *stub) {
    const struct declaration *declaration = stub->declaration;
    unsigned flags = stub->symbol->flags;
    if (flags & BINDING_NEW_TYPE && declaration->bases.count) {
        buf_format(&stub->line, "%s = NewType(\"%s\", %s)", stub->name, stub->symbol->name,
                   declaration->bases.items[0].type.text);
        end_line(stub);
        return;
    }
    if (!add_written_decorators(stub, 0)) {
        add_deprecation(stub, declaration->deprecation);
        add_decorator(stub, flags & BINDING_FINAL, "final");
        add_decorator(stub, flags & BINDING_RUNTIME_CHECKABLE, "runtime_checkable");
        add_decorator(stub, class_is_dataclass(stub->index, stub->symbol),
                      flags & BINDING_FROZEN ? "dataclass(frozen=True)" : "dataclass");
    }
    buf_format(&stub->line, "class %s", stub->name);
    add_type_parameters(&stub->line, declaration->type_parameters);
    size_t count = 0;
    for (size_t i = 0; i <= declaration->bases.count; i++) {
        const char *text = i < declaration->bases.count
                               ? base_text(stub->symbol, &declaration->bases.items[i])
                               : special_base(flags);
        if (text)
            buf_format(&stub->line, "%s%s", count++ ? ", " : "(", text);
    }
    if (declaration->type.text)
        buf_format(&stub->line, "%smetaclass=%s", count++ ? ", " : "(", declaration->type.text);
    buf_add_cstr(&stub->line, count ? ")" : "");
    end_line(stub);
}

/* NULL if it is not known, may be another by now, or is long. */
static const char *value_of(const struct stub *stub) {
    if (stub->declaration->value || !stub->has_source)
        return stub->declaration->value;
    struct written_place place = written_place(stub->index, stub->symbol);
    bool is_shown = place.value && !(place.flags & (PLACE_REASSIGNED | PLACE_VALUE_CUT)) &&
                    strlen(place.value) <= LONGEST_VALUE;
    return is_shown ? place.value : NULL;
}

static void add_variable(struct stub *stub) {
    const char *value = value_of(stub);
    unsigned flags = stub->symbol->flags;
    const char *type = stub->declaration->type.text;
    const char *wrapper = flags & BINDING_FINAL            ? "Final"
                          : flags & BINDING_CLASS_VARIABLE ? "ClassVar"
                                                           : NULL;
    if (wrapper && type)
        buf_format(&stub->line, "%s: %s[%s]", stub->name, wrapper, type);
    else if (wrapper || type)
        buf_format(&stub->line, "%s: %s", stub->name, wrapper ? wrapper : type);
    else
        buf_add_cstr(&stub->line, stub->name);
    if (value || !(wrapper || type))
        buf_format(&stub->line, " = %s", value ? value : "...");
    end_line(stub);
}

static void add_other(struct stub *stub) {
    const char *type = stub->declaration->type.text;
    if (stub->symbol->kind == KIND_MODULE) {
        buf_format(&stub->line, "module %s", stub->name);
    } else if (stub->symbol->kind == KIND_CROSS_REF) {
        buf_format(&stub->line, "%s = %s", stub->name, symbol_target(stub->index, stub->symbol));
    } else if (stub->symbol->kind == KIND_ALIAS) {
        buf_format(&stub->line, "type %s", stub->name);
        add_type_parameters(&stub->line, stub->declaration->type_parameters);
        buf_format(&stub->line, " = %s", type ? type : "Any");
    } else {
        buf_format(&stub->line, "typevar %s%s%s", stub->name, type ? ": " : "", type ? type : "");
    }
    end_line(stub);
}

static struct stub stub_for(struct index *index, const struct symbol *symbol, const char *name) {
    return (struct stub){index, symbol, symbol_declaration(index, symbol), name, SIZE_MAX};
}

static struct cstr_vec write_stub(struct stub *stub) {
    enum kind kind = stub->symbol->kind;
    if (kind == KIND_FUNCTION || kind == KIND_METHOD)
        add_function(stub);
    else if (kind == KIND_PROPERTY)
        add_property(stub);
    else if (kind == KIND_CLASS)
        add_class(stub);
    else if (kind == KIND_VARIABLE || kind == KIND_ATTRIBUTE)
        add_variable(stub);
    else
        add_other(stub);
    buf_release(&stub->line);
    return stub->lines;
}

struct cstr_vec stub_lines(struct index *index, const struct symbol *symbol, size_t width) {
    struct stub stub = stub_for(index, symbol, symbol->name);
    stub.width = width;
    stub.has_source = written_matches_cache(index, symbol->module);
    struct cstr_vec lines = write_stub(&stub);
    const char *seen_as = stub_seen_as(index, symbol);
    if (seen_as)
        VEC_PUSH(&index->arena, lines, arena_format(&index->arena, "# seen as %s", seen_as));
    return lines;
}

struct cstr_vec stub_written_signatures(struct index *index, const struct symbol *function) {
    struct stub stub = stub_for(index, function, function->name);
    stub.has_source = written_matches_cache(index, function->module);
    VEC_EACH (const struct signature, signature, stub.declaration->signatures) {
        add_signature(&stub, signature, false);
        end_line(&stub);
    }
    buf_release(&stub.line);
    return stub.lines;
}

const char *stub_seen_as(struct index *index, const struct symbol *definition) {
    const struct declaration *declaration = symbol_declaration(index, definition);
    bool is_decorated = false;
    VEC_EACH (const struct signature, signature, declaration->signatures)
        is_decorated |= signature->decorated.text != NULL;
    if (!is_decorated && definition->kind != KIND_ATTRIBUTE)
        return NULL;
    struct viewpoint view = {index,
                             .ignores_sources = !written_matches_cache(index, definition->module)};
    const struct type *seen = member_view(&view, definition).type;
    view.ignores_details = true;
    const struct type *written = is_decorated ? member_view(&view, definition).type
                                              : index_type(index, declaration->type.text);
    return type_equal(seen, written) ? NULL : type_text(&index->arena, seen);
}

struct cstr_vec stub_summaries(struct index *index, const struct symbol *symbol, const char *name) {
    struct stub stub = stub_for(index, symbol, name);
    stub.is_summary = true;
    return write_stub(&stub);
}

/* Such as "(a: int) -> str". */
static const char *signature_text(struct index *index, const struct symbol *function,
                                  const struct signature *signature) {
    struct stub stub = stub_for(index, function, NULL);
    add_signature(&stub, signature, false);
    const char *text = arena_cstr(&index->arena, buf_str(&stub.line));
    buf_release(&stub.line);
    return text;
}

const char *stub_type(struct index *index, const struct symbol *symbol) {
    const struct declaration *declaration = symbol_declaration(index, symbol);
    size_t count = declaration->signatures.count;
    if (count < 2)
        return count ? signature_text(index, symbol, declaration->signatures.items)
                     : declaration->type.text;
    struct buf all = {0};
    VEC_EACH (const struct signature, signature, declaration->signatures)
        buf_format(&all, "%s%s", all.len ? ", " : "", signature_text(index, symbol, signature));
    const char *text = arena_format(&index->arena, "Overload[%s]", buf_cstr(&all));
    buf_release(&all);
    return text;
}

const char *stub_key(struct index *index, const struct dict_key *key, const char *name) {
    const char *type = key->type.text;
    if (!key->is_required)
        type = arena_format(&index->arena, "NotRequired[%s]", type);
    return arena_format(&index->arena, key->is_readonly ? "%s: ReadOnly[%s]" : "%s: %s", name,
                        type);
}
