#include "source/all_list.h"

#include "source/lexer.h"

static bool assigns_nothing(struct tokens tokens) {
    size_t at = tokens_find(tokens, 1, "=", 0);
    return at + 3 == tokens.count &&
           (tokens_have(tokens, at + 1, "[") || tokens_have(tokens, at + 1, "("));
}

bool all_list_is_written_empty(struct str source) {
    struct arena scratch = {0};
    struct lexer lexer = {&scratch, source};
    struct tokens tokens;
    size_t indent;
    size_t empty = 0;
    size_t all = 0;
    while (lexer_next_line(&lexer, &tokens, &indent)) {
        if (tokens_have(tokens, 0, "__all__")) {
            all++;
            empty += assigns_nothing(tokens);
        }
    }
    arena_release(&scratch);
    return all > 0 && empty == all;
}
