#include "source/outline.h"

#include "source/condition.h"

enum { MOST_BLOCKS = 128 }; /* Python itself allows 100. */

/* The first statement that binds a name in a scope. */
struct definition {
    enum statement statement;
    int line;
    int doubt;      /* the doubtful branch that it is in, or 0 */
    bool has_rival; /* a later statement is outside that branch, and so may be mypy's first */
    struct outline members;
};

/* The statements at one indentation. */
struct block {
    size_t indent;         /* of its header */
    struct outline *scope; /* NULL where mypy keeps no names */
    struct str self;       /* in a method, its first parameter; `scope` is then the class */
    bool is_function;
    int doubt;
    /* What the earlier branches of the `if` that is under way in this block have come to. */
    bool is_in_if, is_taken, may_be_taken;
};

struct scanner {
    struct arena *arena;
    const char *python_version;
    struct block blocks[MOST_BLOCKS];
    size_t depth;
    int doubts;
};

/* Returns the definition if this statement is the first to bind the name. */
static struct definition *bind_name(struct scanner *scanner, const struct block *block,
                                    struct str name, enum statement statement, int line) {
    bool is_on_self = statement == STATEMENT_ON_SELF;
    if (!block->scope || block->is_function != is_on_self)
        return NULL;
    struct map *names = is_on_self ? &block->scope->names_on_self : &block->scope->names;
    struct definition *definition = map_get(names, name);
    if (definition) {
        definition->has_rival |= definition->doubt && definition->doubt != block->doubt;
        return NULL;
    }
    definition = ARENA_NEW(scanner->arena, struct definition);
    *definition = (struct definition){statement, line, block->doubt};
    map_put(names, scanner->arena, (struct str){arena_cstr(scanner->arena, name), name.len},
            definition);
    return definition;
}

static bool is_word(struct tokens tokens, size_t at) {
    return at < tokens.count && tokens.items[at].kind == TOKEN_WORD;
}

static bool opens_trailer(struct tokens tokens, size_t at) {
    return tokens_have(tokens, at, ".") || tokens_have(tokens, at, "(") ||
           tokens_have(tokens, at, "[");
}

/* Binds the plain names and the self.x in a target such as `a, (self.b, *c), d[e]`. */
static void bind_targets(struct scanner *scanner, const struct block *block, struct tokens target) {
    for (size_t at = 0; at < target.count; at++) {
        if (!is_word(target, at))
            continue;
        const struct token *word = &target.items[at];
        if (!opens_trailer(target, at + 1))
            bind_name(scanner, block, word->text, STATEMENT_ASSIGNMENT, word->line);
        else if (str_equal(word->text, block->self) && tokens_have(target, at + 1, ".") &&
                 is_word(target, at + 2) && !opens_trailer(target, at + 3))
            bind_name(scanner, block, target.items[at + 2].text, STATEMENT_ON_SELF, word->line);
        while (at + 1 < target.count && target.items[at + 1].depth >= word->depth &&
               !(target.items[at + 1].depth == word->depth && tokens_have(target, at + 1, ",")))
            at++;
    }
}

static void bind_walruses(struct scanner *scanner, const struct block *block,
                          struct tokens tokens) {
    for (size_t at = 1; at < tokens.count && !block->is_function; at++)
        if (tokens_have(tokens, at, ":="))
            bind_name(scanner, block, tokens.items[at - 1].text, STATEMENT_ASSIGNMENT,
                      tokens.items[at - 1].line);
}

static void bind_imports(struct scanner *scanner, const struct block *block, struct tokens tokens) {
    size_t start = tokens_find(tokens, 0, "import", 0) + 1;
    for (size_t at = start; at < tokens.count; at++) {
        if (!is_word(tokens, at))
            continue;
        size_t name = at;
        while (tokens_have(tokens, at + 1, "."))
            at += 2;
        if (tokens_have(tokens, at + 1, "as") && is_word(tokens, at + 2))
            name = at += 2;
        bind_name(scanner, block, tokens.items[name].text, STATEMENT_IMPORT, tokens.items[0].line);
    }
}

static void scan_simple(struct scanner *scanner, const struct block *block, struct tokens tokens) {
    if (tokens_have(tokens, 0, "import") || tokens_have(tokens, 0, "from")) {
        bind_imports(scanner, block, tokens);
        return;
    }
    if (tokens_have(tokens, 0, "type") && is_word(tokens, 1) &&
        (tokens_have(tokens, 2, "=") || tokens_have(tokens, 2, "["))) {
        bind_name(scanner, block, tokens.items[1].text, STATEMENT_ASSIGNMENT, tokens.items[0].line);
        return;
    }
    bind_walruses(scanner, block, tokens);
    tokens.count = tokens_find(tokens, 0, "lambda", 0); /* which has its own ":" and "=" */
    size_t colon = tokens_find(tokens, 0, ":", 0);
    if (colon < tokens.count) {
        bind_targets(scanner, block, tokens_slice(tokens, 0, colon));
        return;
    }
    for (size_t start = 0, end; (end = tokens_find(tokens, start, "=", 0)) < tokens.count;
         start = end + 1)
        bind_targets(scanner, block, tokens_slice(tokens, start, end));
}

static void scan_simple_statements(struct scanner *scanner, const struct block *block,
                                   struct tokens tokens) {
    for (size_t start = 0, end; block->scope && start < tokens.count; start = end + 1) {
        end = tokens_find(tokens, start, ";", 0);
        if (end > start)
            scan_simple(scanner, block, tokens_slice(tokens, start, end));
    }
}

static void enter_branch(struct scanner *scanner, struct block *outer, struct block *inner,
                         enum truth truth) {
    if (outer->is_taken || truth == TRUTH_FALSE)
        inner->scope = NULL;
    else if (outer->may_be_taken || truth == TRUTH_DOUBTFUL)
        inner->doubt = ++scanner->doubts;
    outer->is_taken |= truth == TRUTH_TRUE;
    outer->may_be_taken |= truth == TRUTH_DOUBTFUL;
}

static void enter_def(struct scanner *scanner, const struct block *outer, struct block *inner,
                      struct tokens header, int line) {
    bind_name(scanner, outer, header.items[1].text, STATEMENT_DEF, line);
    inner->is_function = true;
    if (outer->is_function) /* A nested function sees its method's self. */
        return;
    size_t first = tokens_find(header, 2, "(", 0) + 1;
    if (outer->scope != scanner->blocks[0].scope && is_word(header, first))
        inner->self = header.items[first].text;
    else
        inner->scope = NULL;
}

static void bind_as_targets(struct scanner *scanner, const struct block *block,
                            struct tokens header) {
    for (size_t at = 0; at < header.count; at++) {
        if (!tokens_have(header, at, "as"))
            continue;
        size_t end = tokens_find(header, at, ",", header.items[at].depth);
        bind_targets(scanner, block, tokens_slice(header, at + 1, end));
        at = end;
    }
}

/* `header` runs from the keyword, after any "async", up to the colon. */
static struct block enter(struct scanner *scanner, struct block *outer, struct tokens header,
                          int line) {
    struct block inner = {0, outer->scope, outer->self, outer->is_function, outer->doubt};
    bool is_else = tokens_have(header, 0, "else");
    bool continues_if = tokens_have(header, 0, "elif") || (is_else && outer->is_in_if);
    if (!continues_if)
        outer->is_taken = outer->may_be_taken = false;
    outer->is_in_if = tokens_have(header, 0, "if") || (continues_if && !is_else);
    bind_walruses(scanner, outer, header);

    if (continues_if || outer->is_in_if) {
        struct tokens test = tokens_slice(header, 1, header.count);
        enter_branch(scanner, outer, &inner,
                     is_else ? TRUTH_TRUE : condition_truth(test, scanner->python_version));
    } else if (tokens_have(header, 0, "class") && is_word(header, 1)) {
        struct definition *class =
            bind_name(scanner, outer, header.items[1].text, STATEMENT_CLASS, line);
        inner = (struct block){.scope = class ? &class->members : NULL};
    } else if (tokens_have(header, 0, "def") && is_word(header, 1)) {
        enter_def(scanner, outer, &inner, header, line);
    } else if (tokens_have(header, 0, "for")) {
        bind_targets(scanner, outer, tokens_slice(header, 1, tokens_find(header, 1, "in", 0)));
    } else {
        bind_as_targets(scanner, outer, header);
    }
    return inner;
}

/* The place of the colon that ends a compound statement's header, or else the count. */
static size_t find_header_end(struct tokens tokens) {
    static const char *const keywords[] = {"def",  "class", "if",     "elif",    "else",  "for",
                                           "with", "try",   "except", "finally", "while", "async"};
    if (tokens_have(tokens, tokens.count - 1, ":")) /* which covers `match` and `case` */
        return tokens.count - 1;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (tokens_have(tokens, 0, keywords[i]))
            return tokens_find(tokens, 1, ":", 0);
    bool is_case = tokens_have(tokens, 0, "case") && !tokens_have(tokens, 1, ":") &&
                   tokens_find(tokens, 1, ":", 0) < tokens_find(tokens, 1, "=", 0);
    return is_case ? tokens_find(tokens, 1, ":", 0) : tokens.count;
}

static bool scan_line(struct scanner *scanner, struct tokens tokens, size_t indent) {
    while (scanner->depth > 0 && indent <= scanner->blocks[scanner->depth].indent)
        scanner->depth--;
    struct block *outer = &scanner->blocks[scanner->depth];
    size_t colon = find_header_end(tokens);
    if (colon == tokens.count || colon == 0) {
        scan_simple_statements(scanner, outer, tokens);
        return true;
    }
    if (scanner->depth + 1 == MOST_BLOCKS)
        return false;
    struct tokens header = tokens_slice(tokens, tokens_have(tokens, 0, "async"), colon);
    struct block *inner = &scanner->blocks[++scanner->depth];
    *inner = enter(scanner, outer, header, tokens.items[0].line);
    inner->indent = indent;
    scan_simple_statements(scanner, inner, tokens_slice(tokens, colon + 1, tokens.count));
    return true;
}

struct outline outline_scan(struct arena *arena, struct str text, const char *python_version) {
    struct outline outline = {0};
    struct scanner scanner = {arena, python_version, {{.scope = &outline}}};
    struct arena scratch = {0};
    struct lexer lexer = {&scratch, text};
    struct tokens tokens;
    size_t indent = 0;
    bool ok = true;
    while (ok && lexer_next_line(&lexer, &tokens, &indent))
        ok = scan_line(&scanner, tokens, indent);
    arena_release(&scratch);
    return ok && !lexer.is_confused ? outline : (struct outline){0};
}

int outline_line(const struct outline *outline, const char *qualname, unsigned statements) {
    for (;;) {
        struct str name = {qualname, strcspn(qualname, ".")};
        bool is_last = !qualname[name.len];
        const struct definition *definition = map_get(&outline->names, name);
        if (!definition && is_last) /* mypy reads a class's body before its methods. */
            definition = map_get(&outline->names_on_self, name);
        if (!definition || definition->has_rival)
            return 0;
        if (is_last)
            return definition->statement & statements ? definition->line : 0;
        outline = &definition->members;
        qualname += name.len + 1;
    }
}
