#include "indexer/plan/workspace.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>
#include <uv.h>

#define LOCK_NAME "lock"

void workspace_init(struct workspace *workspace, const char *index_path, bool owns_folder) {
    *workspace = (struct workspace){index_path, .owns_folder = owns_folder};
    workspace->path = arena_format(&workspace->arena, "%s.mcidx-work", index_path);
}

const char *workspace_file(struct workspace *workspace, const char *name) {
    return path_join(&workspace->arena, workspace->path, name);
}

static void remove_files(struct workspace *workspace) {
    struct folder_items items = {0};
    folder_list(&workspace->arena, workspace->path, &items, &(struct error){0});
    VEC_EACH (const struct folder_item, item, items)
        if (!cstr_equal(item->name, LOCK_NAME))
            unlink(workspace_file(workspace, item->name));
}

static bool make_folder(const char *path, struct error *error) {
    if (mkdir(path, 0700) == 0)
        return true;
    if (errno != EEXIST)
        return error_set_errno(error, errno, "cannot create %s", path);
    struct stat status;
    return lstat(path, &status) != 0 || (S_ISDIR(status.st_mode) && status.st_uid == geteuid()) ||
           error_set(
               error,
               "%s is not a folder of yours. If no other user is building this index, delete it",
               path);
}

static bool make_index_folder(struct workspace *workspace, struct error *error) {
    const char *folder = path_parent(&workspace->arena, workspace->index_path);
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return error_set_errno(error, errno, "cannot create %s", folder);
    const char *ignore = path_join(&workspace->arena, folder, ".gitignore");
    struct stat status;
    bool is_there = lstat(ignore, &status) == 0 && status.st_size > 0;
    return is_there || file_write(ignore, STR("# Made by mcidx.\n*\n"), error) ||
           error_wrap(error, "%s", ignore);
}

/* Gives an errno, or 0. To block would miss a Ctrl-C that came just before. */
static int wait_for(int lock) {
    enum { PAUSE_MILLISECONDS = 5 };
    while (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK)
            return errno;
        if (!interrupt_check(&(struct error){0}))
            return EINTR;
        uv_sleep(PAUSE_MILLISECONDS);
    }
    return 0;
}

bool workspace_acquire(struct workspace *workspace, struct error *error) {
    if (workspace->owns_folder && !workspace->is_held && !make_index_folder(workspace, error))
        return false;
    const char *lock_path = workspace_file(workspace, LOCK_NAME);
    /* The holder removes the folder when it ends, so a lock that we waited for is no longer it. */
    while (!workspace->is_held) {
        if (!interrupt_check(error) || !make_folder(workspace->path, error))
            return false;
        int lock = open(lock_path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
        int problem = lock < 0 ? errno : wait_for(lock);
        if (!problem && file_is_at(lock, lock_path)) {
            workspace->is_held = true;
            workspace->lock = lock;
            remove_files(workspace);
        } else if (lock >= 0) {
            close(lock);
        }
        if (problem && problem != ENOENT && problem != EINTR)
            return error_set_errno(error, problem, "cannot lock %s", lock_path);
    }
    return true;
}

/* Whoever could not read the old index must not be able to read the new one. */
static bool keep_access(const char *index_path, const char *path, struct error *error) {
    struct stat old;
    if (lstat(index_path, &old) != 0 || !S_ISREG(old.st_mode))
        return true;
    mode_t mode = old.st_mode & (chown(path, (uid_t)-1, old.st_gid) == 0 ? 0777 : 0707);
    struct stat now;
    return chmod(path, mode) == 0 || (stat(path, &now) == 0 && !(now.st_mode & 077 & ~mode)) ||
           error_set_errno(error, errno, "cannot give the new %s the mode of the old", index_path);
}

bool workspace_publish(struct workspace *workspace, const char *path, struct error *error) {
    const char *index_path = workspace->index_path;
    if (!interrupt_check(error) || !keep_access(index_path, path, error))
        return false;
    /* A user's shell may have left these, and SQLite would replay them into the new file. */
    static const char *const side_files[] = {"-wal", "-shm", "-journal"};
    for (size_t i = 0; i < COUNT_OF(side_files); i++)
        unlink(arena_format(&workspace->arena, "%s%s", index_path, side_files[i]));
    if (rename(path, index_path) != 0)
        return error_set_errno(error, errno, "cannot replace %s", index_path);
    /* The index is in place whatever happens here; a power cut could only bring back the old
     * one. */
    file_sync_folder_of(index_path);
    return true;
}

void workspace_release(struct workspace *workspace) {
    if (workspace->is_held) {
        remove_files(workspace);
        unlink(workspace_file(workspace, LOCK_NAME));
        rmdir(workspace->path);
        close(workspace->lock);
    }
    arena_release(&workspace->arena);
    *workspace = (struct workspace){0};
}
