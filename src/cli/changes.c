#include "cli/changes.h"

#include "base/path.h"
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

static void print_sides(struct out *out, const char *older, const char *newer,
                        code_printer *print_code) {
    if (older || newer) {
        out_part(out, PLAIN, ": ");
        print_code(out, older ? older : newer);
    }
    if (older && newer && !cstr_equal(older, newer)) {
        out_part(out, PLAIN, " => ");
        print_code(out, newer);
    }
}

/* What a cause has said is not said again. */
static void describe(struct out *out, const struct change *change, code_printer *print_code) {
    if (change->parameter.label) {
        out_part(out, PLAIN, "parameter ");
        print_code(out, change->parameter.label);
        out_part(out, PLAIN, " ");
    }
    out_part(out, PLAIN, "%s", change->detail);
    const char *absent = change->is_of_type ? "no annotation" : NULL;
    if (!change->cause || !change->cause->detail)
        print_sides(out, change->older ? change->older : absent,
                    change->newer ? change->newer : absent, print_code);
    out_end(out);
}

static void describe_cause(struct out *out, const struct change *first, code_printer *print_code) {
    const struct cause *cause = first->cause;
    if (!cause->detail) {
        describe(out, first, print_code);
        return;
    }
    out_part(out, PLAIN, "%s", cause->detail);
    print_sides(out, cause->older, cause->newer, print_code);
    out_end(out);
}

/* Ends a line that is indented under a cause. */
static void describe_effect(struct out *out, const struct change *change,
                            code_printer *print_code) {
    print_code(out, change->name);
    if (change->cause->detail) {
        out_part(out, PLAIN, ": ");
        describe(out, change, print_code);
    } else {
        out_end(out);
    }
}

static const char *heading_of(const struct change *change) {
    return change->cause ? change->cause->name : change->name;
}

static bool is_its_own_cause(const struct change *change) {
    return cstr_equal(change->name, change->cause->name);
}

static const char *path_of(struct call *call, const struct change_place *place) {
    return call_path(call, path_join(&call->arena, call->project.root, place->path));
}

static void print_places(struct call *call, const struct change *change, const char *lead,
                         code_printer *print_code) {
    VEC_EACH (const struct change_place, place, change->places) {
        out_part(&call->out, PLAIN, "%s", lead);
        print_code(&call->out,
                   arena_format(&call->arena, "%s:%d", path_of(call, place), place->line));
        out_line(&call->out, DIM, "%s", place->is_certain ? "" : " (possibly)");
    }
}

static void print_plain(struct out *out, const char *text) {
    out_part(out, CYAN, "%s", text);
}

void changes_print_text(struct call *call, struct changes changes) {
    struct out *out = &call->out;
    VEC_EACH (const struct change, change, changes) {
        size_t count = group_size(changes, change);
        if (count)
            list_heading(call, change == changes.items, titles[change->breaks], count);
        if (count || !cstr_equal(heading_of(change - 1), heading_of(change)))
            out_line(out, change->breaks == VERDICT_YES ? RED : PLAIN, "  %s", heading_of(change));
        if (!change->cause || count || change[-1].cause != change->cause) {
            out_pad(out, 4, 0);
            (change->cause ? describe_cause : describe)(out, change, print_plain);
        }
        if (change->cause && !is_its_own_cause(change)) {
            out_pad(out, 6, 0);
            describe_effect(out, change, print_plain);
        }
        print_places(call, change, "      ", print_plain);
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
        if (!change->cause || count || change[-1].cause != change->cause) {
            out_part(out, PLAIN, "- ");
            print_code_span(out, heading_of(change));
            out_part(out, PLAIN, ": ");
            (change->cause ? describe_cause : describe)(out, change, print_code_span);
        }
        if (change->cause && !is_its_own_cause(change)) {
            out_part(out, PLAIN, "  - ");
            describe_effect(out, change, print_code_span);
        }
        print_places(call, change, "  - ", print_code_span);
    }
}

static void print_cause_json(struct jsonl *json, const struct cause *cause) {
    if (!cause) {
        jsonl_text(json, "cause", NULL);
        return;
    }
    jsonl_open(json, "cause");
    jsonl_text(json, "name", cause->name);
    jsonl_text(json, "detail", cause->detail);
    jsonl_text(json, "old", cause->older);
    jsonl_text(json, "new", cause->newer);
    jsonl_close(json);
}

static void print_places_json(struct call *call, const struct change *change) {
    jsonl_open_array(&call->json, "places");
    VEC_EACH (const struct change_place, place, change->places) {
        jsonl_open(&call->json, NULL);
        jsonl_text(&call->json, "path", path_of(call, place));
        jsonl_int(&call->json, "line", place->line);
        jsonl_bool(&call->json, "certain", place->is_certain);
        jsonl_close(&call->json);
    }
    jsonl_close_array(&call->json);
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
        jsonl_text(json, "definition", change->definition);
        jsonl_text(json, "change", kinds[change->kind]);
        jsonl_text(json, "parameter", change->parameter.label);
        jsonl_text(json, "old", change->older);
        jsonl_text(json, "new", change->newer);
        jsonl_word(json, "breaking", verdicts[change->breaks]);
        jsonl_text(json, "detail", change->detail);
        print_cause_json(json, change->cause);
        if (change->places.count)
            print_places_json(call, change);
        jsonl_close(json);
    }
}
