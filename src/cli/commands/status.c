#include "cli/commands.h"

#include "base/file.h"
#include "project/absent.h"
#include "project/status.h"

enum { SHOWN_FINDINGS = 10 };

static const struct option option_all = {"all", NULL,
                                         "List every finding, not the first ten of each kind"};

struct section {
    const char *key; /* in JSON */
    struct findings findings;
    const char *noun, *title, *advice;
    const char *joint; /* between a finding's subject and its detail */
};

enum { SECTION_COUNT = 8 };

struct sections {
    struct section items[SECTION_COUNT];
};

static struct sections sections_of(const struct status *status) {
    const char *uncached =
        status->may_lack_faulty
            ? FAULTY_MODULES_ADVICE
            : "mypy was stopped, or the source has been deleted since. Run mypy again";
    return (struct sections){{
        {"changed", status->changed, "source", "changed since mypy ran",
         "Answers describe the old text, and have no lines. Run mypy again", "  "},
        {"missing", status->missing, "source", "missing",
         "They were deleted after mypy ran, or the cache is from another machine. Answers about "
         "them have no lines. Run mypy again",
         "  "},
        {"absent", status->absent, "Python file", "in the project but not in the cache",
         FAULTY_MODULES_ADVICE ". Or mypy was not asked to check them"},
        {"uncached", status->uncached, "module", "imported but not cached", uncached,
         ", imported by "},
        {"unfound", status->unfound, "module", "imported but not found or not followed by mypy",
         "Names from them have the type Any. Install them or their stubs where mypy runs, or see "
         "its --follow-imports",
         ", imported by "},
        {"dangling", status->dangling, "link", "dangling",
         "The importer was cached before its target changed, or the target is not cached. Run mypy "
         "on the whole project",
         " -> "},
        {"unreadable", status->unreadable, "record", "unreadable",
         "Their modules may be missing from answers", ": "},
        {"outdated", status->outdated, "record", "skipped as out of date",
         "mypy never cleans its cache. They do no harm; deleting the cache removes them", ": "},
    }};
}

static void print_json(struct call *call, const struct status *status) {
    struct jsonl *json = &call->json;
    struct sections sections = sections_of(status);
    jsonl_open(json, NULL);
    jsonl_text(json, "python_version", call->index.folder.python_version);
    jsonl_int(json, "modules", status->modules);
    jsonl_int(json, "symbols", status->symbols);
    jsonl_int(json, "cross_refs", status->cross_refs);
    jsonl_int(json, "skipped", (int64_t)(status->unreadable.count + status->outdated.count));
    for (size_t i = 0; i < SECTION_COUNT; i++)
        jsonl_int(json, sections.items[i].key, (int64_t)sections.items[i].findings.count);
    jsonl_open_array(json, "mypy_versions");
    VEC_EACH (const struct release_count, count, status->releases)
        jsonl_text(json, NULL, count->release);
    jsonl_close_array(json);
    jsonl_open_array(json, "findings");
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        VEC_EACH (const struct finding, finding, sections.items[i].findings) {
            jsonl_open(json, NULL);
            jsonl_text(json, "kind", sections.items[i].key);
            jsonl_text(json, "subject", finding->subject);
            jsonl_text(json, "detail", finding->detail);
            jsonl_close(json);
        }
    }
    jsonl_close_array(json);
    jsonl_close(json);
}

static void print_section(struct call *call, const struct section *section) {
    struct out *out = &call->out;
    size_t count = section->findings.count;
    size_t shown = call_has(call, &option_all) || count <= SHOWN_FINDINGS ? count : SHOWN_FINDINGS;
    out_end(out);
    out_line(out, YELLOW, "  %s %s", out_count((long long)count, section->noun).text,
             section->title);
    for (size_t i = 0; i < shown; i++) {
        const struct finding *finding = &section->findings.items[i];
        out_part(out, PLAIN, "    %s", finding->subject);
        if (finding->detail)
            out_part(out, DIM, "%s%s", section->joint, finding->detail);
        out_end(out);
    }
    if (shown < count)
        out_line(out, DIM, "    and %s more (--all lists them)",
                 out_count((long long)(count - shown), NULL).text);
    out_wrap(out, PLAIN, 4, arena_format(&call->arena, "%s.", section->advice));
}

static void print_text(struct call *call, const struct status *status, bool is_default) {
    struct out *out = &call->out;
    out_end(out);
    out_part(out, BOLD, "Python %s", call->index.folder.python_version);
    out_line(out, DIM, "%s",
             is_default && call->index.folders.count > 1 ? " (answers queries)" : "");
    out_part(out, PLAIN, "  written by ");
    VEC_EACH (const struct release_count, count, status->releases)
        out_part(out, PLAIN, "%smypy %s (%s)", count == status->releases.items ? "" : ", ",
                 count->release ? count->release : "of an unknown release",
                 out_count(count->modules, "module").text);
    out_end(out);
    out_line(out, PLAIN, "  %s: %s of the project, %s third-party, %s of the standard library",
             out_count(status->modules, "module").text,
             out_count(status->by_origin[ORIGIN_PROJECT], NULL).text,
             out_count(status->by_origin[ORIGIN_THIRD_PARTY], NULL).text,
             out_count(status->by_origin[ORIGIN_STDLIB], NULL).text);
    out_line(out, PLAIN, "  %s, %s, %s", out_count(status->symbols, "symbol").text,
             out_count(status->cross_refs, "cross-reference").text,
             out_count(status->errors, "stored error").text);
    struct sections sections = sections_of(status);
    for (size_t i = 0; i < SECTION_COUNT; i++)
        if (sections.items[i].findings.count)
            print_section(call, &sections.items[i]);
    if (status->may_lack_faulty && !status->by_origin[ORIGIN_PROJECT] && !status->absent.count) {
        out_end(out);
        out_wrap(out, YELLOW, 2,
                 "None of your own code is in the cache. " FAULTY_MODULES_ADVICE ".");
    }
}

static enum exit_code run(struct call *call) {
    struct index *index = &call->index;
    const char *chosen = index->folder.python_version;
    if (!call_has(call, &option_json)) {
        out_line(&call->out, PLAIN, "index: %s", call_path(call, index->path));
        out_line(&call->out, PLAIN, "cache: %s%s", call_path(call, index->cache),
                 file_is_folder(index->cache) ? "" : " (gone; the index answers as it is)");
    }
    VEC_EACH (const struct folder, folder, index->folders) {
        bool is_chosen = cstr_equal(folder->python_version, chosen);
        if (call_has(call, &option_python) && !is_chosen)
            continue;
        index_use_folder(index, folder);
        struct status status = status_gather(index);
        if (call_has(call, &option_json))
            print_json(call, &status);
        else
            print_text(call, &status, is_chosen && !call_has(call, &option_python));
    }
    return EXIT_DONE;
}

const struct command command_status = {
    .name = "status",
    .summary = "What is indexed, and what is out of date or missing?",
    .description =
        "Shows, for each version of Python, what the index holds, which sources have changed since "
        "mypy ran, and what is missing or was skipped, with the likely cause and remedy.",
    .options = {&option_all, QUERY_OPTIONS},
    .examples = {"mcidx status", "mcidx status --all"},
    .needs_index = true,
    .minds_changed_sources = true,
    .gives_verdict = true,
    .run = run,
};
