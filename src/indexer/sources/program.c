#include "indexer/sources/program.h"

#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"

/* Where neither a cache nor an environment says. */
#define PRESUMED_VERSION "3.13"

struct programs programs_of(struct arena *arena, struct candidates candidates) {
    struct programs programs = {0};
    struct program *program = NULL;
    struct map *deleted = ARENA_NEW(arena, struct map);
    VEC_EACH (struct candidate *, candidate, candidates) {
        struct ledger_entry *entry = &(*candidate)->now;
        if (entry->reason == SKIP_DELETED)
            map_add(deleted, arena, str_from(entry->module));
        if (!ledger_entry_is_live(entry))
            continue;
        if (!program || !cstr_equal(program->python_version, entry->python_version)) {
            program = ARENA_NEW(arena, struct program);
            program->python_version = entry->python_version;
            program->deleted = deleted;
            VEC_PUSH(arena, programs, program);
        }
        VEC_PUSH(arena, program->entries, entry);
        map_put(&program->entries_by_module, arena, str_from(entry->module), entry);
    }
    if (!program) {
        program = ARENA_NEW(arena, struct program);
        *program = (struct program){
            candidates.count ? candidates.items[0]->now.python_version : NULL, .deleted = deleted};
        VEC_PUSH(arena, programs, program);
    }
    return programs;
}

const char *program_locate(struct arena *arena, const struct ledger_entry *entry,
                           const char *base) {
    return path_join(arena, base, entry->source ? entry->source : entry->path);
}

/* mypy keeps a path as it was given, maybe with .. or through a link. NULL if it is outside. */
static const char *real_path_below(struct arena *arena, const char *root, const char *path) {
    const char *folder = path_real(arena, path_parent(arena, path));
    return folder ? path_below(root, path_join(arena, folder, path_name(path))) : NULL;
}

bool program_is_in(const struct program *program, const char *root, const char *base) {
    struct arena scratch = {0};
    bool is_there = false;
    for (size_t i = 0; i < program->entries.count && !is_there; i++) {
        const struct ledger_entry *entry = program->entries.items[i];
        const char *path =
            ledger_entry_is_of_project(entry) ? program_locate(&scratch, entry, base) : "";
        is_there =
            walk_is_python(path) && file_exists(path) && real_path_below(&scratch, root, path);
    }
    arena_release(&scratch);
    return is_there;
}

struct project_file *program_file(const struct program *program, const char *path) {
    return map_get(&program->files_by_path, str_from(path));
}

static struct project_file *file_of(const struct program *program, struct arena *scratch,
                                    const struct ledger_entry *entry, const char *root,
                                    const char *base) {
    const char *path = program_locate(scratch, entry, base);
    const char *below = path_below(root, path);
    struct project_file *file = below ? program_file(program, below) : NULL;
    below =
        !file && ledger_entry_is_of_project(entry) ? real_path_below(scratch, root, path) : NULL;
    return below ? program_file(program, below) : file;
}

/* mypy may have met one file under two names. The later one is its module. */
static void match_entries(struct program *program, const char *root, const char *base) {
    struct arena scratch = {0};
    VEC_EACH (const struct ledger_entry *, entry, program->entries) {
        struct project_file *file = file_of(program, &scratch, *entry, root, base);
        if (file && (!file->entry || file->entry->data_mtime < (*entry)->data_mtime))
            file->entry = *entry;
        arena_reset(&scratch);
    }
    arena_release(&scratch);
}

void program_add_files(struct program *program, struct arena *arena, const struct walk *walk,
                       const char *base, struct cstr_vec import_roots) {
    size_t count = program->files.count = walk->files.count;
    struct project_file *files = ARENA_ARRAY(arena, struct project_file, count);
    struct layout_file *laid = ARENA_ARRAY(arena, struct layout_file, count);
    program->files.items = files;
    for (size_t i = 0; i < count; i++) {
        files[i] = (struct project_file){&laid[i], &walk->files.items[i]};
        laid[i].path = utf8_storable(arena, str_from(files[i].walked->path)).data;
        map_put(&program->files_by_path, arena, str_from(laid[i].path), &files[i]);
    }
    match_entries(program, walk->root, base);
    for (size_t i = 0; i < count; i++) {
        laid[i].module = files[i].entry ? files[i].entry->module : NULL;
        files[i].module_id = files[i].entry ? files[i].entry->id : 0;
        if (files[i].entry && files[i].entry->seen.stamp == files[i].walked->stamp)
            files[i].current_digest = files[i].entry->seen.digest;
    }
    program->layout =
        layout_make(arena, laid, count, &program->entries_by_module, program->deleted);
    program->layout.import_roots = import_roots;
    for (size_t i = 0; i < count; i++)
        if (!laid[i].shadow)
            map_put(&program->files_by_module, arena, str_from(laid[i].module), &files[i]);
}

void program_find_libraries(struct program *program, struct arena *arena, const char *root,
                            const char *base) {
    struct cstr_vec known = {0};
    VEC_EACH (const struct ledger_entry *, entry, program->entries)
        if (!ledger_entry_is_of_project(*entry))
            VEC_PUSH(arena, known, program_locate(arena, *entry, base));
    program->libraries =
        libraries_find(arena, root, known, !map_get(&program->entries_by_module, STR("builtins")));
    if (!program->python_version)
        program->python_version = program->libraries.python_version
                                      ? program->libraries.python_version
                                      : PRESUMED_VERSION;
}
