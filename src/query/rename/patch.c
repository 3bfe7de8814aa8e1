/* A plan as a patch. A rename adds and removes no line, so the two sides run in step. */
#include "query/rename/rename.h"

#include "python/text.h"

enum { CONTEXT = 3 };

/* As git writes it: in quotes, with octal escapes, if it has anything unusual. */
static void add_path(struct buf *patch, const char *side, const char *prefix, const char *path) {
    struct buf name = {0};
    bool is_plain = true;
    for (const char *part[] = {prefix, path}, **at = part; at < part + COUNT_OF(part); at++) {
        for (const unsigned char *c = (const unsigned char *)*at; *c; c++) {
            bool is_safe = *c > ' ' && *c < 0x7f && *c != '"' && *c != '\\';
            is_plain &= is_safe;
            buf_format(&name, is_safe || *c == ' ' ? "%c" : "\\%03o", *c);
        }
    }
    buf_format(patch, is_plain ? "%s%s" : "\"%s%s\"", side, buf_cstr(&name));
    buf_release(&name);
}

static void add_header_line(struct buf *patch, const char *label, const char *side,
                            const char *prefix, const char *path) {
    buf_add_cstr(patch, label);
    add_path(patch, side, prefix, path);
    buf_add_char(patch, '\n');
}

static void add_line(struct buf *patch, char mark, const struct text_lines *lines, size_t number) {
    buf_add_char(patch, mark);
    buf_add(patch, text_line(lines, number));
    buf_add_char(patch, '\n');
    if (number == lines->starts.count && !str_ends_with(lines->text, STR("\n")))
        buf_add_cstr(patch, "\\ No newline at end of file\n");
}

static bool differs(const struct text_lines sides[2], size_t number) {
    return !str_equal(text_line(&sides[0], number), text_line(&sides[1], number));
}

static void add_hunk(struct buf *patch, const struct text_lines sides[2], size_t first,
                     size_t last) {
    buf_format(patch, "@@ -%zu,%zu +%zu,%zu @@\n", first, last - first + 1, first,
               last - first + 1);
    for (size_t start = first, end = first; start <= last; start = end) {
        while (end <= last && differs(sides, end))
            end++;
        for (size_t side = 0; side < 2; side++)
            for (size_t number = start; number < end; number++)
                add_line(patch, side ? '+' : '-', &sides[side], number);
        if (end == start)
            add_line(patch, ' ', &sides[0], end++);
    }
}

static void add_hunks(struct arena *arena, struct buf *patch, const struct rewrite *rewrite) {
    const struct text_lines sides[2] = {text_split(arena, rewrite->before),
                                        text_split(arena, rewrite->after)};
    size_t count = sides[0].starts.count, first = 0, last = 0;
    for (size_t number = 1; number <= count; number++) {
        if (!differs(sides, number))
            continue;
        if (first && number > last + CONTEXT + 1) {
            add_hunk(patch, sides, first, last);
            first = 0;
        }
        if (!first)
            first = number > CONTEXT ? number - CONTEXT : 1;
        last = number + CONTEXT < count ? number + CONTEXT : count;
    }
    if (first)
        add_hunk(patch, sides, first, last);
}

void rename_patch(struct arena *arena, const struct rename_plan *plan, const char *prefix,
                  struct buf *patch) {
    VEC_EACH (struct rewrite *const, item, plan->rewrites) {
        const struct rewrite *rewrite = *item;
        buf_add_cstr(patch, "diff --git ");
        add_path(patch, "a/", prefix, rewrite->path);
        add_header_line(patch, " ", "b/", prefix, rewrite->new_path);
        if (!cstr_equal(rewrite->path, rewrite->new_path)) {
            add_header_line(patch, "rename from ", "", prefix, rewrite->path);
            add_header_line(patch, "rename to ", "", prefix, rewrite->new_path);
        }
        if (!rewrite->edits.count)
            continue;
        add_header_line(patch, "--- ", "a/", prefix, rewrite->path);
        add_header_line(patch, "+++ ", "b/", prefix, rewrite->new_path);
        add_hunks(arena, patch, rewrite);
    }
}
