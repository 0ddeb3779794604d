/* Splits Lua source into tokens, just finely enough to find a number among comments and strings. */
#ifndef ARENA_TOKENS_H
#define ARENA_TOKENS_H

#include "playtest/files.h"

typedef enum TokenKind { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_MARK } TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *start, *end;
} Token;

/* The first token at or after `text`, which ends with a NUL. */
Token token_at(const char *text);
Token token_first(Bytes source); /* Past a byte order mark and a #! line. */
Token token_next(Token token);

bool token_is(Token token, const char *text);

/* If `name =` or `["name"] =` starts here, the token after it; otherwise one of kind TOKEN_END. */
Token token_after_key(Token token, const char *name);

/* Whether `name`, or `name =`, stands in the source outside its comments and strings. */
bool source_has_name(Bytes source, const char *name);
bool source_has_key(Bytes source, const char *name);

#endif
