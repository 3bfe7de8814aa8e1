#include "query/names/parsed.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"

bool parsed_read(const struct source_file *file, struct buf *content, struct error *error) {
    const char *path = file->location;
    if (!file_read(path, TEXT_LARGEST, content, error))
        return error_wrap(error, "%s", file->path);
    return hash_str(0, buf_str(content)) == file->digest ||
           error_set(error, "%s has changed since it was indexed", file->path);
}

const struct parsed *parsed_file(struct parsed_files *files, const struct source_file *file,
                                 struct error *error) {
    struct arena *arena = &files->index->arena;
    struct parsed *parsed = map_get(&files->by_path, str_from(file->path));
    if (parsed)
        return parsed;
    struct buf content = {0};
    struct str text;
    if (parsed_read(file, &content, error) &&
        (text_decode(arena, buf_str(&content), &text, error) ||
         error_wrap(error, "%s", file->path))) {
        parsed = ARENA_NEW(arena, struct parsed);
        bool is_plain = text_is_plain(buf_str(&content));
        *parsed = (struct parsed){
            file, is_plain ? text : (struct str){arena_cstr(arena, buf_str(&content)), content.len},
            parse_module(arena, text), text_split(arena, text)};
        map_put(&files->by_path, arena, str_from(file->path), parsed);
    }
    buf_release(&content);
    return parsed;
}

struct infer_source parsed_source(const struct source_file *file, const struct syntax_tree *tree) {
    const struct module *module = file->module;
    return (struct infer_source){module->name,    file->path,         module->is_package,
                                 module->is_stub, module->is_checked, tree};
}
