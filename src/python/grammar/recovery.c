#include "python/grammar/recovery.h"

#include "base/utf8.h"
#include "python/tokens/word.h"

static void push_word(struct parser *p, struct source_location at, struct word word,
                      bool is_after_dot) {
    uint32_t start = (uint32_t)(at.at - p->lexer.text);
    uint32_t column = (uint32_t)(at.at - at.line_start);
    struct str text = {at.at, word.len};
    struct syntax *node = ARENA_NEW(p->arena, struct syntax);
    *node = (struct syntax){.kind = SYNTAX_WORD,
                            .flags = is_after_dot ? SYNTAX_IS_AFTER_DOT : 0,
                            .content = SYNTAX_BEYOND_FORMULA,
                            .height = 1,
                            .line = at.line,
                            .column = column,
                            .end_line = at.line,
                            .start = start,
                            .end = start + (uint32_t)word.len};
    push(p, set_name(node, (struct name){word.is_ascii ? text : utf8_normalise(p->arena, text),
                                         at.line, column}));
}

/* Strings are searched too: one may be an annotation, or code that a stray quote swallowed. */
static void push_words(struct parser *p, const struct token *token) {
    const char *start = p->lexer.text + token->start;
    struct source_location cursor = {start, start - token->column, token->line};
    while (cursor.at < p->lexer.text + token->end) {
        struct word word = word_at(cursor.at, p->lexer.end);
        char next = cursor.at[word.len];
        bool is_prefix =
            token->kind != TOKEN_NAME && cursor.at == start && (next == '"' || next == '\'');
        if (word.kind == TOKEN_NAME && !word_has_digit(*cursor.at) && !is_prefix)
            push_word(p, cursor, word,
                      cursor.at == start ? token[-1].kind == TOKEN_DOT : cursor.at[-1] == '.');
        if (word.len)
            cursor.at += word.len;
        else
            source_location_step(&cursor);
    }
}

static void finish_lost(struct parser *p, struct draft draft, const char *reason) {
    VEC_PUSH(p->arena, p->lost,
             (struct lost_statement){parser_finish(p, draft, SYNTAX_LOST), reason});
}

bool parser_recover(struct parser *p, struct draft draft) {
    const char *reason = p->lexer.problem ? p->lexer.problem : p->failure;
    if (!reason)
        return false;
    p->lexer.problem = p->failure = NULL;
    p->stack.count = draft.mark;
    p->token = line_end(p);
    for (const struct token *token = p->lexer.tokens.items + 1; token < p->token; token++)
        if (token->start >= draft.start &&
            (token->kind == TOKEN_NAME || token->kind == TOKEN_STRING ||
             token->kind == TOKEN_INVALID))
            push_words(p, token);
    finish_lost(p, draft, reason);
    return true;
}

void parser_report_missing(struct parser *p, const char *reason) {
    const struct token *last = p->token - 1;
    finish_lost(p, (struct draft){last->start, last->line, last->column, (uint32_t)p->stack.count},
                reason);
}
