#include "query/names/naming.h"

#include "base/path.h"
#include "project/spelling.h"
#include "python/names.h"
#include "query/names/place.h"
#include "semantic/symbols/files.h"
#include "sql.h"

static const char no_such_source[] = "no module in the index has that source";

static bool looks_like_path(const char *text) {
    return strpbrk(text, "/\\") || cstr_ends_with(text, ".py") || cstr_ends_with(text, ".pyi");
}

static bool is_at(const struct module *module, const char *path) {
    const char *inside = path_below(path, module->source);
    return inside && (cstr_equal(inside, ".") || name_is_init_file(inside));
}

/* One look-up settles most paths, before every module is tried. */
static struct module *project_module_at(struct index *index, const char *path) {
    const char *root = files_root(index);
    const char *inside = root && path ? path_below(root, path) : NULL;
    const struct source_file *file = inside ? files_at(index, inside) : NULL;
    return file && (file->module->is_checked || !index->hides_unchecked) ? file->module : NULL;
}

/* The module whose source is at a path, or NULL. The file need not exist. */
static struct module *naming_module_at(const struct namer *namer, const char *typed) {
    struct index *index = namer->index;
    struct arena *arena = &index->arena;
    struct str text = str_from(path_with_slashes(arena, arena_cstr(arena, spelling_trim(typed))));
    while (str_starts_with(text, STR("./")))
        text = str_slice(text, 2, text.len);
    while (text.len > 1 && str_ends_with(text, STR("/")))
        text.len--;
    const char *plain = arena_cstr(arena, text);
    const char *here = path_join(arena, namer->working_folder, plain);
    const char *real = path_real(arena, here);
    struct module *own = project_module_at(index, real);
    if (own)
        return own;
    /* The file may be deleted, or the index may be of another machine's cache. */
    const char *const readings[] = {real, here, path_join(arena, index->source_base, plain)};
    struct modules modules = index_modules(index, NULL);
    for (size_t i = real ? 0 : 1; i < COUNT_OF(readings); i++)
        VEC_EACH (struct module *, module, modules)
            if (is_at(*module, readings[i]))
                return *module;
    VEC_EACH (struct module *, module, modules) /* mypy may have reached it through a link */
        if (real && cstr_equal(path_name((*module)->source), path_name(real)) &&
            cstr_equal(path_real(arena, (*module)->source), real))
            return *module;
    return NULL;
}

/* What an import of `top` gets in a folder of the project, or in its src. */
static const struct source_file *imported_in(struct index *index, const char *folder, int len,
                                             const char *top) {
    static const char *const starts[] = {"", "src/"}, *const endings[] = {"/__init__.py", ".py"};
    const struct source_file *file = NULL;
    if (files_at(index, path_join(&index->arena, folder, "__init__.py")))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(starts) * COUNT_OF(endings) && !file; i++)
        file = files_at(index, arena_format(&index->arena, "%s/%s%.*s%s", folder, starts[i / 2],
                                            len, top, endings[i % 2]));
    return file;
}

const char *naming_from_here(const struct namer *namer, const char *name) {
    struct index *index = namer->index;
    const char *root = files_root(index);
    const char *folder = root ? path_below(root, namer->working_folder) : NULL;
    size_t len = strcspn(name, ".");
    for (; folder && !cstr_equal(folder, ".") && !looks_like_path(name);
         folder = path_parent(&index->arena, folder)) {
        const struct source_file *file = imported_in(index, folder, (int)len, name);
        const struct module *usual = file ? index_module(index, (struct str){name, len}) : NULL;
        if (file && (!usual || usual->origin == ORIGIN_PROJECT) &&
            !name_is_within(name, file->module->name))
            return arena_format(&index->arena, "%s%s", file->module->name, name + len);
        if (file)
            break;
    }
    return name;
}

static struct resolution resolve_name_or_path(const struct namer *namer, const char *typed) {
    struct index *index = namer->index;
    const char *name = spelling_clean(&index->arena, typed);
    struct resolution resolution = resolve(index, naming_from_here(namer, name));
    resolution.name = name;
    if (resolution.status != RESOLVE_NOT_FOUND)
        return resolution;
    /* The keys of a functional enum can hold what cleaning takes out. */
    struct resolution as_typed = resolve(index, typed);
    if (as_typed.status != RESOLVE_NOT_FOUND)
        return as_typed;
    const struct module *module =
        looks_like_path(resolution.name) ? naming_module_at(namer, typed) : NULL;
    return module ? (struct resolution){resolution.name, RESOLVE_RESOLVED, module->symbol}
                  : resolution;
}

/* The full names of the definitions and modules whose last part is `part`. */
static struct cstr_vec names_ending_in(struct index *index, struct str part) {
    struct values key = VALUES(value_str(part), index_version(index));
    struct cstr_vec names = index_texts(index, sql_modules_ending_in, key);
    struct symbols named = index_symbols(index, sql_definitions_named, key);
    VEC_EACH (const struct symbol *, symbol, named)
        if (!((*symbol)->flags & (BINDING_SYNTHETIC | BINDING_FOREIGN)))
            VEC_PUSH(&index->arena, names, (*symbol)->fullname);
    return names;
}

/* Only the first part is looked for. The rest is resolved from there, so it may be inherited. */
static struct symbols definitions_ending_in(struct index *index, const char *ending) {
    struct str first = {ending, strcspn(ending, ".")};
    struct cstr_vec starts = names_ending_in(index, first);
    struct symbols found = {0};
    struct map seen = {0};
    VEC_EACH (const char *, start, starts) {
        const char *name = arena_format(&index->arena, "%s%s", *start, ending + first.len);
        const struct symbol *definition = resolve(index, name).definition;
        if (definition && map_add(&seen, &index->arena, symbol_key(definition)))
            VEC_PUSH(&index->arena, found, definition);
    }
    VEC_SORT(found, symbol_compare);
    return found;
}

static bool is_own(const struct symbol *symbol) {
    return symbol->module->origin == ORIGIN_PROJECT;
}

/* If the first part is one of the project's names, the fault is in the rest. */
static struct miss explain_ending(struct index *index, const struct resolution *resolution) {
    const char *ending = resolution->name;
    struct str first = {ending, strcspn(ending, ".")};
    struct symbols starts = definitions_ending_in(index, arena_cstr(&index->arena, first));
    if (!starts.count || !is_own(starts.items[0]))
        return miss_explain_ending(index, resolution);
    struct resolution whole = resolve(
        index, arena_format(&index->arena, "%s%s", starts.items[0]->fullname, ending + first.len));
    return miss_explain(index, &whole);
}

static void read_ending(struct index *index, struct naming *naming) {
    const char *name = naming->resolution.name;
    struct symbols found = definitions_ending_in(index, name);
    if (found.count > 1)
        naming->candidates = found;
    if (found.count == 1 || (found.count > 1 && is_own(found.items[0]) && !is_own(found.items[1])))
        naming->resolution = (struct resolution){name, RESOLVE_RESOLVED, found.items[0]};
    else if (found.count)
        naming->miss.account =
            arena_format(&index->arena, "the names of %zu definitions end so", found.count);
    else if (!naming->resolution.reached)
        naming->miss = explain_ending(index, &naming->resolution);
}

static struct naming read_place(const struct namer *namer, struct str text,
                                struct typed_place place) {
    struct index *index = namer->index;
    struct naming naming = {{arena_cstr(&index->arena, text)}};
    const struct module *module = naming_module_at(namer, place.path);
    if (module)
        naming.definitions = place_definitions(index, module, place, &naming.miss);
    else
        naming.miss.account = no_such_source;
    if (naming.definitions.count) {
        naming.resolution.status = RESOLVE_RESOLVED;
        naming.resolution.definition = naming.definitions.items[0];
    }
    return naming;
}

static struct naming read_name(const struct namer *namer, const char *typed,
                               enum naming_reach reach) {
    struct index *index = namer->index;
    struct str text = spelling_trim(typed);
    struct typed_place place = place_parse(&index->arena, text);
    if (reach >= NAMING_PLACES && place.path)
        return read_place(namer, text, place);

    struct naming naming = {resolve_name_or_path(namer, typed)};
    const struct resolution *resolution = &naming.resolution;
    if (resolution->status == RESOLVE_NOT_FOUND && strpbrk(resolution->name, "/\\"))
        naming.miss.account = no_such_source;
    else if (resolution->status == RESOLVE_NOT_FOUND && reach >= NAMING_ENDINGS)
        read_ending(index, &naming);

    if (resolution->definition)
        VEC_PUSH(&index->arena, naming.definitions, resolution->definition);
    else if (!naming.miss.account)
        naming.miss = miss_explain(index, resolution);
    return naming;
}

struct naming naming_read(const struct namer *namer, const char *typed, enum naming_reach reach) {
    struct index *index = namer->index;
    uint64_t key = hash_str(hash_str(reach, str_from(namer->working_folder)), str_from(typed));
    struct naming *naming = map_get_hashed(&index->by_name.namings, key);
    if (!naming) {
        naming = ARENA_NEW(&index->arena, struct naming);
        *naming = read_name(namer, typed, reach);
        map_put_hashed(&index->by_name.namings, &index->arena, key, naming);
    }
    return *naming;
}

static bool is_indexed(struct index *index, const char *package) {
    return index_module(index, str_from(package)) || index_has_submodules(index, str_from(package));
}

/* The package that a folder of the project stands for, though it may have no __init__.py. */
static const char *package_at(const struct namer *namer, const char *typed) {
    struct index *index = namer->index;
    struct arena *arena = &index->arena;
    const char *root = files_root(index);
    const char *real = path_real(arena, path_join(arena, namer->working_folder, typed));
    const char *folder = root && real ? path_below(root, real) : NULL;
    struct source_files files = folder ? files_of_project(index) : (struct source_files){0};
    VEC_EACH (const struct source_file *, file, files) {
        const char *inside = path_below(folder, (*file)->path);
        if (!inside)
            continue;
        struct str package = str_from((*file)->module->name);
        if (!name_is_init_file(path_name(inside)))
            package = name_parent(package);
        for (const char *at = inside; package.data && (at = strchr(at, '/')); at++)
            package = name_parent(package);
        if (package.data)
            return arena_cstr(arena, package);
    }
    return NULL;
}

struct module_choice naming_modules(const struct namer *namer, const char *typed) {
    struct index *index = namer->index;
    struct str text = spelling_trim(typed);
    bool has_star = str_ends_with(text, STR(".*")) || str_ends_with(text, STR("/*"));
    text.len -= has_star ? 2 : 0;
    const char *name = naming_from_here(namer, arena_cstr(&index->arena, text));
    if (!is_indexed(index, name)) {
        const struct module *module = naming_module_at(namer, name);
        const struct symbol *named =
            module ? module->symbol : resolve_name_or_path(namer, name).definition;
        const char *package =
            named && named->kind == KIND_MODULE ? named->fullname : package_at(namer, name);
        name = package ? package : name;
    }
    struct module_choice choice = {
        name, has_star, is_indexed(index, name),
        db_number(index->db, sql_is_imported, VALUES(value_cstr(name), index_version(index)))};
    /* A folder that is no module has no imports but those of its files. */
    if (choice.is_indexed && !choice.is_imported && !index_module(index, str_from(name)))
        choice.with_submodules = true;
    return choice;
}
