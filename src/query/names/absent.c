#include "query/names/absent.h"

#include "sql.h"

bool index_may_lack_faulty_modules(struct index *index) {
    struct cstr_vec releases = index_texts(index, sql_live_releases, VALUES(index_version(index)));
    VEC_EACH (const char *, release, releases)
        if (cstr_compare_versions(*release, "1.19") < 0)
            return true;
    return false;
}

const char *unchecked_advice(struct index *index) {
    return index_may_lack_faulty_modules(index)
               ? "Run mypy on the whole project. " FAULTY_MODULES_ADVICE
               : "Run mypy on the whole project";
}
