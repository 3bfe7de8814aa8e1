#include "cli/commands.h"

#include "query/sql/schema_doc.h"

enum { DESCRIPTION_AT = 20 };

static void print_row(struct call *call, const char *view, const char *column,
                      const char *description) {
    if (call_has(call, &option_json)) {
        jsonl_open(&call->json, NULL);
        jsonl_text(&call->json, "view", view);
        jsonl_text(&call->json, "column", column);
        jsonl_text(&call->json, "description", description);
        jsonl_close(&call->json);
    } else {
        out_part(&call->out, CYAN, "  %s ", column);
        out_wrap(&call->out, PLAIN, DESCRIPTION_AT, description);
    }
}

static enum exit_code run(struct call *call) {
    const char *wanted = call->arguments.count ? call->arguments.items[0] : NULL;
    struct view_docs views = schema_doc_read(&call->arena);
    size_t shown = 0;
    VEC_EACH (const struct view_doc, view, views) {
        if (wanted && sqlite3_stricmp(wanted, view->name) != 0)
            continue;
        if (!call_has(call, &option_json)) {
            if (shown)
                out_end(&call->out);
            out_part(&call->out, BOLD, "%s ", view->name);
            out_wrap(&call->out, BOLD, DESCRIPTION_AT, view->description);
        }
        VEC_EACH (const struct column_doc, column, view->columns)
            print_row(call, view->name, column->name, column->description);
        shown++;
    }
    return shown ? EXIT_DONE
                 : call_fail(call, "there is no view '%s'. mcidx schema lists them", wanted);
}

const struct command command_schema = {
    .name = "schema",
    .summary = "Explain the views and their columns",
    .description = "Says what a row of each view is, and what each column means. It needs no "
                   "index, because every index has the same views.",
    .arguments = {{"VIEW", OFFER_VIEW, .is_optional = true}},
    .options = {&option_json, &option_db},
    .examples = {"mcidx schema", "mcidx schema parameters"},
    .run = run,
};
