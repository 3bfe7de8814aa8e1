#include "query/rename/renamer.h"

#include "base/path.h"
#include "python/names.h"

static int compare_edits(const void *a, const void *b) {
    return COMPARE(((const struct edit *)a)->offset, ((const struct edit *)b)->offset);
}

/* The edits have offsets in `text`, which may differ from the bytes in its coding and line ends.
 * Both have the old name equally often, so an edit is found again by counting. */
static struct str apply(struct arena *arena, const struct rewrite *rewrite, struct str text,
                        const struct str names[2], const struct str encoded[2]) {
    struct str bytes = rewrite->before, after = {0};
    struct buf out = {0};
    size_t copied = 0, done = 0, in_text = 0, in_bytes = 0;
    for (; encoded[0].len && encoded[1].len; in_text++, in_bytes++) {
        in_text = str_find(text, names[0], in_text);
        in_bytes = str_find(bytes, encoded[0], in_bytes);
        if (in_text == SIZE_MAX || in_bytes == SIZE_MAX)
            break;
        if (done == rewrite->edits.count || rewrite->edits.items[done].offset != in_text)
            continue;
        buf_add(&out, str_slice(bytes, copied, in_bytes));
        buf_add(&out, encoded[1]);
        copied = in_bytes + encoded[0].len;
        done++;
    }
    buf_add(&out, str_slice(bytes, copied, bytes.len));
    if (done == rewrite->edits.count && in_text == in_bytes)
        after = (struct str){arena_cstr(arena, buf_str(&out)), out.len};
    buf_release(&out);
    return after;
}

/* A link is followed, and stays a link. */
static void follow_link(struct renamer *renamer, struct rewrite *rewrite, struct map *real_paths) {
    const char *root = path_real(renamer->arena, files_root(renamer->index));
    const char *real =
        root ? path_real(renamer->arena, path_join(renamer->arena, root, rewrite->path)) : NULL;
    const char *inside = real ? path_below(root, real) : NULL;
    const struct rewrite *twin = inside ? map_get(real_paths, str_from(inside)) : NULL;
    bool moves = !cstr_equal(rewrite->path, rewrite->new_path);
    if (!inside || (moves && !cstr_equal(inside, rewrite->path)) ||
        (twin && !str_equal(twin->after, rewrite->after))) {
        renamer_doubt(renamer, DOUBT_FATAL, rewrite->path, rewrite->edits.items->line,
                      inside ? "the file is also reached through a link"
                             : "the file is a link that leads out of the project");
    } else if (twin) {
        rewrite->edits.count = 0;
    } else {
        rewrite->path = inside;
        rewrite->new_path = moves ? rewrite->new_path : inside;
        map_put(real_paths, renamer->arena, str_from(inside), rewrite);
    }
}

static void finish_rewrite(struct renamer *renamer, struct rewrite *rewrite,
                           struct map *real_paths) {
    struct arena *arena = renamer->arena;
    struct edited_file *draft = map_get(&renamer->drafts_by_path, str_from(rewrite->path));
    const struct str names[2] = {renamer->old, renamer->new};
    struct str encoded[2] = {names[0], names[1]};
    for (size_t i = 0; draft && i < COUNT_OF(names); i++)
        encoded[i] = text_encode(arena, draft->parsed->content, names[i]);
    if (draft)
        rewrite->before = draft->parsed->content;
    VEC_SORT(rewrite->edits, compare_edits);
    rewrite->after =
        apply(arena, rewrite, draft ? draft->parsed->tree.text : rewrite->before, names, encoded);
    if (!rewrite->after.data) {
        renamer_doubt(renamer, DOUBT_FATAL, rewrite->path, 0,
                      "the names cannot be written in this file's coding");
        return;
    }
    if (draft)
        rename_verify(renamer, draft);
    follow_link(renamer, rewrite, real_paths);
}

static int compare_rewrites(const void *a, const void *b) {
    return strcmp((*(struct rewrite *const *)a)->path, (*(struct rewrite *const *)b)->path);
}

static int compare_doubts(const void *first, const void *second) {
    const struct doubt *a = first, *b = second;
    int order = cstr_compare(a->path, b->path);
    order = order ? order : COMPARE(a->line, b->line);
    order = order ? order : COMPARE(a->kind, b->kind);
    return order ? order : strcmp(a->reason, b->reason);
}

static void finish(struct renamer *renamer) {
    struct rename_plan *plan = renamer->plan;
    struct map real_paths = {0};
    size_t kept = 0;
    VEC_EACH (struct rewrite *, rewrite, plan->rewrites) {
        if ((*rewrite)->edits.count)
            finish_rewrite(renamer, *rewrite, &real_paths);
        if ((*rewrite)->edits.count || !cstr_equal((*rewrite)->path, (*rewrite)->new_path))
            plan->rewrites.items[kept++] = *rewrite;
    }
    plan->rewrites.count = kept;
    VEC_SORT(plan->rewrites, compare_rewrites);
    if (!kept && !plan->doubts.count)
        renamer_doubt(renamer, DOUBT_FATAL, NULL, 0, "no statement in the project defines it");
    VEC_SORT(plan->doubts, compare_doubts);
    kept = 0;
    VEC_EACH (const struct doubt, doubt, plan->doubts)
        if (!kept || compare_doubts(doubt, &plan->doubts.items[kept - 1]))
            plan->doubts.items[kept++] = *doubt;
    plan->doubts.count = kept;
}

static bool is_mangled(struct str name) {
    return str_starts_with(name, STR("__"));
}

static void plan_definition(struct renamer *renamer) {
    const struct rename_question *question = renamer->question;
    struct unread_parts unread = files_unread(renamer->index);
    VEC_EACH (const struct unread, part, unread)
        renamer_doubt(renamer, DOUBT_PLACE, part->path, part->line,
                      arena_format(renamer->arena, "it could not be read: %s", part->reason));
    rename_gather_group(renamer);
    if (!renamer->group.count)
        return;
    rename_find_risks(renamer);
    if (question->parameter) {
        rename_parameter(renamer);
        return;
    }
    rename_uses(renamer);
    rename_outside(renamer);
    if (question->definition->kind == KIND_MODULE)
        rename_moves(renamer);
}

bool rename_plan(struct index *index, const struct rename_question *question,
                 struct rename_plan *plan, struct error *error) {
    struct renamer renamer = {index,
                              &index->arena,
                              question,
                              str_from(question->old),
                              str_from(question->new),
                              plan,
                              {index},
                              inferrer_open(index, (struct source_finder){0}, NULL),
                              error};
    *plan = (struct rename_plan){0};
    if (name_is_special(renamer.old) ||
        (is_mangled(renamer.new) && (name_is_special(renamer.new) || !is_mangled(renamer.old)))) {
        const char *reason =
            "Python gives a name that starts with two underscores a meaning of its own";
        if (question->definition)
            renamer_doubt_at(&renamer, DOUBT_FATAL, question->definition, reason);
        else
            renamer_doubt(&renamer, DOUBT_FATAL, NULL, 0, reason);
    }
    if (question->definition)
        plan_definition(&renamer);
    else
        rename_local(&renamer);
    VEC_EACH (struct edited_file *, draft, renamer.drafts)
        rename_bindings(&renamer, *draft);
    if (renamer.group.count && !question->parameter) {
        rename_strings(&renamer);
        rename_verify_stars(&renamer);
    }
    finish(&renamer);
    inferrer_close(renamer.inferrer);
    return !error_is_set(error);
}
