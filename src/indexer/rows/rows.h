/* A module as plain rows, ready for the writer. Workers make them, so that the writer, the one
 * serial stage, only has to insert. Every text is storable and lives in the rows' arena. */
#ifndef MCIDX_INDEXER_ROWS_ROWS_H
#define MCIDX_INDEXER_ROWS_ROWS_H

#include "base/error.h"
#include "base/vec.h"
#include "cache/model/meta.h"
#include "python/parameter.h"
#include "store/format.h"

/* A text that the index stores once, and knows by its digest. Zeroed, it is "no value". */
struct term {
    struct str text;
    uint64_t digest;
};

struct term term_make(struct arena *arena, struct str text);
uint64_t term_digest(struct str storable);

/* A type as text, and why it holds an Any. */
struct typing {
    struct term term;
    unsigned any_causes;
};

struct parameter_row {
    struct term name;
    enum parameter_kind kind;
    unsigned flags;
    struct typing type;
};

struct signature_row {
    struct typing returns;
    struct str type_parameters, deprecation;
    VEC(struct parameter_row) parameters;
};

struct base_row {
    struct term target;
    struct typing type;
};

struct key_row {
    struct str name;
    bool is_required, is_readonly;
    struct typing type;
};

struct detail_row {
    enum detail role;
    size_t overload;
    struct typing type;
};

struct mention_row {
    enum role role;
    struct term target;
};

struct declaration_row {
    struct typing type;
    struct str type_parameters, variances, value, deprecation;
    VEC(struct signature_row) signatures;
    VEC(struct base_row) bases;
    VEC(struct key_row) keys;
    VEC(struct detail_row) details;
    VEC(struct mention_row) mentions;
};

uint64_t declaration_digest(const struct declaration_row *declaration);

struct binding_row {
    struct str fullname;
    size_t name_at; /* counts characters from 1, as SQL does */
    enum kind kind;
    unsigned flags;
    struct term target, receiver;
    const struct declaration_row *declaration;
    uint64_t declaration_digest; /* here, because the writer has most declarations already */
    uint64_t link_digest;        /* of the fullname of a definition at the top of a module, or 0 */
    VEC(struct term) ancestors;
};

struct data_rows {
    struct str path;
    bool is_stub;
    size_t qualname_at, cross_ref_count;
    VEC(struct binding_row) bindings; /* each class comes just before its members */
};

/* mypy copies a constant's value to each Final that is set to it. This keeps only the values that
 * the module's own source spells, so that none comes out of a withheld file that way. */
void rows_drop_borrowed(struct data_rows *rows, struct str source, struct arena *arena);

/* `module` must be storable already. With `omits_values`, the rows hold no constant, literal or
 * message. Fails only past the memory limit. */
bool rows_from_data(const struct node *file, struct str module, bool omits_values,
                    struct arena *arena, struct data_rows *rows, struct error *error);

struct import_row {
    struct term target;
    int64_t line;
    bool has_line, is_found;
    enum import_kind kind;
    bool is_untried, is_starred; /* only a source can tell these */
};

struct meta_rows {
    unsigned cache_version;
    VEC(struct import_row) imports;
    VEC(struct diagnostic) diagnostics; /* none is in the printed form */
};

/* Each fills its part of `rows`. */
void rows_from_imports(const struct meta *meta, struct arena *arena, struct meta_rows *rows);
void rows_from_diagnostics(const struct meta *meta, struct arena *arena, struct meta_rows *rows);

/* "project", "third_party" or "stdlib", for a source path with slashes. */
const char *rows_origin(const char *path, bool ignores_errors);

#endif
