#include "semantic/infer/strings/collector.h"

#include "python/literal.h"
#include "python/names.h"

#include <ctype.h>

static bool has(struct str text, char c) {
    return memchr(text.data, c, text.len);
}

static bool is_dotted(struct str word) {
    return has(word, '.') || has(word, ':');
}

/* A query joins its steps with two underscores, as in author__name. */
static void add_steps(struct collector *collector, struct str word, uint32_t line) {
    size_t start = 0;
    for (size_t at = 1; at + 2 < word.len; at++) {
        if (word.data[at] != '_' || word.data[at + 1] != '_' || at == start ||
            word.data[at - 1] == '.' || word.data[at + 2] == '.')
            continue;
        collector_add(collector, MENTION_WORD, str_slice(word, start, at), line);
        start = ++at + 1;
    }
    if (start)
        collector_add(collector, MENTION_WORD, str_slice(word, start, word.len), line);
}

static void add_word(struct collector *collector, struct str word, uint32_t line) {
    size_t digits = 0;
    while (digits < word.len && isdigit((unsigned char)word.data[digits]))
        digits++;
    if (digits && digits < word.len && word.data[digits] == '.') /* as in "{0.name}" */
        word = str_slice(word, digits + 1, word.len);
    if (isdigit((unsigned char)word.data[0]))
        return;
    word = has(word, ':') ? str_from(name_with_dots(collector->job->arena, word)) : word;
    collector_add(collector, MENTION_WORD, word, line);
    add_steps(collector, word, line);
}

/* In prose, only what looks like code counts: a.b, f(, {field}, {{ field, %(field) and "key":. */
static bool looks_like_code(struct str before, struct str word, struct str after) {
    return is_dotted(word) || str_starts_with(after, STR("(")) || str_ends_with(before, STR("{")) ||
           str_ends_with(before, STR("{{ ")) || str_ends_with(before, STR("%(")) ||
           str_starts_with(after, STR("\":"));
}

/* The option --dry-run and the command dry-run both become dry_run. Tells whether it is such. */
static bool add_hyphenated(struct collector *collector, struct str text, uint32_t line) {
    char *name = arena_cstr(collector->job->arena, text);
    name += strspn(name, "-");
    if (!strchr(name, '-'))
        return false;
    for (char *at = name; *at; at++) {
        if (*at == '-')
            *at = '_';
        else if (!isalnum((unsigned char)*at))
            return false;
    }
    add_word(collector, str_from(name), line);
    return true;
}

/* Follows the words of a string through its source, which may be in pieces on several lines. */
struct line_finder {
    struct str text;
    size_t at;
    uint32_t line;
};

static uint32_t line_of_next(struct line_finder *finder, struct str word) {
    size_t found = str_find(finder->text, word, finder->at);
    for (; finder->text.data && found != SIZE_MAX && finder->at < found + word.len; finder->at++)
        finder->line += finder->text.data[finder->at] == '\n';
    finder->at = found == SIZE_MAX ? finder->text.len : finder->at; /* An escape has hidden it. */
    return finder->line;
}

static bool is_web_address(struct str text, size_t start) {
    struct str rest = str_slice(text, start, text.len);
    return str_starts_with(rest, STR("http://")) || str_starts_with(rest, STR("https://"));
}

/* What is resolved has an occurrence, and need not keep all else of its name. */
void words_read_string(struct collector *collector, const struct syntax *string, bool is_list) {
    struct arena *arena = collector->job->arena;
    const struct occurrence *inside = collector_find(collector, string->line, string->column);
    bool is_resolved =
        inside && inside->target && inside->column - string->column < string->end - string->start;
    struct str text = literal_string(arena, string);
    if (!text.len || (is_resolved && inside->role == USE_TYPE))
        return;
    bool is_prose = !is_list && (has(text, ' ') || has(text, '\n'));
    if (!is_prose && has(text, '-') && add_hyphenated(collector, text, string->line))
        return;
    size_t at = 0;
    struct line_finder lines = {string->line < string->end_line ? string->spelling : STR(""), 0,
                                string->line};
    for (struct str word; (word = name_next_in(text, &at)).data;) {
        struct str before = str_slice(text, 0, at - word.len);
        uint32_t line = line_of_next(&lines, word);
        if (is_web_address(text, before.len)) {
            while (at < text.len && !strchr(" \t\n{(", text.data[at])) /* A field may follow. */
                at++;
            continue;
        }
        if (str_ends_with(before, STR("-m "))) {
            const char *main = arena_format(arena, "%.*s.__main__", (int)word.len, word.data);
            collector_add(collector, MENTION_MODULE, word, string->line);
            collector_add(collector, MENTION_MODULE, str_from(main), string->line);
        }
        if ((is_dotted(word) || !is_resolved) &&
            (!is_prose || looks_like_code(before, word, str_slice(text, at, text.len))))
            add_word(collector, word, line);
    }
}

/* Its text is empty if the pattern has no start or end that says anything. */
static struct mention end_of(const char *pattern, uint32_t line) {
    struct str head = {pattern, strcspn(pattern, "*")};
    struct str tail = str_after_last(str_from(pattern), '*');
    if (!pattern[head.len])
        return (struct mention){MENTION_WORD, head, line};
    if (head.len > strspn(pattern, "_") && !has(head, '.'))
        return (struct mention){MENTION_PREFIX, head, line};
    bool has_tail = tail.len > strspn(tail.data, "_") && !has(tail, '.');
    return (struct mention){MENTION_SUFFIX, has_tail ? tail : (struct str){0}, line};
}

bool words_read_pattern(struct collector *collector, const char *pattern,
                        const struct syntax *node) {
    struct mention end = end_of(pattern, node->line);
    collector_add(collector, end.kind, end.text, node->line);
    return end.text.len;
}

/* The text around the fields is prose, or else code that is being generated. */
static void read_fstring(struct collector *collector, const struct syntax *node) {
    for (size_t field = 0; field <= node->count; field++) {
        const struct syntax *last = field ? node->child[field - 1] : NULL;
        struct str text =
            str_slice(collector->composer.source->tree->text, last ? last->end : node->start,
                      field < node->count ? node->child[field]->start : node->end);
        struct line_finder lines = {text, 0, last ? last->end_line : node->line};
        size_t at = 0;
        for (struct str word; (word = name_next_in(text, &at)).data;) {
            struct str before = str_slice(text, 0, at - word.len);
            uint32_t line = line_of_next(&lines, word);
            if (str_equal(before, STR(".")) ||
                looks_like_code(before, word, str_slice(text, at, text.len)))
                add_word(collector, word, line);
        }
    }
}

void words_read_composed(struct collector *collector, const struct syntax *node) {
    if (node->kind == SYNTAX_FSTRING)
        read_fstring(collector, node);
    const char *pattern = composed_pattern(&collector->composer, node);
    struct str text = str_from(pattern);
    size_t at = 0;
    for (struct str word; (word = name_next_in(text, &at)).data;)
        if (is_dotted(word) || str_ends_with(str_slice(text, 0, at - word.len), STR("*.")))
            add_word(collector, word, node->line);

    struct mention end = end_of(pattern, node->line);
    /* A start of several words, as in f"make_module{ending}", is a name wherever it is put
     * together. */
    bool is_name = end.kind == MENTION_PREFIX && !str_ends_with(end.text, STR("_")) &&
                   has(end.text, '_') && str_after_last(end.text, '_').len + 1 < end.text.len;
    if (is_name)
        collector_add(collector, end.kind, end.text, end.line);
    else if (end.kind == MENTION_PREFIX
                 ? str_ends_with(end.text, STR("_"))
                 : end.kind == MENTION_WORD || str_starts_with(end.text, STR("_")))
        VEC_PUSH(collector->job->arena, collector->parts, end);
}
