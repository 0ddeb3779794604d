/* Splits Lua source into tokens, just finely enough to find a number among comments and strings. */
#ifndef ARENA_TOKENS_H
#define ARENA_TOKENS_H

#include <stdbool.h>

typedef enum TokenKind { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_MARK } TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *start, *end;
} Token;

/* The first token at or after `text`, which ends with a NUL. */
Token token_at(const char *text);
Token token_next(Token token);

bool token_is(Token token, const char *text);
bool token_quotes(Token token, const char *text); /* It is "text" or 'text'. */

#endif
