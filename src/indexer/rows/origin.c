#include "indexer/rows/rows.h"

static bool has_folder(const char *path, const char *folder) {
    for (const char *at = path; (at = strstr(at, folder)); at++)
        if (at == path || at[-1] == '/')
            return true;
    return false;
}

const char *rows_origin(const char *path, bool ignores_errors) {
    bool is_installed = has_folder(path, "site-packages/") || has_folder(path, "dist-packages/") ||
                        has_folder(path, "bundled/libs/"); /* by an extension of VS Code */
    /* A custom typeshed can have any name, but mypy never reports its errors. */
    bool is_custom_typeshed = !is_installed && ignores_errors && has_folder(path, "stdlib/") &&
                              cstr_ends_with(path, ".pyi");
    if (has_folder(path, "typeshed/stdlib/") || is_custom_typeshed)
        return "stdlib";
    bool is_bundled =
        has_folder(path, "typeshed/stubs/") || has_folder(path, "typeshed/third_party/");
    return is_installed || is_bundled ? "third_party" : "project";
}
