#include "query/navigate/search.h"

#include "base/utf8.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

struct pattern {
    const char *text, *lowered;
    bool is_glob, is_dotted, minds_case;
    struct buf subject;
};

/* The part of a fullname that the pattern is about, in the pattern's case. */
static const char *subject_of(struct pattern *pattern, struct str fullname) {
    struct str part = pattern->is_dotted ? fullname : str_after_last(fullname, '.');
    buf_clear(&pattern->subject);
    (pattern->minds_case ? buf_add : utf8_add_lower)(&pattern->subject, part);
    return buf_cstr(&pattern->subject);
}

static bool is_match(struct pattern *pattern, struct str fullname) {
    const char *subject = subject_of(pattern, fullname);
    return pattern->is_glob ? sqlite3_strglob(pattern->text, subject) == 0
                            : strstr(subject, pattern->lowered) != NULL;
}

static void sql_matches(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const char *text = (const char *)sqlite3_value_text(values[0]);
    struct str fullname = {text, (size_t)sqlite3_value_bytes(values[0])};
    sqlite3_result_int(context, is_match(sqlite3_user_data(context), fullname));
}

static struct symbols find_all(struct index *index, struct pattern *pattern) {
    sqlite3 *handle = index->db->handle;
    sqlite3_create_function(handle, "matches", 1, SQLITE_UTF8, pattern, sql_matches, NULL, NULL);
    struct symbols found =
        index_symbols(index, sql_search_definitions, VALUES(index_version(index)));
    sqlite3_create_function(handle, "matches", 1, SQLITE_UTF8, NULL, NULL, NULL, NULL);
    struct cstr_vec names = index_texts(index, sql_module_names, VALUES(index_version(index)));
    VEC_EACH (const char *, name, names) {
        struct module *module =
            is_match(pattern, str_from(*name)) ? index_module(index, str_from(*name)) : NULL;
        if (module)
            VEC_PUSH(&index->arena, found, module->symbol);
    }
    return found;
}

static bool ends_with_parts(const char *dotted, const char *ending) {
    size_t lead = strlen(dotted) - strlen(ending);
    return cstr_ends_with(dotted, ending) && (lead == 0 || dotted[lead - 1] == '.');
}

static struct pattern pattern_of(struct arena *arena, const char *text) {
    struct pattern pattern = {text, .is_glob = strpbrk(text, "*?["),
                              .is_dotted = strchr(text, '.')};
    pattern.lowered = arena_strdup(arena, subject_of(&pattern, str_from(text)));
    pattern.minds_case = pattern.is_glob && !cstr_equal(text, pattern.lowered);
    if (pattern.is_glob) { /* SQLite writes the shell's [!a] as [^a]. */
        char *glob = arena_strdup(arena, text);
        for (char *at = glob; (at = strstr(at, "[!"));)
            *++at = '^';
        pattern.text = glob;
    }
    return pattern;
}

static void append(struct arena *arena, struct symbols *list, struct symbols more) {
    VEC_SORT(more, symbol_compare);
    VEC_EACH (const struct symbol *, symbol, more)
        VEC_PUSH(arena, *list, *symbol);
}

struct matches search(struct index *index, const char *text, unsigned kinds,
                      const struct filter *filter) {
    struct arena *arena = &index->arena;
    struct pattern pattern = pattern_of(arena, text);
    struct symbols found = find_all(index, &pattern);
    /* A name that users import by, such as httpx.Client, need not be any definition's fullname. */
    const struct symbol *named =
        pattern.is_dotted && !pattern.is_glob ? resolve(index, text).definition : NULL;
    if (named && !(named->flags & BINDING_SYNTHETIC) &&
        !is_match(&pattern, str_from(named->fullname)))
        VEC_PUSH(arena, found, named);

    enum { EXACT, BUT_FOR_CASE, PARTIAL, RANKS };
    struct symbols ranks[RANKS] = {{0}};
    VEC_EACH (const struct symbol *, item, found) {
        const struct symbol *symbol = *item;
        if (!(kinds & 1U << symbol->kind) ||
            !filter_accepts(filter, symbol->fullname, symbol->module))
            continue;
        int rank = PARTIAL;
        if (symbol_equal(symbol, named) || ends_with_parts(symbol->fullname, text))
            rank = EXACT;
        else if (ends_with_parts(subject_of(&pattern, str_from(symbol->fullname)), pattern.lowered))
            rank = BUT_FOR_CASE;
        VEC_PUSH(arena, ranks[rank], symbol);
    }
    buf_release(&pattern.subject);
    struct matches matches = {0};
    append(arena, &matches.exact, ranks[EXACT]);
    append(arena, &matches.exact, ranks[BUT_FOR_CASE]);
    append(arena, &matches.others, ranks[PARTIAL]);
    return matches;
}
