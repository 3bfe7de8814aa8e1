#include "semantic/symbols/filter.h"

#include "python/names.h"

bool filter_accepts(const struct filter *filter, const char *name, const struct module *module) {
    if (filter->origins && !(module && filter->origins & 1U << module->origin))
        return false;
    VEC_EACH (const char *, package, filter->packages)
        if (name_is_within(name, *package))
            return true;
    return !filter->packages.count;
}
