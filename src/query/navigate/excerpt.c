#include "query/navigate/excerpt.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/utf8.h"
#include "python/text.h"

enum { LONGEST = 200 }; /* bytes */

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f';
}

static const char *excerpt_of(struct arena *arena, struct str line, size_t column) {
    if (column >= line.len)
        return NULL;
    size_t start = column > LONGEST / 2 && line.len > LONGEST ? column - LONGEST / 2 : 0;
    size_t end = line.len - start > LONGEST ? start + LONGEST : line.len;
    const char *before = start ? "..." : "";
    const char *after = end < line.len ? "..." : "";
    while (end > start && end < line.len && utf8_is_continuation(line.data[end]))
        end--;
    while (end > start && is_blank(line.data[end - 1]))
        end--;
    while (start < end && (is_blank(line.data[start]) || utf8_is_continuation(line.data[start])))
        start++;
    return arena_format(arena, "%s%.*s%s", before, (int)(end - start), line.data + start, after);
}

/* Has no lines if the file cannot be read, or has changed. */
static struct text_lines lines_of(struct arena *arena, const struct reference *use,
                                  struct buf *content) {
    struct error ignored = {0};
    if (!file_read(use->position.path, TEXT_LARGEST, content, &ignored))
        return (struct text_lines){0};
    struct str text = buf_str(content);
    bool is_same = hash_str(0, text) == use->file->digest &&
                   (text_is_plain(text) || text_decode(arena, text, &text, &ignored));
    return is_same ? text_split(arena, text) : (struct text_lines){0};
}

static int compare_files(const void *a, const void *b) {
    return COMPARE((*(struct reference *const *)a)->module->id,
                   (*(struct reference *const *)b)->module->id);
}

void excerpts_add(struct arena *arena, struct references references) {
    VEC(struct reference *) uses = {0};
    VEC_EACH (struct reference, reference, references)
        if (reference->file)
            VEC_PUSH(arena, uses, reference);
    VEC_SORT(uses, compare_files);

    struct arena scratch = {0};
    struct buf content = {0};
    struct text_lines lines = {0};
    for (size_t i = 0; i < uses.count; i++) {
        struct reference *use = uses.items[i];
        if (!i || use->module != uses.items[i - 1]->module) {
            arena_reset(&scratch);
            lines = lines_of(&scratch, use, &content);
        }
        struct str line = text_line(&lines, (size_t)use->position.line);
        use->text = excerpt_of(arena, line, (size_t)use->column);
    }
    buf_release(&content);
    arena_release(&scratch);
}
