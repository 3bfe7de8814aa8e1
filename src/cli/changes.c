#include "cli/changes.h"

#include "cli/output/lists.h"

static const char *const titles[] = {[VERDICT_YES] = "Breaking",
                                     [VERDICT_UNDECIDED] = "Possibly breaking",
                                     [VERDICT_NO] = "Compatible"};

/* The number of changes in the group that starts with this one, and 0 if none does. */
static size_t group_size(struct changes changes, const struct change *change) {
    if (change != changes.items && change[-1].breaks == change->breaks)
        return 0;
    size_t count = 0;
    while (change + count < changes.items + changes.count && change[count].breaks == change->breaks)
        count++;
    return count;
}

/* Writes a name or a type within a sentence. */
typedef void code_printer(struct out *out, const char *text);

static void describe(struct out *out, const struct change *change, code_printer *print_code) {
    if (change->parameter) {
        out_part(out, PLAIN, "parameter ");
        print_code(out, change->parameter);
        out_part(out, PLAIN, " ");
    }
    out_part(out, PLAIN, "%s", change->detail);
    const char *absent = change->is_of_type ? "no annotation" : NULL;
    const char *older = change->older ? change->older : absent;
    const char *newer = change->newer ? change->newer : absent;
    bool is_one = !older || !newer || cstr_equal(older, newer);
    if (older || newer) {
        out_part(out, PLAIN, ": ");
        print_code(out, older ? older : newer);
    }
    if (!is_one) {
        out_part(out, PLAIN, " => ");
        print_code(out, newer);
    }
    out_end(out);
}

static void print_plain(struct out *out, const char *text) {
    out_part(out, CYAN, "%s", text);
}

void changes_print_text(struct call *call, struct changes changes) {
    VEC_EACH (const struct change, change, changes) {
        size_t count = group_size(changes, change);
        if (count)
            list_heading(call, change == changes.items, titles[change->breaks], count);
        if (count || !cstr_equal(change[-1].name, change->name))
            out_line(&call->out, change->breaks == VERDICT_YES ? RED : PLAIN, "  %s", change->name);
        out_pad(&call->out, 4, 0);
        describe(&call->out, change, print_plain);
    }
}

/* A code span holds any text, if its fence is longer than each run of backticks inside it. */
static void print_code_span(struct out *out, const char *text) {
    size_t longest = 0;
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = strspn(at, "`") > longest ? strspn(at, "`") : longest;
    for (size_t i = 0; i <= longest; i++)
        out_part(out, PLAIN, "`");
    out_part(out, PLAIN, longest || !*text ? " %s " : "%s", text);
    for (size_t i = 0; i <= longest; i++)
        out_part(out, PLAIN, "`");
}

void changes_print_markdown(struct call *call, struct changes changes, const char *package) {
    struct out *out = &call->out;
    if (!changes.count)
        return;
    out_part(out, PLAIN, "## API changes in ");
    print_code_span(out, package);
    out_end(out);
    VEC_EACH (const struct change, change, changes) {
        size_t count = group_size(changes, change);
        if (count) {
            out_end(out);
            out_line(out, PLAIN, "### %s (%zu)", titles[change->breaks], count);
            out_end(out);
        }
        out_part(out, PLAIN, "- ");
        print_code_span(out, change->name);
        out_part(out, PLAIN, ": ");
        describe(out, change, print_code_span);
    }
}

void changes_print_json(struct call *call, struct changes changes) {
    static const char *const kinds[] = {
        [CHANGE_REMOVED] = "removed", [CHANGE_CHANGED] = "changed", [CHANGE_ADDED] = "added"};
    static const char *const verdicts[] = {
        [VERDICT_YES] = "true", [VERDICT_UNDECIDED] = "null", [VERDICT_NO] = "false"};
    struct jsonl *json = &call->json;
    VEC_EACH (const struct change, change, changes) {
        jsonl_open(json, NULL);
        jsonl_text(json, "name", change->name);
        jsonl_text(json, "change", kinds[change->kind]);
        jsonl_text(json, "parameter", change->parameter);
        jsonl_text(json, "old", change->older);
        jsonl_text(json, "new", change->newer);
        jsonl_word(json, "breaking", verdicts[change->breaks]);
        jsonl_text(json, "detail", change->detail);
        jsonl_close(json);
    }
}
