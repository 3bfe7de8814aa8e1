#include "cli/commands.h"

#include "base/path.h"
#include "cli/baseline.h"
#include "cli/output/edges.h"
#include "cli/output/findings.h"
#include "cli/trust.h"
#include "query/checks/rules/rule.h"

static void print_json(struct call *call, const struct rule *rule,
                       const struct violation *violation) {
    struct jsonl *json = &call->json;
    jsonl_open(json, NULL);
    jsonl_text(json, "rule", rule->name);
    jsonl_text(json, "path", finding_path(call, violation->path));
    jsonl_line_number(json, "line", violation->line);
    jsonl_text(json, "name", violation->name);
    jsonl_text(json, "message", violation->message);
    jsonl_open_array(json, "chain");
    edges_print_json(call, violation->chain);
    jsonl_close_array(json);
    jsonl_close(json);
}

static void annotate(struct call *call, const struct rule *rule,
                     const struct violation *violation) {
    struct buf text = {0};
    buf_add_cstr(&text, violation->message);
    VEC_EACH (struct edge *, edge, violation->chain)
        buf_format(&text, "\n%s -> %s", (*edge)->from->name, (*edge)->to->name);
    finding_annotate(call, (struct finding){violation->path, violation->line, rule->name,
                                            buf_cstr(&text), violation->is_possible});
    buf_release(&text);
}

static void print_line(struct call *call, struct out *out, const struct rule *rule,
                       const struct violation *violation) {
    if (violation->path)
        out_part(out, CYAN, "%s", finding_place(call, violation->path, violation->line));
    out_part(out, PLAIN, "%s%s%s ", violation->path ? ": " : "",
             violation->is_possible ? "note: " : "", violation->message);
    out_line(out, DIM, "[%s]", rule->name);
}

/* Returns the number of certain violations. The possible ones are notes, and go to stderr. */
static size_t print_rule(struct call *call, enum finding_format format, const struct rule *rule,
                         struct baseline *baseline) {
    size_t count = 0;
    VEC_EACH (const struct violation, violation, rule->violations) {
        const char *entry = arena_format(&call->arena, "%s [%s]", violation->message, rule->name);
        if (!finding_is_here(call, violation->path) ||
            (!violation->is_possible && baseline_excuses(baseline, violation->path, entry)))
            continue;
        count += !violation->is_possible;
        if (format == FINDINGS_GITHUB) {
            annotate(call, rule, violation);
        } else if (violation->is_possible) {
            print_line(call, &call->err, rule, violation);
        } else if (format == FINDINGS_JSON) {
            print_json(call, rule, violation);
        } else {
            print_line(call, &call->out, rule, violation);
            edges_print(call, violation->chain, 4);
        }
    }
    return count;
}

/* A package's rules hold for its own files. */
static bool check_folder(struct call *call, const struct settled_folder *folder, struct rules *all,
                         struct error *error) {
    struct namer namer = {&call->index, project_folder(&call->project, folder->path)};
    struct rules rules;
    if (!rules_read(&namer, folder->settings, &rules, error))
        return false;
    VEC_EACH (struct rule, rule, rules) {
        if (!rule_check(&call->index, rule, error))
            return false;
        size_t kept = 0;
        VEC_EACH (const struct violation, violation, rule->violations)
            if (!violation->path || cstr_equal(folder->path, ".") ||
                path_below(folder->path, violation->path))
                rule->violations.items[kept++] = *violation;
        rule->violations.count = kept;
        VEC_PUSH(&call->arena, *all, *rule);
    }
    return true;
}

static bool check_all(struct call *call, struct rules *rules, struct error *error) {
    const struct settings *settings = project_settings(&call->project, error);
    const char *package = call->project.package;
    *rules = (struct rules){0};
    if (!settings)
        return false;
    VEC_EACH (const struct settled_folder, folder, call->project.settled) {
        bool applies = !package || cstr_equal(folder->path, ".") ||
                       path_below(folder->path, package) || path_below(package, folder->path);
        if (applies && !check_folder(call, folder, rules, error))
            return false;
        settings = cstr_equal(folder->path, package) ? folder->settings : settings;
    }
    return rules->count ||
           error_set(error,
                     "%s %s. A rule is a section such as [rule NAME], with one of layers, acyclic, "
                     "forbid and sql",
                     settings->path, settings->is_there ? "has no rules" : "is not there");
}

static enum exit_code run(struct call *call) {
    enum finding_format format;
    struct baseline baseline;
    if (!findings_read_format(call, &format) || !baseline_open(call, &baseline) ||
        !findings_have_sources(call))
        return EXIT_FAILED;
    struct error error = {0};
    struct rules rules;
    if (!check_all(call, &rules, &error))
        return call_fail(call, "%s", error.message);
    size_t count = 0;
    bool needs_declarations = false;
    VEC_EACH (const struct rule, rule, rules) {
        count += print_rule(call, format, rule, &baseline);
        needs_declarations |= rule->kind == RULE_FORBID || rule->kind == RULE_SQL;
    }
    if (needs_declarations)
        call_note_changed(call);
    if (!findings_see_all(call) ||
        !call_trusts_records(call, NULL, needs_declarations ? RELY_ON_USES : RELY_ON_IMPORTS) ||
        !baseline_close(&baseline))
        return EXIT_FAILED;
    if (!count && format != FINDINGS_JSON && !call_has(call, &option_update))
        call_note(call, "found no %sviolation of %s", baseline.path ? "new " : "",
                  out_count((long long)rules.count, "rule").text);
    return count ? EXIT_FOUND : EXIT_DONE;
}

const struct command command_check = {
    .name = "check",
    .summary = "Does the code keep the project's rules?",
    .description =
        "Runs each [rule NAME] in mcidx.ini, or [tool.mcidx.rule.NAME] in pyproject.toml. A rule "
        "has one of four keys: layers (each package may "
        "import only those after it), acyclic (packages without import cycles), forbid (modules or "
        "symbols that must not be used) and sql (a query whose rows are violations). A use that is "
        "only possible is a note on stderr. Exits 1 at a violation, and 2 at a mistake in a rule "
        "or if part of the project could not be read.",
    .options = {BASELINE_OPTIONS, &option_finding_format, QUERY_OPTIONS},
    .examples = {"mcidx check", "mcidx check --format github"},
    .needs_index = true,
    .gives_verdict = true,
    .minds_changed_sources = true,
    .run = run,
};
