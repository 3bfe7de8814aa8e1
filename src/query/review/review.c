#include "query/review/reviewer.h"

#include "base/file.h"
#include "base/path.h"
#include "project/history.h"
#include "project/layout.h"
#include "python/names.h"
#include "semantic/infer/names/decorators.h"
#include "semantic/symbols/resolve.h"

/* A file that may differ. One side is missing if it was added or deleted. */
struct pair {
    const char *path, *module;
    const struct source_file *file;
    const struct blob *blob;
};

struct pairs {
    VEC_OF(struct pair);
};

static int compare_laid(const void *a, const void *b) {
    return strcmp(((const struct layout_file *)a)->path, ((const struct layout_file *)b)->path);
}

/* A deleted file gets the name that it would have if it were put back. */
static void name_deleted(struct index *index, struct pairs pairs) {
    struct arena *arena = &index->arena;
    VEC(struct layout_file) laid = {0};
    VEC_EACH (const struct pair, pair, pairs)
        if (!pair->file)
            VEC_PUSH(arena, laid, (struct layout_file){pair->path});
    if (!laid.count)
        return;
    struct source_files files = files_of_project(index);
    struct map cached = {0};
    VEC_EACH (const struct source_file *, file, files) {
        const struct module *module = (*file)->module;
        VEC_PUSH(arena, laid,
                 (struct layout_file){(*file)->path, module->is_checked ? module->name : NULL});
        if (module->is_checked)
            map_add(&cached, arena, str_from(module->name));
    }
    VEC_SORT(laid, compare_laid);
    struct layout layout = layout_make(arena, laid.items, laid.count, &cached, &(struct map){0});
    VEC_EACH (struct pair, pair, pairs)
        if (!pair->file)
            pair->module = layout_file_at(&layout, pair->path)->module;
}

static bool find_pairs(struct index *index, const char *revision, struct pairs *pairs,
                       struct error *error) {
    struct arena *arena = &index->arena;
    const char *root = files_root(index);
    struct blobs all = {0}, differing = {0};
    if (!history_list(arena, root, revision, &all, error))
        return false;
    struct map old_paths = {0};
    struct buf content = {0};
    VEC_EACH (const struct blob, blob, all) {
        const struct source_file *file = files_at(index, blob->path);
        map_add(&old_paths, arena, str_from(blob->path));
        if (file ? !parsed_read(file, &content, &(struct error){0}) ||
                       !history_is_same(blob, buf_str(&content))
                 : !file_exists(path_join(arena, root, blob->path)))
            VEC_PUSH(arena, differing, *blob);
    }
    buf_release(&content);
    VEC_EACH (const struct blob, blob, differing) {
        const struct source_file *file = files_at(index, blob->path);
        VEC_PUSH(arena, *pairs,
                 (struct pair){blob->path, file ? file->module->name : NULL, file, blob});
    }
    struct source_files files = files_of_project(index);
    VEC_EACH (const struct source_file *, file, files)
        if (!map_get(&old_paths, str_from((*file)->path)))
            VEC_PUSH(arena, *pairs, (struct pair){(*file)->path, (*file)->module->name, *file});
    name_deleted(index, *pairs);
    return history_read(arena, root, differing, error);
}

static struct revision revision_of(struct index *index, const struct pair *pair,
                                   const struct version *version, enum revision_kind change) {
    bool is_module = version->kind == KIND_MODULE;
    const struct symbol *symbol =
        pair->file && !is_module
            ? index_symbol(index, pair->file->module, str_from(version->qualname))
            : NULL;
    return (struct revision){
        is_module ? pair->module
                  : arena_format(&index->arena, "%s.%s", pair->module, version->qualname),
        symbol && symbol->kind != KIND_CROSS_REF ? symbol->kind : version->kind, pair->path,
        is_module ? 1 : (int)version->first->line, change};
}

/* A dataclass or a named tuple, whose fields are its parameters. */
static bool takes_fields(struct index *index, const struct symbol *class) {
    const struct symbol *written =
        class && class->kind == KIND_CLASS ? symbol_entry(index, class, STR("__init__")) : NULL;
    return class && class->flags & (BINDING_DATACLASS | BINDING_NAMED_TUPLE) &&
           (!written || written->flags & BINDING_GENERATED);
}

/* `older` is NULL for what is new. */
static void judge_change(struct reviewer *reviewer, struct revision *revision,
                         const struct symbol *symbol, const struct version *older,
                         const struct version *newer) {
    const struct syntax *now = newer->last;
    if (now->kind == SYNTAX_FUNCTION && symbol->flags & BINDING_ABSTRACT)
        review_abstract(reviewer, revision, symbol);
    if (!older && now->kind == SYNTAX_FUNCTION && symbol->kind == KIND_METHOD)
        review_added_method(reviewer, revision, symbol, now);
    if (!older || older->last->kind != now->kind)
        return;
    if (now->kind == SYNTAX_CLASS && symbol->kind == KIND_CLASS) {
        review_bases(reviewer, revision, symbol, older->last);
        if (older->fields != newer->fields && takes_fields(reviewer->index, symbol))
            review_signature(reviewer, revision, symbol, older->last, now);
    } else if (now->kind == SYNTAX_FUNCTION) {
        if (syntax_is(older->first, SYNTAX_FUNCTION) &&
            (definition_method_kind(older->first) == KIND_PROPERTY) !=
                (symbol->kind == KIND_PROPERTY))
            review_calling(reviewer, revision, symbol);
        else if (symbol->kind != KIND_PROPERTY)
            review_signature(reviewer, revision, symbol, older->last, now);
    }
}

static void compare(struct reviewer *reviewer, const struct pair *pair, const struct version *older,
                    const struct version *newer, struct revisions *revisions) {
    struct index *index = reviewer->index;
    const struct symbol *symbol =
        index_symbol(index, pair->file->module, str_from(newer->qualname));
    bool is_new = !older || older->kind == KIND_CROSS_REF;
    bool has_other_fields =
        !is_new && older->fields != newer->fields && takes_fields(index, symbol);
    enum revision_kind change = is_new ? REVISION_ADDED
                                : older->header != newer->header || has_other_fields
                                    ? REVISION_SIGNATURE
                                    : REVISION_BODY;
    if (newer->kind == KIND_CROSS_REF || (change == REVISION_BODY && older->body == newer->body) ||
        (is_new && newer->kind == KIND_MODULE && !newer->body))
        return;
    struct revision revision = revision_of(index, pair, newer, change);
    if (symbol && change != REVISION_BODY)
        judge_change(reviewer, &revision, symbol, is_new ? NULL : older, newer);
    VEC_PUSH(&index->arena, *revisions, revision);
}

static void add_removed(struct reviewer *reviewer, const struct pair *pair,
                        const struct version *older, const struct versions *newer,
                        struct revisions *revisions) {
    struct index *index = reviewer->index;
    struct revision revision = revision_of(index, pair, older, REVISION_REMOVED);
    struct str owner = name_parent(str_from(older->qualname));
    /* What is gone with its class, or its file, is broken where that is named. */
    bool has_owner =
        older->kind == KIND_MODULE || map_get(&newer->by_qualname, owner.data ? owner : STR(""));
    if (has_owner && !resolve(index, revision.fullname).definition)
        review_removal(reviewer, &revision);
    const struct symbol *class = has_owner && owner.data && pair->file
                                     ? index_symbol(index, pair->file->module, owner)
                                     : NULL;
    if (class && class->kind == KIND_CLASS && older->last->kind == SYNTAX_FUNCTION)
        review_removed_method(reviewer, &revision, class, older->last);
    if (older->kind ==
        KIND_CROSS_REF) { /* An import is no definition, but others may have relied on it. */
        size_t kept = 0;
        VEC_EACH (const struct misfit, misfit, revision.misfits)
            if (misfit->is_certain)
                revision.misfits.items[kept++] = *misfit;
        revision.misfits.count = kept;
    }
    if (older->kind != KIND_CROSS_REF || revision.misfits.count)
        VEC_PUSH(&index->arena, *revisions, revision);
}

static bool review_pair(struct reviewer *reviewer, const struct pair *pair,
                        struct revisions *revisions) {
    struct arena *arena = &reviewer->index->arena;
    struct versions older = {0}, newer = {0};
    if (pair->blob) {
        struct str text;
        if (!text_decode(arena, pair->blob->content, &text, reviewer->error))
            return error_wrap(reviewer->error, "the old text of %s", pair->path);
        struct syntax_tree tree = parse_module(arena, text);
        older = versions_of(arena, &tree);
    }
    if (pair->file) {
        const struct parsed *parsed = parsed_file(&reviewer->files, pair->file, reviewer->error);
        if (!parsed)
            return false;
        newer = *reviewer_versions(reviewer, parsed);
        VEC_EACH (struct version *, version, newer)
            compare(reviewer, pair, map_get(&older.by_qualname, str_from((*version)->qualname)),
                    *version, revisions);
    }
    VEC_EACH (struct version *, version, older) {
        const struct version *now = map_get(&newer.by_qualname, str_from((*version)->qualname));
        if (!now || (now->kind == KIND_CROSS_REF && (*version)->kind != KIND_CROSS_REF))
            add_removed(reviewer, pair, *version, &newer, revisions);
    }
    return !error_is_set(reviewer->error);
}

static int compare_misfits(const void *first, const void *second) {
    const struct misfit *a = first, *b = second;
    int order = COMPARE(b->is_certain, a->is_certain);
    order = order ? order : strcmp(a->path, b->path);
    return order ? order : COMPARE(a->line, b->line);
}

static void tidy(struct revision *revision) {
    VEC_SORT(revision->misfits, compare_misfits);
    size_t kept = 0;
    VEC_EACH (const struct misfit, misfit, revision->misfits)
        if (!kept || compare_misfits(misfit, &revision->misfits.items[kept - 1]))
            revision->misfits.items[kept++] = *misfit;
    revision->misfits.count = kept;
}

static int compare_revisions(const void *first, const void *second) {
    const struct revision *a = first, *b = second;
    int order = strcmp(a->path, b->path);
    order = order ? order : COMPARE(a->line, b->line);
    return order ? order : strcmp(a->fullname, b->fullname);
}

bool review_since(struct index *index, const char *revision, struct revisions *revisions,
                  struct error *error) {
    struct pairs pairs = {0};
    *revisions = (struct revisions){0};
    if (!find_pairs(index, revision, &pairs, error))
        return false;
    struct reviewer reviewer = {
        index, {index}, inferrer_open(index, (struct source_finder){0}, NULL), .error = error};
    bool is_done = true;
    for (size_t i = 0; i < pairs.count && is_done; i++)
        is_done = review_pair(&reviewer, &pairs.items[i], revisions);
    inferrer_close(reviewer.inferrer);
    VEC_EACH (struct revision, item, *revisions)
        tidy(item);
    VEC_SORT(*revisions, compare_revisions);
    return is_done;
}
