#include "query/navigate/excerpt.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/pool.h"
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

/* Few of a file's lines are wanted, and to count their ends is many times quicker than to list
 * them. */
enum { BLOCK = 128 };

struct counted_text {
    struct str text;
    uint32_t *ends_before; /* for each block, and for the rest after the last whole one */
};

static struct counted_text count_lines(struct arena *arena, struct str text) {
    struct counted_text counted = {text, ARENA_ARRAY(arena, uint32_t, text.len / BLOCK + 1)};
    for (size_t block = 0; block < text.len / BLOCK; block++) {
        const char *bytes = text.data + block * BLOCK;
        uint8_t count = 0;
        for (size_t i = 0; i < BLOCK; i++)
            count = (uint8_t)(count + (bytes[i] == '\n'));
        counted.ends_before[block + 1] = counted.ends_before[block] + count;
    }
    return counted;
}

/* Empty if there is no such line. */
static struct str find_line(const struct counted_text *counted, size_t number) {
    size_t block = 0;
    for (size_t past = counted->text.len / BLOCK + 1; block + 1 < past;) {
        size_t middle = (block + past) / 2;
        if (counted->ends_before[middle] + 1 < number)
            block = middle;
        else
            past = middle;
    }
    struct str rest = str_slice(counted->text, block * BLOCK, counted->text.len);
    for (size_t line = counted->ends_before[block] + 1;; line++) {
        const char *end = memchr(rest.data, '\n', rest.len);
        size_t len = end ? (size_t)(end - rest.data) : rest.len;
        if (line == number || !end)
            return (struct str){rest.data, line == number ? len : 0};
        rest = str_slice(rest, len + 1, rest.len);
    }
}

/* Empty if the file cannot be read, or has changed. */
static struct str text_of(struct arena *arena, const struct reference *reference,
                          struct buf *content) {
    struct error ignored = {0};
    bool is_read = file_read(reference->position.path, TEXT_LARGEST, content, &ignored);
    struct str text = buf_str(content);
    bool is_same = is_read && hash_str(0, text) == reference->use.file->digest &&
                   (text_is_plain(text) || text_decode(arena, text, &text, &ignored));
    return is_same ? text : STR("");
}

static void add_to_run(struct arena *arena, const struct counted_text *text,
                       struct references run) {
    const struct reference *last = NULL;
    struct str line = {0};
    VEC_EACH (struct reference, reference, run) {
        bool has_same_line = last && last->position.line == reference->position.line;
        if (!has_same_line)
            line = find_line(text, (size_t)reference->position.line);
        bool is_alike = has_same_line && last->text && line.len <= LONGEST &&
                        (size_t)reference->use.column < line.len;
        reference->text =
            is_alike ? last->text : excerpt_of(arena, line, (size_t)reference->use.column);
        last = reference;
    }
}

static int compare_files(const void *a, const void *b) {
    return COMPARE(((const struct references *)a)->items->module->id,
                   ((const struct references *)b)->items->module->id);
}

enum { FILES_PER_THREAD = 16, MOST_THREADS = 4 };

struct excerpting {
    VEC(struct references) runs; /* each within one file */
    VEC(size_t) file_starts;     /* among those, and then their end */
    struct worker {
        struct arena arena, scratch;
        struct buf content;
    } workers[MOST_THREADS];
};

static size_t excerpt_file(void *context, size_t task, size_t thread) {
    struct excerpting *excerpting = context;
    struct worker *worker = &excerpting->workers[thread];
    const size_t *start = &excerpting->file_starts.items[task];
    struct counted_text text = count_lines(
        &worker->scratch,
        text_of(&worker->scratch, excerpting->runs.items[start[0]].items, &worker->content));
    for (size_t i = start[0]; i < start[1]; i++)
        add_to_run(&worker->arena, &text, excerpting->runs.items[i]);
    arena_reset(&worker->scratch);
    return 0;
}

/* A file is read once, though its references may come in several runs. */
static void group_by_file(struct excerpting *excerpting, struct arena *arena,
                          struct references references) {
    for (size_t start = 0, end = 0; start < references.count; start = end) {
        struct reference *first = &references.items[start];
        while (end < references.count && references.items[end].use.file == first->use.file)
            end++;
        if (first->use.file)
            VEC_PUSH(arena, excerpting->runs, (struct references){first, end - start});
    }
    VEC_SORT(excerpting->runs, compare_files);
    const struct references *runs = excerpting->runs.items;
    for (size_t i = 0; i < excerpting->runs.count; i++)
        if (!i || compare_files(&runs[i - 1], &runs[i]))
            VEC_PUSH(arena, excerpting->file_starts, i);
    VEC_PUSH(arena, excerpting->file_starts, excerpting->runs.count);
}

void excerpts_add(struct arena *arena, struct references references, struct meanwhile meanwhile) {
    struct excerpting excerpting = {0};
    group_by_file(&excerpting, arena, references);
    size_t count = excerpting.file_starts.count - 1;
    pool_share(&(struct pool_work){
        count, count / FILES_PER_THREAD < MOST_THREADS ? count / FILES_PER_THREAD : MOST_THREADS,
        &excerpting, excerpt_file, .prepare = meanwhile});
    for (struct worker *worker = excerpting.workers; worker < excerpting.workers + MOST_THREADS;
         worker++) {
        arena_absorb(arena, &worker->arena);
        arena_release(&worker->scratch);
        buf_release(&worker->content);
    }
}
