#include "cli/output/findings.h"

#include "base/file.h"
#include "base/path.h"
#include "project/outside/stored.h"
#include "query/checks/changed.h"

static const char *const formats[] = {"text", "github", NULL};

const struct option option_finding_format = {"format", "FORMAT",
                                             "Print text, or annotations for GitHub", formats};

bool findings_read_format(struct call *call, enum finding_format *format) {
    *format = call_has(call, &option_json)
                  ? FINDINGS_JSON
                  : (enum finding_format)call_choice(call, &option_finding_format);
    return call_check_format(call, &option_finding_format);
}

bool findings_have_sources(struct call *call) {
    if (files_root(&call->index) && files_of_project(&call->index).count)
        return true;
    call_note(call, "%s needs the project's sources, and the index has none. %s",
              call->command->name,
              call->index.format == 1 ? "It is from an older mcidx: build it again"
                                      : "Run mypy and then mcidx in the folder that holds them");
    return false;
}

static const char *place_under(struct call *call, const char *root, const char *path, int line) {
    path = call_path(call, path_join(&call->arena, root, path));
    return line ? arena_format(&call->arena, "%s:%d", path, line) : path;
}

bool findings_accept_unread(struct call *call, const char *root, struct unread_parts parts) {
    enum { MOST_LISTED = 10 };
    if (!parts.count)
        return true;
    call_note(call,
              "%s cannot be sure, since %s of the project could not be read. Mend the code, or "
              "name the file under exclude in mcidx.ini",
              call->command->name, out_count((long long)parts.count, "part").text);
    for (size_t i = 0; i < parts.count && i < MOST_LISTED; i++)
        out_line(&call->err, PLAIN, "  %s: %s",
                 place_under(call, root, parts.items[i].path, parts.items[i].line),
                 parts.items[i].reason);
    return false;
}

bool findings_see_all(struct call *call) {
    return findings_accept_unread(call, files_root(&call->index), files_unread(&call->index));
}

static bool read_outside_now(struct call *call, enum outside_extent extent,
                             struct outside *outside) {
    struct error error = {0};
    const struct walk_rules *rules = project_rules(&call->project, &error);
    const char *root = files_root(&call->index);
    if (rules && !file_is_folder(root))
        error_set(&error, "the project's folder, %s, is gone, and its entry points with it", root);
    if (!rules || error_is_set(&error)) {
        call_note(call, "%s", error.message);
        return false;
    }
    struct walk walk = walk_project(&call->arena, root, rules);
    *outside = outside_read(&call->arena, &walk, rules, extent);
    return true;
}

bool findings_read_outside(struct call *call, enum outside_extent extent, struct outside *outside) {
    bool is_stored = !call->is_live && outside_load(call->index.db, &call->arena, outside);
    if (!is_stored && !read_outside_now(call, extent, outside))
        return false;
    VEC_EACH (const struct outside_item, problem, outside->of[OUTSIDE_PROBLEMS])
        call_note(call, "%s", problem->text);
    return !outside->of[OUTSIDE_PROBLEMS].count;
}

bool finding_is_here(struct call *call, const char *path) {
    const char *package = call->is_live ? call->project.package : NULL;
    return !package || !path || path_below(package, path);
}

const char *finding_place(struct call *call, const char *path, int line) {
    return place_under(call, files_root(&call->index), path, line);
}

const char *finding_path(struct call *call, const char *path) {
    return path ? finding_place(call, path, 0) : NULL;
}

static void print_escaped(struct out *out, const char *text, const char *special) {
    while (*text) {
        size_t plain = strcspn(text, special);
        out_text(out, PLAIN, (struct str){text, plain});
        text += plain;
        if (*text)
            out_part(out, PLAIN, "%%%02X", *text++);
    }
}

void finding_annotate(struct call *call, struct finding finding) {
    static const char in_property[] = "%\r\n:,";
    struct out *out = &call->out;
    out_part(out, PLAIN, "::%s ", finding.is_notice ? "notice" : "error");
    if (finding.path) {
        const char *root = files_root(&call->index);
        const char *path = path_join(&call->arena, root, finding.path);
        out_part(out, PLAIN, "file=");
        print_escaped(out, path_shorten(changed_repository(&call->arena, root), path), in_property);
        out_part(out, PLAIN, ",");
    }
    if (finding.path && finding.line)
        out_part(out, PLAIN, "line=%d,", finding.line);
    out_part(out, PLAIN, "title=");
    print_escaped(out, finding.title, in_property);
    out_part(out, PLAIN, "::");
    print_escaped(out, finding.message, "%\r\n");
    out_end(out);
}
