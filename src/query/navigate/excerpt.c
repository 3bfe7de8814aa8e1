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
    if (!*before && !*after)
        return arena_cstr(arena, str_slice(line, start, end));
    return arena_format(arena, "%s%.*s%s", before, (int)(end - start), line.data + start, after);
}

/* It has no lines if the file cannot be read, or has changed. */
static struct text_lines lines_of(struct arena *arena, const struct reference *use,
                                  struct buf *content) {
    struct error ignored = {0};
    bool is_read = file_read(use->position.path, TEXT_LARGEST, content, &ignored);
    struct str text = buf_str(content);
    bool is_same = is_read && hash_str(0, text) == use->file->digest &&
                   (text_is_plain(text) || text_decode(arena, text, &text, &ignored));
    return text_split(arena, is_same ? text : STR(""));
}

static void add_to_run(struct arena *arena, const struct text_lines *lines, struct references run) {
    const struct reference *last = NULL;
    VEC_EACH (struct reference, use, run) {
        struct str line = text_line(lines, (size_t)use->position.line);
        bool is_alike = last && last->text && last->position.line == use->position.line &&
                        line.len <= LONGEST && (size_t)use->column < line.len;
        use->text = is_alike ? last->text : excerpt_of(arena, line, (size_t)use->column);
        last = use;
    }
}

static int compare_files(const void *a, const void *b) {
    return COMPARE(((const struct references *)a)->items->module->id,
                   ((const struct references *)b)->items->module->id);
}

/* A file is read once, though its references may come in several runs. */
void excerpts_add(struct arena *arena, struct references references) {
    VEC(struct references) runs = {0};
    VEC_EACH (struct reference, reference, references) {
        if (reference->file && reference > references.items &&
            reference[-1].file == reference->file)
            runs.items[runs.count - 1].count++;
        else if (reference->file)
            VEC_PUSH(arena, runs, (struct references){reference, 1});
    }
    VEC_SORT(runs, compare_files);

    struct arena scratch = {0};
    struct buf content = {0};
    struct text_lines lines = {0};
    VEC_EACH (const struct references, run, runs) {
        if (run == runs.items || run->items->module != run[-1].items->module) {
            arena_reset(&scratch);
            lines = lines_of(&scratch, run->items, &content);
        }
        add_to_run(arena, &lines, *run);
    }
    buf_release(&content);
    arena_release(&scratch);
}
