/* Scans Lua's text just finely enough to find a value among comments and strings, and spells values
 * as Lua. The tokens follow section 3.1 of Lua's manual. A source must end with a NUL. */
#include "playtest/lua_source.h"

#include <ctype.h>
#include <string.h>

/* ---- Tokens ---- */

typedef enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_PUNCTUATION
} token_kind;

typedef struct source_token {
    token_kind kind;
    const char *start, *end;
} source_token;

static bool is_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Returns the end of the [==[ long bracket ]==] that opens at `text`, or NULL if none opens. */
static const char *skip_long_bracket(const char *text) {
    if (*text != '[') return NULL;
    size_t level = strspn(text + 1, "=");
    if (text[level + 1] != '[') return NULL;
    for (text += level + 2; *text; text++)
        if (*text == ']' && strspn(text + 1, "=") == level && text[level + 1] == ']')
            return text + level + 2;
    return text;
}

static const char *skip_spaces_and_comments(const char *text) {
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

/* The first token that starts at or after `text`. */
static source_token token_at(const char *text) {
    const char *start = skip_spaces_and_comments(text), *end = skip_long_bracket(start);
    if (!*start) return (source_token){TOKEN_END, start, start};
    if (end) return (source_token){TOKEN_STRING, start, end};
    if (*start == '"' || *start == '\'')
        return (source_token){TOKEN_STRING, start, skip_string(start)};
    if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1])))
        return (source_token){TOKEN_NUMBER, start, skip_number(start)};
    if (!is_word(*start)) {
        bool compares = strchr("=~<>", start[0]) && start[1] == '=';
        return (source_token){TOKEN_PUNCTUATION, start, start + (compares ? 2 : 1)};
    }
    for (end = start; is_word(*end);) end++;
    return (source_token){TOKEN_NAME, start, end};
}

static source_token next_token(source_token token) {
    return token_at(token.end);
}

static bool token_is(source_token token, const char *text) {
    size_t size = strlen(text);
    return (size_t)(token.end - token.start) == size && memcmp(token.start, text, size) == 0;
}

static const char *after_bom(file_bytes source) {
    return source.data ? source.data + bytes_bom(source) : "";
}

/* ---- Fields ---- */

static bool is_boolean(source_token token) {
    return token_is(token, "true") || token_is(token, "false");
}

static bool ends_item(source_token token) {
    return token_is(token, ",") || token_is(token, ";") || token_is(token, "}");
}

/* The number with its sign, string or boolean that starts at the token, if nothing else belongs to
 * that item of a table. So the 1 of `1 / 3` is not a lone literal. */
static source_span lone_literal(source_token token) {
    source_token last = token_is(token, "-") ? next_token(token) : token;
    bool is_literal = last.kind == TOKEN_NUMBER || last.kind == TOKEN_STRING || is_boolean(last);
    if (!is_literal || !ends_item(next_token(last))) return (source_span){0};
    return (source_span){token.start, last.end};
}

static source_span first_bare_literal(source_token brace) {
    int depth = 0;
    for (source_token token = brace; token.kind != TOKEN_END; token = next_token(token)) {
        depth += token_is(token, "{") - token_is(token, "}");
        if (depth == 0) break;
        source_span literal = lone_literal(next_token(token));
        if (depth == 1 && (token_is(token, "{") || ends_item(token)) && literal.start)
            return literal;
    }
    return (source_span){0};
}

/* If `name` or `["name"]` starts at the token, returns where that key ends; or else NULL. */
static const char *end_of_key(source_token token, const char *name) {
    if (token_is(token, name)) return token.end;
    source_token string = next_token(token);
    if (!token_is(token, "[") || string.kind != TOKEN_STRING || string.end - string.start < 2)
        return NULL;
    source_token inside = {TOKEN_NAME, string.start + 1, string.end - 1};
    return token_is(inside, name) ? next_token(string).end : NULL;
}

bool source_next_field(file_bytes source, const char *name, source_field *field) {
    const char *text = field->key.end;
    if (!text) {
        text = after_bom(source);
        if (*text == '#') text += strcspn(text, "\n"); /* Lua skips a first line that has #!. */
    }
    for (source_token token = token_at(text); token.kind != TOKEN_END; token = next_token(token)) {
        const char *key_end = end_of_key(token, name);
        if (!key_end || !token_is(token_at(key_end), "=")) continue;
        source_token value = next_token(token_at(key_end));
        bool is_table = token_is(value, "{");
        *field = (source_field){.key = {token.start, key_end},
                                .literal = (is_table ? first_bare_literal : lone_literal)(value),
                                .table = is_table ? value.start : NULL};
        return true;
    }
    return false;
}

/* The line break and indentation before a token of a table if it starts its line, or else a space.
 */
static short_text gap_before(source_token token) {
    const char *gap = token.start;
    while (gap[-1] == ' ' || gap[-1] == '\t') gap--;
    if (gap[-1] != '\n') return formatted(" ");
    gap -= gap[-2] == '\r' ? 2 : 1;
    return formatted("%.*s", (int)(token.start - gap), gap);
}

short_text source_new_item(const char *brace, const char *item, const char **at) {
    source_token first = token_at(brace + 1);
    if (token_is(first, "}")) {
        *at = brace + 1;
        return formatted(" %s%s", item, first.start == *at ? " " : "");
    }

    *at = first.start;
    return formatted("%s,%s", item, gap_before(first).text);
}

/* The brace that closes a table. Sets *last to the token before that brace. */
static source_token closing_brace(const char *brace, source_token *last) {
    source_token token = *last = token_at(brace);
    for (int depth = 1; depth > 0 && token.kind != TOKEN_END;) {
        *last = token;
        token = next_token(token);
        depth += token_is(token, "{") - token_is(token, "}");
    }
    return token;
}

const char *source_table_end(const char *brace) {
    source_token last;
    return closing_brace(brace, &last).end;
}

short_text source_last_item(const char *brace, const char *item, const char **at) {
    source_token last;
    closing_brace(brace, &last);
    if (last.start == brace) return source_new_item(brace, item, at);
    short_text gap = gap_before(token_at(brace + 1));
    *at = last.end;
    if (!ends_item(last) || token_is(last, "}")) return formatted(",%s%s", gap.text, item);

    /* A comment after the old last item stays with that item. */
    const char *rest = last.end + strspn(last.end, " \t");
    if (*gap.text != ' ' && strncmp(rest, "--", 2) == 0 && !skip_long_bracket(rest + 2))
        *at = rest + strcspn(rest, "\r\n");
    return formatted("%s%s,", gap.text, item);
}

/* ---- Whole sources ---- */

static bool belongs_in_data(source_token token) {
    source_token next = next_token(token);
    if (token.kind == TOKEN_NAME)
        return token_is(next, "=") || is_boolean(token) || token_is(token, "return");
    if (token_is(token, "-")) return next.kind == TOKEN_NUMBER;
    if (token.kind == TOKEN_NUMBER) return !token_is(next, "-"); /* A minus here would subtract. */
    return token.kind == TOKEN_STRING || strchr("{}[]=,;", *token.start);
}

bool source_is_data(file_bytes source, const char *heading) {
    const char *text = after_bom(source);
    if (strncmp(text, heading, strlen(heading)) == 0) text += strlen(heading);
    for (;;) {
        source_token token = token_at(text);
        bool follows_a_comment = text + strspn(text, " \t\r\n") != token.start;
        if (follows_a_comment) return false;
        if (token.kind == TOKEN_END) return true;
        if (!belongs_in_data(token)) return false;
        text = token.end;
    }
}

short_text source_opening_comment(file_bytes source) {
    short_text about = {""};
    const char *line = after_bom(source);
    while (strncmp(line, "--", 2) == 0 && line[2] != '[' && strncmp(line, "---@", 4) != 0) {
        line += strspn(line, "- ");
        int size = (int)strcspn(line, "\r\n");
        about = formatted("%s%s%.*s", about.text, about.text[0] ? " " : "", size, line);
        line += size;
        line += strspn(line, "\r\n");
    }
    return about;
}

/* ---- Spelling values as Lua ---- */

/* Adding 0.0 turns -0 into 0. Lua has no word for infinity, but reads 1e999 as that. */
short_text source_number(double number) {
    if (!isfinite(number)) return formatted("%s", number > 0 ? "1e999" : "-1e999");
    return formatted("%.*g", round_to_digits(number, 15) == number ? 15 : 17, number + 0.0);
}

short_text source_character(char c, char quote) {
    if ((unsigned char)c < ' ') return formatted("\\%03d", c);
    return formatted("%s%c", c == quote || c == '\\' ? "\\" : "", c);
}

static short_text quoted(const char *string, char quote) {
    short_text inside = {""};
    for (const char *c = string; *c; c++)
        inside = formatted("%s%s", inside.text, source_character(*c, quote).text);
    return formatted("%c%s%c", quote, inside.text, quote);
}

short_text source_literal(param_value value, char quote) {
    if (value.kind == AIM_STRING) return quoted(value.string, quote);
    return value.kind == AIM_BOOLEAN ? value_text(value) : source_number(value.number);
}

short_text source_key(const char *name) {
    static const char reserved[] = " and break do else elseif end false for function goto if in "
                                   "local nil not or repeat return then true until while ";
    source_token token = token_at(name);
    bool is_name = token.kind == TOKEN_NAME && token_is(token, name) &&
                   !strstr(reserved, formatted(" %s ", name).text);
    return is_name ? formatted("%s", name) : formatted("[%s]", quoted(name, '"').text);
}
