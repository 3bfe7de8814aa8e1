#include "cli/baseline.h"

#include "base/file.h"
#include "base/utf8.h"
#include "project/ini.h"

const struct option option_baseline = {
    "baseline", "FILE", "Leave out the findings that this file lists", .offer = OFFER_PATH};
const struct option option_update = {"update", NULL, "Write today's findings to the baseline"};

static void add_entry(struct baseline *baseline, const char *line) {
    struct arena *arena = &baseline->call->arena;
    size_t *count = map_get(&baseline->left, str_from(line));
    if (!count)
        map_put(&baseline->left, arena, str_from(line), count = ARENA_NEW(arena, size_t));
    ++*count;
    baseline->left_count++;
}

bool baseline_open(struct call *call, struct baseline *baseline) {
    *baseline = (struct baseline){call, call_value(call, &option_baseline)};
    struct error error = {0};
    struct str text = STR("");
    if (!baseline->path && call_has(call, &option_update))
        error_set(&error, "--update needs --baseline FILE");
    else if (baseline->path && !call_has(call, &option_update) &&
             !ini_load(&call->arena, baseline->path, &text, &error))
        error_wrap(&error, "%s", baseline->path);
    else if (!text.data)
        error_set(&error, "there is no baseline %s. Add --update to write it", baseline->path);
    if (error_is_set(&error)) {
        call_note(call, "%s", error.message);
        return false;
    }
    char *rest = NULL;
    for (char *line = strtok_r(arena_cstr(&call->arena, text), "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest))
        if (line[0] != '#')
            add_entry(baseline, line);
    return true;
}

bool baseline_excuses(struct baseline *baseline, const char *path, const char *finding) {
    struct call *call = baseline->call;
    if (!baseline->path)
        return false;
    struct buf text = {0};
    const char *line = arena_format(&call->arena, "%s%s: %s", path && *path == '#' ? "./" : "",
                                    path ? path : "-", finding);
    utf8_add_printable(&text, str_from(line));
    line = arena_cstr(&call->arena, buf_str(&text));
    buf_release(&text);
    VEC_PUSH(&call->arena, baseline->met, line);
    size_t *count = map_get(&baseline->left, str_from(line));
    if (!count || !*count)
        return call_has(call, &option_update);
    --*count;
    baseline->left_count--;
    return true;
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool write_entries(struct baseline *baseline) {
    struct call *call = baseline->call;
    struct buf text = {0};
    VEC_SORT(baseline->met, compare_lines);
    buf_format(&text,
               "# Findings that mcidx %s --baseline leaves out. --update writes this file.\n",
               call->command->name);
    VEC_EACH (const char *, line, baseline->met)
        buf_format(&text, "%s\n", *line);
    struct error error = {0};
    bool ok = file_write(baseline->path, buf_str(&text), &error);
    buf_release(&text);
    if (ok)
        call_note(call, "wrote %s to %s", out_count((long long)baseline->met.count, "finding").text,
                  baseline->path);
    else
        call_note(call, "cannot write %s: %s", baseline->path, error.message);
    return ok;
}

bool baseline_close(struct baseline *baseline) {
    if (call_has(baseline->call, &option_update))
        return write_entries(baseline);
    if (baseline->left_count)
        call_note(baseline->call, "%s has %s that it no longer needs. --update drops them",
                  baseline->path, out_count((long long)baseline->left_count, "line").text);
    return true;
}
