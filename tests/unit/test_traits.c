#include "unit.h"

#include "base/macros.h"
#include "semantic/frameworks/traits.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

static void check(const char *name) {
    unsigned traits = traits_of_callee(name);
    for (enum trait trait = 0; trait < TRAIT_COUNT; trait++) {
        bool matches = false;
        for (const struct trait_row *row = trait_rows[trait]; row->pattern; row++)
            matches = matches || fnmatch(row->pattern, name, 0) == 0;
        assert_int_equal(trait_matches(trait, name), matches);
        if (trait <= TRAIT_LAST_OF_CALLS)
            assert_int_equal(traits >> trait & 1, matches);
    }
}

/* The pattern with `filler` for its first star. */
static void check_filled(const char *pattern, const char *filler) {
    char name[256];
    size_t plain = strcspn(pattern, "*");
    snprintf(name, sizeof name, "%.*s%s%s", (int)plain, pattern, filler,
             pattern + plain + (pattern[plain] != '\0'));
    check(name);
}

TEST(the_letters_at_the_ends_of_a_name_reject_no_row_that_matches) {
    static const char *const fillers[] = {"", "x", "\xc3\xa9.y"};
    for (size_t i = 0; i < COUNT_OF(fillers); i++) {
        check(fillers[i]);
        for (enum trait trait = 0; trait < TRAIT_COUNT; trait++)
            for (const struct trait_row *row = trait_rows[trait]; row->pattern; row++)
                check_filled(row->pattern, fillers[i]);
    }
}

RUN_TESTS(cmocka_unit_test(the_letters_at_the_ends_of_a_name_reject_no_row_that_matches))
