#include "indexer/plan/spot.h"

#include "base/file.h"

#include <errno.h>

void spot_move(struct spot *spot, const char *path) {
    spot->path = path;
    spot->is_there = file_exists(path);
    spot->is_gone = !spot->is_there && (errno == ENOENT || errno == ENOTDIR);
}

bool spot_is_project_file(const struct spot *spot) {
    return spot->is_there && spot->is_inside && facts_are_of_project(spot->facts) &&
           !facts_are_of_folder(spot->facts);
}
