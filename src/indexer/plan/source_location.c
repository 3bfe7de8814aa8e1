#include "indexer/plan/source_location.h"

#include "base/file.h"

#include <errno.h>

void source_location_move(struct source_location *location, const char *path) {
    location->path = path;
    location->is_there = file_exists(path);
    location->is_gone = !location->is_there && (errno == ENOENT || errno == ENOTDIR);
}

bool source_location_is_project_file(const struct source_location *location) {
    return location->is_there && location->is_inside &&
           ledger_entry_is_of_project(location->facts) &&
           !ledger_entry_is_of_folder(location->facts);
}
