#include "semantic/infer/walk/flow.h"

enum { MOST_CHILDREN = 200, FUEL_PER_FACT = 8 };

struct cell *flow_add_root(struct flow *flow, struct entity *variable) {
    struct cell *cell = ARENA_NEW(flow->job->arena, struct cell);
    cell->variable = variable;
    map_put(&flow->roots, flow->job->arena, pointer_key(&variable), cell);
    return cell;
}

struct cell *flow_child(struct flow *flow, struct cell *parent, struct str key, bool creates) {
    if (!parent || !key.data)
        return NULL;
    size_t count = 0;
    for (struct cell *child = parent->first_child; child; child = child->next, count++)
        if (str_equal(child->key, key))
            return child;
    if (!creates || count == MOST_CHILDREN)
        return NULL;
    struct cell *child = ARENA_NEW(flow->job->arena, struct cell);
    *child = (struct cell){.key = key, .next = parent->first_child};
    return parent->first_child = child;
}

static void set(struct flow *flow, struct fact fact) {
    VEC_PUSH(flow->job->arena, flow->trail,
             (struct fact){fact.cell, fact.cell->now, fact.is_assigned});
    fact.cell->now = fact.object;
}

void flow_narrow(struct flow *flow, struct cell *cell, struct object object) {
    set(flow, (struct fact){cell, object, false});
}

static void forget_children(struct flow *flow, const struct cell *cell) {
    for (struct cell *child = cell->first_child; child; child = child->next) {
        if (child->now.type)
            set(flow, (struct fact){child, {0}, true});
        if (job_spend(flow->job, 1))
            forget_children(flow, child);
    }
}

void flow_assign(struct flow *flow, struct cell *cell, struct object object) {
    set(flow, (struct fact){cell, object, true});
    forget_children(flow, cell);
}

/* The fact about a cell among those being gathered, or NULL once it has added this one. */
static struct fact *gather(struct flow *flow, struct flow_facts *facts, struct fact fact) {
    if (facts->count && fact.cell->stamp == flow->stamp) {
        struct fact *known = &facts->items[fact.cell->slot];
        known->is_assigned |= fact.is_assigned;
        return known;
    }
    job_spend(flow->job, FUEL_PER_FACT);
    fact.cell->stamp = flow->stamp;
    fact.cell->slot = facts->count;
    VEC_PUSH(flow->job->arena, *facts, fact);
    return NULL;
}

struct flow_facts flow_since(struct flow *flow, struct mark mark) {
    struct flow_facts facts = {.is_dead = flow->is_dead};
    flow->stamp++;
    for (size_t i = mark.count; i < flow->trail.count && job_spend(flow->job, 1); i++) {
        const struct fact *change = &flow->trail.items[i];
        gather(flow, &facts, (struct fact){change->cell, change->cell->now, change->is_assigned});
    }
    return facts;
}

void flow_undo(struct flow *flow, struct mark mark) {
    while (flow->trail.count > mark.count) {
        const struct fact *change = &flow->trail.items[--flow->trail.count];
        change->cell->now = change->object;
    }
    flow->is_dead = mark.is_dead;
}

struct flow_facts flow_take(struct flow *flow, struct mark mark) {
    struct flow_facts facts = flow_since(flow, mark);
    flow_undo(flow, mark);
    return facts;
}

static struct object either(struct flow *flow, const struct cell *cell, struct object a,
                            struct object b) {
    if (!a.type || !b.type)
        return !cell->starts_unbound ? (struct object){0} : a.type ? a : b;
    return (struct object){shape_unite(flow->job, a.type, b.type),
                           a.entity == b.entity ? a.entity : NULL};
}

struct flow_facts flow_passed(struct flow *flow, struct mark mark) {
    struct flow_facts facts = flow_since(flow, mark);
    for (size_t i = mark.count; i < flow->trail.count && facts.count && job_spend(flow->job, 1);
         i++) {
        const struct fact *change = &flow->trail.items[i];
        struct fact *fact = &facts.items[change->cell->slot];
        fact->object = either(flow, fact->cell, fact->object, change->object);
    }
    facts.is_dead = mark.is_dead;
    return facts;
}

void flow_apply(struct flow *flow, struct flow_facts facts) {
    VEC_EACH (const struct fact, fact, facts)
        set(flow, *fact);
    flow->is_dead |= facts.is_dead;
}

struct flow_facts flow_merge(struct flow *flow, struct branches branches) {
    const struct flow_facts *last = NULL;
    size_t alive = 0, total = 0;
    VEC_EACH (const struct flow_facts, branch, branches)
        if (!branch->is_dead) {
            last = branch;
            alive++;
            total += branch->count;
        }
    if (alive < 2 || !total || !job_spend(flow->job, total))
        return alive == 1 ? *last : (struct flow_facts){.is_dead = !alive};

    struct flow_facts merged = {0};
    size_t *repeats = ARENA_ARRAY(flow->job->arena, size_t, total);
    flow->stamp++;
    VEC_EACH (const struct flow_facts, branch, branches)
        for (size_t i = 0; i < branch->count && !branch->is_dead; i++) {
            struct fact *known = gather(flow, &merged, branch->items[i]);
            if (known) {
                known->object = either(flow, known->cell, known->object, branch->items[i].object);
                repeats[known->cell->slot]++;
            }
        }
    size_t kept = 0;
    for (size_t i = 0; i < merged.count; i++) {
        struct fact fact = merged.items[i];
        bool is_everywhere = repeats[i] + 1 == alive;
        if (!is_everywhere && fact.is_assigned)
            fact.object = either(flow, fact.cell, fact.cell->now, fact.object);
        if (is_everywhere || fact.is_assigned)
            merged.items[kept++] = fact;
    }
    merged.count = kept;
    return merged;
}

struct flow_facts flow_merge_two(struct flow *flow, struct flow_facts a, struct flow_facts b) {
    struct flow_facts both[] = {a, b};
    return flow_merge(flow, (struct branches){both, COUNT_OF(both)});
}

bool flow_widen(struct flow *flow, struct flow_facts back, unsigned lap) {
    bool matters = false;
    for (size_t i = 0; i < back.count && !back.is_dead; i++) {
        struct fact fact = back.items[i];
        struct object before = fact.cell->now;
        if (!fact.is_assigned || !before.type)
            continue;
        fact.object = either(flow, fact.cell, before, fact.object);
        if (fact.object.type == before.type && fact.object.entity == before.entity)
            continue;
        set(flow, fact);
        matters |= fact.cell->read_in >= lap;
    }
    return matters;
}
