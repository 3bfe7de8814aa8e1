#include "indexer/sources/trees.h"

#include "base/memory.h"
#include "python/text.h"

enum { MOST_BYTES = 96 << 20, BYTES_AFTER_TRIMMING = 84 << 20 };

struct own_binder {
    const void *program;
    struct binder binder;
    struct arena arena;
};

struct shared_tree {
    uv_mutex_t mutex; /* makes a second holder wait while the first parses */
    struct arena arena;
    struct syntax_tree tree;    /* has no module before that, or once it has been dropped */
    struct own_binder *binders; /* for each thread; they come and go with the tree */

    /* Guarded by the mutex of all trees. */
    size_t holder_count, bytes;
    size_t used_at, staleness;
    bool is_indexed; /* so it may never be wanted again */
};

static void init_mutex(uv_mutex_t *mutex) {
    if (uv_mutex_init(mutex))
        memory_exhausted();
}

void trees_init(struct trees *trees, size_t thread_count) {
    *trees = (struct trees){thread_count};
    init_mutex(&trees->mutex);
}

static void drop(struct trees *trees, struct shared_tree *shared) {
    for (size_t i = 0; shared->binders && i < trees->thread_count; i++)
        arena_release(&shared->binders[i].arena);
    shared->binders = NULL;
    arena_release(&shared->arena);
    shared->tree = (struct syntax_tree){0};
    trees->bytes -= shared->bytes;
    shared->bytes = 0;
}

void trees_release(struct trees *trees) {
    trees_end_task(trees);
    VEC_EACH (struct shared_tree *, shared, trees->all) {
        drop(trees, *shared);
        uv_mutex_destroy(&(*shared)->mutex);
    }
    uv_mutex_destroy(&trees->mutex);
    arena_release(&trees->arena);
}

static struct shared_tree *add(struct trees *trees, uint64_t digest) {
    struct shared_tree *shared = ARENA_NEW(&trees->arena, struct shared_tree);
    init_mutex(&shared->mutex);
    map_put_hashed(&trees->by_path, &trees->arena, digest, shared);
    VEC_PUSH(&trees->arena, trees->all, shared);
    return shared;
}

/* Keeps a tree, which may be empty, from being dropped. */
static struct shared_tree *hold(struct tree_holder *holder, uint64_t digest) {
    struct trees *trees = holder->trees;
    uv_mutex_lock(&trees->mutex);
    struct shared_tree *shared = map_get_hashed(&trees->by_path, digest);
    shared = shared ? shared : add(trees, digest);
    shared->holder_count++;
    uv_mutex_unlock(&trees->mutex);
    VEC_PUSH(&holder->arena, holder->held, shared);
    return shared;
}

/* It reads the file if `text` has no value. */
static void parse_once(const struct trees *trees, struct shared_tree *shared, const char *path,
                       struct str text) {
    uv_mutex_lock(&shared->mutex);
    if (!shared->tree.module) {
        text.data = arena_cstr(&shared->arena, text);
        if (!text.data && !text_read(&shared->arena, path, &text, &(struct error){0}))
            text = STR("");
        shared->tree = parse_module(&shared->arena, text);
        shared->binders = ARENA_ARRAY(&shared->arena, struct own_binder, trees->thread_count);
    }
    uv_mutex_unlock(&shared->mutex);
}

struct held_tree trees_hold(struct tree_holder *holder, const void *program, const char *path) {
    uint64_t digest = hash_key(str_from(path));
    struct shared_tree *shared = map_get_hashed(&holder->by_path, digest);
    if (!shared) {
        shared = hold(holder, digest);
        parse_once(holder->trees, shared, path, (struct str){0});
        map_put_hashed(&holder->by_path, &holder->arena, digest, shared);
    }
    struct own_binder *own = &shared->binders[holder->thread];
    if (own->program != program) {
        arena_release(&own->arena);
        *own = (struct own_binder){program, {&own->arena}};
    }
    return (struct held_tree){&shared->tree, &own->binder};
}

static struct syntax_tree tree_of_text(struct shared_tree *shared, struct arena *arena,
                                       struct str text) {
    uv_mutex_lock(&shared->mutex);
    struct syntax_tree tree = shared->tree;
    uv_mutex_unlock(&shared->mutex);
    return tree.module && str_equal(tree.text, text) ? tree : parse_module(arena, text);
}

struct syntax_tree trees_hold_text(struct tree_holder *holder, struct arena *arena,
                                   const char *path, struct str text) {
    struct shared_tree *shared = hold(holder, hash_key(str_from(path)));
    parse_once(holder->trees, shared, path, text);
    return tree_of_text(shared, arena, text);
}

/* Annotated code consults few files, and to keep its trees would only cost memory. */
struct syntax_tree trees_hold_to_index(struct tree_holder *holder, struct arena *arena,
                                       const char *path, struct str text, bool may_be_consulted) {
    struct trees *trees = holder->trees;
    struct shared_tree *shared = hold(holder, hash_key(str_from(path)));
    uv_mutex_lock(&trees->mutex);
    shared->is_indexed = true;
    bool consults_much = trees->bytes > MOST_BYTES / 2;
    uv_mutex_unlock(&trees->mutex);
    if (may_be_consulted && consults_much)
        parse_once(holder->trees, shared, path, text);
    return tree_of_text(shared, arena, text);
}

static int compare_staleness(const void *a, const void *b) {
    return COMPARE((*(struct shared_tree *const *)b)->staleness,
                   (*(struct shared_tree *const *)a)->staleness);
}

/* It makes some room to spare, so that it need not sort again after every file. */
static void trim(struct trees *trees) {
    enum { AGING_ONCE_INDEXED = 4 };
    struct arena scratch = {0};
    VEC(struct shared_tree *) idle = {0};
    VEC_EACH (struct shared_tree *, each, trees->all) {
        struct shared_tree *shared = *each;
        shared->staleness =
            (trees->clock - shared->used_at) * (shared->is_indexed ? AGING_ONCE_INDEXED : 1);
        if (shared->bytes && !shared->holder_count)
            VEC_PUSH(&scratch, idle, shared);
    }
    VEC_SORT(idle, compare_staleness);
    for (size_t i = 0; i < idle.count && trees->bytes > BYTES_AFTER_TRIMMING; i++)
        drop(trees, idle.items[i]);
    arena_release(&scratch);
}

/* Only its last holder may look at a tree's arena, since another may be parsing into it. */
static void count_bytes(struct trees *trees, struct shared_tree *shared) {
    size_t bytes = shared->arena.size;
    for (size_t i = 0; shared->binders && i < trees->thread_count; i++)
        bytes += shared->binders[i].arena.size;
    trees->bytes += bytes - shared->bytes;
    shared->bytes = bytes;
}

void trees_let_go(struct tree_holder *holder) {
    struct trees *trees = holder->trees;
    if (!holder->held.count)
        return;
    uv_mutex_lock(&trees->mutex);
    VEC_EACH (struct shared_tree *, shared, holder->held) {
        (*shared)->used_at = ++trees->clock;
        if (!--(*shared)->holder_count)
            count_bytes(trees, *shared);
    }
    if (trees->bytes > MOST_BYTES)
        trim(trees);
    uv_mutex_unlock(&trees->mutex);
    arena_release(&holder->arena);
    *holder = (struct tree_holder){trees, holder->thread};
}

static void read_ahead(void *context) {
    struct trees *trees = context;
    struct tree_holder holder = {trees};
    for (size_t i = 0; i < trees->ahead.count && !trees->must_stop; i++) {
        const char *path = trees->ahead.items[i];
        parse_once(trees, hold(&holder, hash_key(str_from(path))), path, (struct str){0});
        trees_let_go(&holder);
    }
}

void trees_read_ahead(struct trees *trees, struct cstr_vec paths) {
    trees_end_task(trees);
    trees->ahead = paths;
    trees->must_stop = false;
    if (paths.count && trees->thread_count > 1)
        task_start(&trees->aside, read_ahead, trees);
}

static void drop_all(void *context) {
    struct trees *trees = context;
    VEC_EACH (struct shared_tree *, shared, trees->all)
        drop(trees, *shared);
    memory_give_back();
}

void trees_retire(struct trees *trees) {
    enum { WORTH_A_THREAD = 16 << 20 };
    trees_end_task(trees);
    if (trees->bytes >= WORTH_A_THREAD && trees->thread_count > 1)
        task_start(&trees->aside, drop_all, trees);
}

void trees_end_task(struct trees *trees) {
    trees->must_stop = true;
    task_finish(&trees->aside);
}
