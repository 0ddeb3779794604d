/* A lexer for Lua, after section 3.1 of its manual. */
#include "tokens.h"

#include <ctype.h>
#include <string.h>

#include "playtest/bom.h"

static bool is_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Past a [==[ long bracket ]==], or NULL if none opens here. */
static const char *skip_long_bracket(const char *text) {
    if (*text != '[') return NULL;
    size_t level = strspn(text + 1, "=");
    if (text[level + 1] != '[') return NULL;
    for (text += level + 2; *text; text++)
        if (*text == ']' && strspn(text + 1, "=") == level && text[level + 1] == ']')
            return text + level + 2;
    return text;
}

static const char *skip_blanks(const char *text) {
    for (;;) {
        text += strspn(text, " \t\r\n\f\v");
        if (strncmp(text, "--", 2) != 0) return text;
        const char *after = skip_long_bracket(text + 2);
        text = after ? after : text + strcspn(text, "\r\n");
    }
}

static const char *skip_string(const char *text) {
    char quote = *text++;
    while (*text && *text != quote) text += text[0] == '\\' && text[1] ? 2 : 1;
    return *text ? text + 1 : text;
}

static const char *skip_number(const char *text) {
    const char *exponent = text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? "pP" : "eE";
    while (is_word(*text) || *text == '.') {
        bool signed_exponent = strchr(exponent, *text) && (text[1] == '+' || text[1] == '-');
        text += signed_exponent ? 2 : 1;
    }
    return text;
}

Token token_at(const char *text) {
    const char *start = skip_blanks(text), *end = skip_long_bracket(start);
    if (!*start) return (Token){TOKEN_END, start, start};
    if (end) return (Token){TOKEN_STRING, start, end};
    if (*start == '"' || *start == '\'') return (Token){TOKEN_STRING, start, skip_string(start)};
    if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1])))
        return (Token){TOKEN_NUMBER, start, skip_number(start)};
    if (!is_word(*start)) {
        bool compares = strchr("=~<>", start[0]) && start[1] == '=';
        return (Token){TOKEN_MARK, start, start + (compares ? 2 : 1)};
    }
    for (end = start; is_word(*end);) end++;
    return (Token){TOKEN_NAME, start, end};
}

Token token_next(Token token) {
    return token_at(token.end);
}

bool token_is(Token token, const char *text) {
    size_t length = strlen(text);
    return (size_t)(token.end - token.start) == length && memcmp(token.start, text, length) == 0;
}

/* It is "text" or 'text'. */
static bool token_quotes(Token token, const char *text) {
    if (token.kind != TOKEN_STRING || token.end - token.start < 2) return false;
    return token_is((Token){TOKEN_NAME, token.start + 1, token.end - 1}, text);
}

Token token_after_key(Token token, const char *name) {
    Token next = token_next(token);
    if (token_is(token, "[") && token_quotes(next, name))
        next = token_next(token_next(next));
    else if (!token_is(token, name))
        return (Token){TOKEN_END, token.end, token.end};
    return token_is(next, "=") ? token_next(next) : (Token){TOKEN_END, token.end, token.end};
}

Token token_first(Bytes source) {
    const char *text = source.data ? source.data + bytes_bom(source) : "";
    return token_at(*text == '#' ? text + strcspn(text, "\n") : text);
}

bool source_has_key(Bytes source, const char *name) {
    for (Token token = token_first(source); token.kind != TOKEN_END; token = token_next(token))
        if (token_after_key(token, name).kind != TOKEN_END) return true;
    return false;
}

bool source_has_name(Bytes source, const char *name) {
    if (!source.data || !strstr(source.data, name)) return false; /* It is asked in every frame. */
    for (Token token = token_first(source); token.kind != TOKEN_END; token = token_next(token))
        if (token_is(token, name)) return true;
    return false;
}
