/* Python's tokens. Private to python/. */
#ifndef MCIDX_PYTHON_TOKENS_TOKEN_H
#define MCIDX_PYTHON_TOKENS_TOKEN_H

#include <stdint.h>

enum token_kind {
    TOKEN_END, /* of a logical line */
    TOKEN_INVALID,
    TOKEN_NAME,
    TOKEN_INTEGER,
    TOKEN_FLOAT,
    TOKEN_IMAGINARY,

    TOKEN_STRING,
    TOKEN_BYTES,
    TOKEN_FSTRING, /* the opening quotes; fields and a TOKEN_CLOSING_QUOTES follow */
    TOKEN_TSTRING,
    TOKEN_CLOSING_QUOTES,

    TOKEN_LEFT_PAREN,
    TOKEN_LEFT_BRACKET,
    TOKEN_LEFT_BRACE,
    TOKEN_RIGHT_PAREN,
    TOKEN_RIGHT_BRACKET,
    TOKEN_RIGHT_BRACE,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_SEMICOLON,
    TOKEN_DOT,
    TOKEN_ELLIPSIS,
    TOKEN_ARROW,
    TOKEN_ASSIGN,
    TOKEN_WALRUS,
    TOKEN_OPERATOR,  /* has an `op` */
    TOKEN_AUGMENTED, /* the same, with "=" */

    TOKEN_AND,
    TOKEN_AS,
    TOKEN_ASYNC,
    TOKEN_AWAIT,
    TOKEN_ELSE,
    TOKEN_FALSE,
    TOKEN_FOR,
    TOKEN_FROM,
    TOKEN_IF,
    TOKEN_IN,
    TOKEN_IS,
    TOKEN_LAMBDA,
    TOKEN_NONE,
    TOKEN_NOT,
    TOKEN_OR,
    TOKEN_TRUE,
    TOKEN_YIELD,

    /* The keywords from here on never stand inside brackets. */
    TOKEN_ASSERT,
    TOKEN_BREAK,
    TOKEN_CLASS,
    TOKEN_CONTINUE,
    TOKEN_DEF,
    TOKEN_DEL,
    TOKEN_ELIF,
    TOKEN_EXCEPT,
    TOKEN_FINALLY,
    TOKEN_GLOBAL,
    TOKEN_IMPORT,
    TOKEN_NONLOCAL,
    TOKEN_PASS,
    TOKEN_RAISE,
    TOKEN_RETURN,
    TOKEN_TRY,
    TOKEN_WHILE,
    TOKEN_WITH,

    TOKEN_KIND_COUNT,
    TOKEN_FIRST_OF_STATEMENTS = TOKEN_ASSERT,
};

struct token {
    uint8_t kind;     /* enum token_kind */
    uint8_t op;       /* enum syntax_operator */
    uint8_t is_ascii; /* for a name */
    uint32_t line, column, end_line;
    uint32_t start, end;
};

#endif
