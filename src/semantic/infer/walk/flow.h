/* What is known of variables and their attributes at one point of a body.
 *
 * There is one state, and a trail of the changes that led to it. A branch is walked from a mark,
 * its changes are taken back as facts, and the facts of all branches are merged. */
#ifndef MCIDX_SEMANTIC_INFER_WALK_FLOW_H
#define MCIDX_SEMANTIC_INFER_WALK_FLOW_H

#include "semantic/infer/values/shape.h"

/* What can hold a value: a variable, or an attribute or an item of another cell. */
struct cell {
    struct entity *variable; /* of a root */
    struct str key;          /* of any other */
    struct cell *first_child, *next;
    struct object now;   /* has no type while the declaration is all that is known */
    bool starts_unbound; /* so a path that does not assign it adds nothing */
    unsigned read_in;    /* the flow's `lap` when it was last read */
    unsigned stamp;      /* with `slot`, finds it among the facts being gathered */
    size_t slot;
};

struct fact {
    struct cell *cell;
    struct object object;
    bool is_assigned; /* and not only narrowed */
};

struct flow_facts {
    VEC_OF(struct fact);
    bool is_dead; /* control never gets there */
};

struct branches {
    VEC_OF(struct flow_facts);
};

struct flow {
    struct job *job;
    struct map roots;
    VEC(struct fact) trail; /* with what each cell held before */
    bool is_dead;
    unsigned stamp, lap;
};

struct mark {
    size_t count;
    bool is_dead;
};

/* The slow part of flow_root(). */
struct cell *flow_add_root(struct flow *flow, struct entity *variable);

/* These give NULL for a cell that nothing is known of, unless `creates`. */
static inline struct cell *flow_root(struct flow *flow, struct entity *variable, bool creates) {
    struct cell *cell = map_get(&flow->roots, pointer_key(&variable));
    return !cell && creates ? flow_add_root(flow, variable) : cell;
}
struct cell *flow_child(struct flow *flow, struct cell *parent, struct str key, bool creates);

/* What a cell holds, or `declared` if nothing is known of it. `cell` may be NULL. */
static inline struct object flow_read(struct flow *flow, struct cell *cell,
                                      struct object declared) {
    struct object object = cell && cell->now.type ? cell->now : declared;
    if (cell)
        cell->read_in = flow->lap;
    object.cell = cell;
    return object;
}

void flow_narrow(struct flow *flow, struct cell *cell, struct object object);

/* Also forgets what was known of the cell's attributes. */
void flow_assign(struct flow *flow, struct cell *cell, struct object object);

static inline struct mark flow_mark(const struct flow *flow) {
    return (struct mark){flow->trail.count, flow->is_dead};
}

/* The changes since a mark. flow_take() also undoes them. */
struct flow_facts flow_since(struct flow *flow, struct mark mark);
struct flow_facts flow_take(struct flow *flow, struct mark mark);
void flow_undo(struct flow *flow, struct mark mark);

/* What holds wherever between a mark and now an exception may have come. */
struct flow_facts flow_passed(struct flow *flow, struct mark mark);

void flow_apply(struct flow *flow, struct flow_facts facts);

/* What holds after any one of several branches from the present state. */
struct flow_facts flow_merge(struct flow *flow, struct branches branches);
struct flow_facts flow_merge_two(struct flow *flow, struct flow_facts a, struct flow_facts b);

/* Makes the state at the head of a loop cover what its end brings back. True if that changes a
 * cell that has been read since `lap`. */
bool flow_widen(struct flow *flow, struct flow_facts back, unsigned lap);

#endif
