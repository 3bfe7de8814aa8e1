/* Carries a plan out. All that can fail for lack of room comes first: each new text is written
 * beside its file. What follows is only renaming, and is undone if a step of it fails. */
#include "query/rename/rename.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "python/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

struct staged {
    const struct rewrite *rewrite;
    const char *path, *draft;
    bool is_shared; /* by hard links, which a new file would cut */
};

struct writer {
    struct arena *arena;
    const struct rename_plan *plan;
    const char *root;
    VEC(struct staged) staged;
    size_t replaced, moved;
};

static bool stage(struct writer *writer, const struct rewrite *rewrite, struct error *error) {
    const char *path = path_join(writer->arena, writer->root, rewrite->path);
    struct stat status;
    if (stat(path, &status) != 0 || access(path, W_OK) != 0)
        return error_set_errno(error, errno, "cannot write %s", rewrite->path);
    struct staged staged = {rewrite, path,
                            arena_format(writer->arena, "%s/.mcidx-%ld-%zu",
                                         path_parent(writer->arena, path), (long)getpid(),
                                         writer->staged.count),
                            status.st_nlink > 1};
    VEC_PUSH(writer->arena, writer->staged, staged);
    /* The mode is set while it is still empty, as the text may be private. */
    int file = open(staged.draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    bool is_written =
        file >= 0 && (fchown(file, status.st_uid, status.st_gid) == 0 || errno == EPERM) &&
        fchmod(file, status.st_mode & ~(mode_t)S_IFMT) == 0 && file_fill(file, rewrite->after);
    int problem = errno;
    if (file >= 0 && close(file) != 0 && is_written)
        return error_set_errno(error, errno, "cannot write %s", rewrite->path);
    return is_written ? interrupt_check(error)
                      : error_set_errno(error, problem, "cannot write %s", rewrite->path);
}

static bool is_unchanged(const struct staged *staged, struct error *error) {
    struct buf content = {0};
    bool is_same = file_read(staged->path, TEXT_LARGEST, &content, &(struct error){0}) &&
                   str_equal(buf_str(&content), staged->rewrite->before);
    buf_release(&content);
    return is_same || error_set(error, "%s has changed since it was read", staged->rewrite->path);
}

static bool overwrite(const char *path, struct str content) {
    int file = open(path, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    bool is_written =
        file >= 0 && file_fill(file, content) && ftruncate(file, (off_t)content.len) == 0;
    return (file < 0 || close(file) == 0) && is_written;
}

static bool move(const struct writer *writer, const char *from, const char *to) {
    return rename(path_join(writer->arena, writer->root, from),
                  path_join(writer->arena, writer->root, to)) == 0;
}

static bool commit(struct writer *writer, struct error *error) {
    VEC_EACH (const struct staged, staged, writer->staged) {
        writer->replaced++;
        /* For a shared file the draft has only held the room. */
        if (staged->is_shared
                ? unlink(staged->draft) != 0 || !overwrite(staged->path, staged->rewrite->after)
                : rename(staged->draft, staged->path) != 0)
            return error_set_errno(error, errno, "cannot write %s", staged->rewrite->path);
    }
    VEC_EACH (const struct move, item, writer->plan->moves) {
        if (!move(writer, item->from, item->to))
            return error_set_errno(error, errno, "cannot move %s", item->from);
        writer->moved++;
    }
    return true;
}

static void undo(struct writer *writer, struct error *error) {
    bool is_whole = true;
    while (writer->moved--)
        is_whole &= move(writer, writer->plan->moves.items[writer->moved].to,
                         writer->plan->moves.items[writer->moved].from);
    VEC_EACH (const struct staged, staged, writer->staged)
        unlink(staged->draft);
    for (size_t i = 0; i < writer->replaced; i++) {
        const struct staged *staged = &writer->staged.items[i];
        is_whole &= is_unchanged(staged, &(struct error){0}) ||
                    overwrite(staged->path, staged->rewrite->before);
    }
    error_add_context(error, "%s",
                      is_whole ? "nothing was changed" : "some files could not be put back");
}

bool rename_write(struct arena *arena, const struct rename_plan *plan, const char *root,
                  struct error *error) {
    struct writer writer = {arena, plan, root};
    bool is_done = true;
    interrupt_defer();
    VEC_EACH (struct rewrite *const, rewrite, plan->rewrites)
        is_done = is_done && (!(*rewrite)->edits.count || stage(&writer, *rewrite, error));
    VEC_EACH (const struct staged, staged, writer.staged)
        is_done = is_done && is_unchanged(staged, error);
    is_done = is_done && commit(&writer, error);
    if (!is_done)
        undo(&writer, error);
    interrupt_resume();
    return is_done;
}
