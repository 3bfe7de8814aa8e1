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

/* What is left of a file, whose lines are asked for in order. */
struct line_reader {
    struct str rest; /* empty if the file cannot be read, or has changed */
    int number;      /* of the line that it starts with */
};

static struct line_reader reader_for(struct arena *arena, const struct reference *use,
                                     struct buf *content) {
    struct error ignored = {0};
    bool is_read = file_read(use->position.path, TEXT_LARGEST, content, &ignored);
    struct str text = buf_str(content);
    bool is_same = is_read && hash_str(0, text) == use->file->digest &&
                   (text_is_plain(text) || text_decode(arena, text, &text, &ignored));
    return (struct line_reader){is_same ? text : STR(""), 1};
}

static struct str read_line(struct line_reader *reader, int number) {
    for (;; reader->number++) {
        const char *end =
            reader->rest.len ? memchr(reader->rest.data, '\n', reader->rest.len) : NULL;
        size_t len = end ? (size_t)(end - reader->rest.data) : reader->rest.len;
        if (reader->number >= number || !end)
            return str_slice(reader->rest, 0, reader->number == number ? len : 0);
        reader->rest = str_slice(reader->rest, len + 1, reader->rest.len);
    }
}

static int compare_lines(const void *a, const void *b) {
    const struct reference *first = *(struct reference *const *)a,
                           *second = *(struct reference *const *)b;
    int order = COMPARE(first->module->id, second->module->id);
    return order ? order : COMPARE(first->position.line, second->position.line);
}

void excerpts_add(struct arena *arena, struct references references) {
    VEC(struct reference *) uses = {0};
    VEC_EACH (struct reference, reference, references)
        if (reference->file)
            VEC_PUSH(arena, uses, reference);
    VEC_SORT(uses, compare_lines);

    struct arena scratch = {0};
    struct buf content = {0};
    struct line_reader lines = {STR("")};
    for (size_t i = 0; i < uses.count; i++) {
        struct reference *use = uses.items[i];
        if (!i || use->module != uses.items[i - 1]->module) {
            arena_reset(&scratch);
            lines = reader_for(&scratch, use, &content);
        }
        struct str line = read_line(&lines, use->position.line);
        use->text = excerpt_of(arena, line, (size_t)use->column);
    }
    buf_release(&content);
    arena_release(&scratch);
}
