/* What the steps of a rename share. */
#ifndef MCIDX_QUERY_RENAME_RENAMER_H
#define MCIDX_QUERY_RENAME_RENAMER_H

#include "query/checks/file_graph.h"
#include "query/names/parsed.h"
#include "query/rename/rename.h"
#include "semantic/infer/lexical.h"
#include "semantic/symbols/occurrences.h"

/* A project file that spells the old name. */
struct edited_file {
    const struct parsed *parsed;
    struct rewrite *rewrite;
    struct lexical_names names; /* with the old spelling or the new */
    struct map settled, edited; /* offsets: those that have been judged, and those that change */
};

struct renamer {
    struct index *index;
    struct arena *arena;
    const struct rename_question *question;
    struct str old, new;
    struct rename_plan *plan;
    struct parsed_files files;
    struct inferrer *inferrer;
    struct error *error;

    /* The definitions that must keep one name; for a parameter, the functions that must agree on
     * it. */
    struct symbols group;
    struct map in_group; /* their fullnames */
    VEC(struct edited_file *) drafts;
    struct map drafts_by_path, rewrites;
    struct file_graph graph;
};

/* renamer.c */
bool renamer_has(const struct renamer *renamer, const char *fullname);
bool renamer_is_own(const struct renamer *renamer, const struct symbol *symbol);
/* Whether a module is a library whose objects or code the project may have to do with. */
bool renamer_may_meet(const struct renamer *renamer, const struct module *module);
bool renamer_keeps(const struct renamer *renamer, const char *path, int line);
void renamer_doubt(struct renamer *renamer, enum doubt_kind kind, const char *path, int line,
                   const char *reason);
/* The same, at a definition. */
void renamer_doubt_at(struct renamer *renamer, enum doubt_kind kind, const struct symbol *symbol,
                      const char *reason);
struct rewrite *renamer_rewrite(struct renamer *renamer, const char *path);

/* The first definition that a named node of a file may mean, or NULL. */
const struct symbol *renamer_meaning(struct index *index, const struct source_file *file,
                                     const struct syntax *named);

/* The same for what a node calls. It may be NULL, or no CALL. */
const struct symbol *renamer_callee(struct index *index, const struct source_file *file,
                                    const struct syntax *call);

/* NULL if the file cannot be read, with `error` set. */
struct edited_file *draft_of(struct renamer *renamer, const struct source_file *file);
uint32_t draft_offset(const struct edited_file *draft, uint32_t line, uint32_t column);
static inline uint32_t draft_offset_of(const struct edited_file *draft,
                                       const struct syntax *named) {
    return draft_offset(draft, named->name_line, named->name_column);
}
int draft_line(const struct edited_file *draft, uint32_t offset);
/* Empty if the use's file cannot be read. */
struct syntax_path renamer_path(struct renamer *renamer, const struct use *use);
/* Marks an offset as judged, and tells whether it is new. */
bool draft_settle(struct renamer *renamer, struct edited_file *draft, uint32_t offset);
bool draft_is_edited(const struct edited_file *draft, uint32_t offset);
void draft_edit(struct renamer *renamer, struct edited_file *draft, uint32_t offset,
                bool is_certain);
/* A place that may be a use: the settlement decides. */
void draft_offer(struct renamer *renamer, struct edited_file *draft, uint32_t offset,
                 bool is_likely, const char *reason);
void draft_doubt(struct renamer *renamer, const struct edited_file *draft, enum doubt_kind kind,
                 uint32_t offset, const char *reason);

/* lookups.c. For a member, `inheritors` has the classes that it may be looked up on. */
void rename_doubt_computed(struct renamer *renamer, const struct symbol *symbol,
                           struct symbols inheritors);
void rename_doubt_new_name(struct renamer *renamer);
void rename_doubt_registries(struct renamer *renamer, const struct symbol *symbol);
void rename_doubt_visitors(struct renamer *renamer, const struct symbol *class);
void rename_doubt_takers(struct renamer *renamer, const struct symbol *function);
void rename_doubt_value(struct renamer *renamer, const struct symbol *attribute);
/* Whether the project's own code, which is handed a function, may look at its names. */
bool rename_may_ask_name(struct renamer *renamer, const struct symbol *taker);

/* uses.c. The places that may reach both one of the group and a namesake outside it. */
void rename_doubt_alternatives(struct renamer *renamer);

/* The steps, in their order. */
void rename_gather_group(struct renamer *renamer);
void rename_find_risks(struct renamer *renamer);
void rename_uses(struct renamer *renamer);
void rename_parameter(struct renamer *renamer);
void rename_local(struct renamer *renamer);
void rename_bindings(struct renamer *renamer, struct edited_file *draft);
void rename_strings(struct renamer *renamer);
void rename_outside(struct renamer *renamer);
void rename_moves(struct renamer *renamer);
void rename_verify(struct renamer *renamer, struct edited_file *draft);
void rename_verify_stars(struct renamer *renamer);

#endif
