/* Replaces the file and locale calls that Lua's own source makes, when the amalgamation is compiled
 * with both AIM_HIDE_LUA and AIMKIT_NO_FILES. It is included after our code and before Lua's. */
#ifndef AK_BARE_LIBC_H
#define AK_BARE_LIBC_H

#include <ctype.h>
#include <lauxlib.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Files ----
 * Only Lua's dofile, loadfile, print and warn make these calls, and no script is given those. */

#undef stdin
#undef fopen
#undef freopen
#undef fclose
#undef fread
#undef getc
#undef feof
#undef ferror
#undef strerror
#undef lua_writestring
#undef lua_writeline
#undef lua_writestringerror

/* Uses its first argument, so that Lua's source gets no warning of an unused variable. */
static int no_file(const void *unused, int answer) {
    (void)unused;
    return answer;
}

#define stdin NULL
#define fopen(path, mode) NULL
#define freopen(path, mode, file) NULL
#define fclose(file) no_file(file, EOF)
#define fread(buffer, size, count, file) (size_t) no_file(file, 0)
#define getc(file) no_file(file, EOF)
#define feof(file) no_file(file, 1)
#define ferror(file) no_file(file, 1)
#define strerror(number) ((void)(number), "there are no files")
#define lua_writestring(text, size) no_file(text, (int)(size))
#define lua_writeline() no_file(NULL, 0)
#define lua_writestringerror(format, text) no_file(text, 0)

/* ---- Letters and their order, as in the C locale ---- */

#undef isalnum
#undef isalpha
#undef iscntrl
#undef isdigit
#undef isgraph
#undef islower
#undef ispunct
#undef isspace
#undef isupper
#undef isxdigit
#undef tolower
#undef toupper
#undef strcoll

static bool code_within(int code, int first, int last) {
    return code >= first && code <= last;
}

/* These macros may evaluate their argument twice. Lua never passes one with a side effect. */
#define isdigit(c) code_within(c, '0', '9')
#define islower(c) code_within(c, 'a', 'z')
#define isupper(c) code_within(c, 'A', 'Z')
#define isgraph(c) code_within(c, '!', '~')
#define isalpha(c) (islower(c) || isupper(c))
#define isalnum(c) (isalpha(c) || isdigit(c))
#define ispunct(c) (isgraph(c) && !isalnum(c))
#define iscntrl(c) (code_within(c, 0, 31) || (c) == 127)
#define isspace(c) (code_within(c, '\t', '\r') || (c) == ' ')
#define isxdigit(c) (isdigit(c) || code_within(c, 'a', 'f') || code_within(c, 'A', 'F'))
#define tolower(c) (char)(isupper(c) ? (c) - 'A' + 'a' : (c))
#define toupper(c) (char)(islower(c) ? (c) - 'a' + 'A' : (c))
#define strcoll strcmp

/* ---- Numbers ----
 * snprintf and strtod use the decimal mark of whatever locale the host has set, such as a comma.
 * Printing 0.5 shows what that mark is, and we swap it with the point that scripts use. */

typedef struct decimal_mark {
    char text[16];
    size_t size;
} decimal_mark;

static decimal_mark hosts_decimal_mark(void) {
    char half[sizeof(decimal_mark)];
    decimal_mark mark = {.size = (size_t)snprintf(half, sizeof mark.text, "%.1f", 0.5) - 2};
    memcpy(mark.text, half + 1, mark.size);
    return mark;
}

static int put_decimal_point(char *text, int size) {
    decimal_mark mark = hosts_decimal_mark();
    char *at = strstr(text, mark.text);
    if (!at) return size;
    *at = '.';
    memmove(at + 1, at + mark.size, strlen(at + mark.size) + 1);
    return size + 1 - (int)mark.size;
}

static double read_with_decimal_point(const char *text, char **end) {
    decimal_mark mark = hosts_decimal_mark();
    if (strcmp(mark.text, ".") == 0) return strtod(text, end);
    char swapped[200 + sizeof mark.text]; /* Lua's own limit for a numeral in another locale. */
    *end = (char *)text;
    if (strlen(text) >= 200 || strstr(text, mark.text)) return 0;
    size_t before = strcspn(text, ".");
    snprintf(swapped, sizeof swapped, "%.*s%s%s", (int)before, text, text[before] ? mark.text : "",
             text + before + (text[before] ? 1 : 0));
    double value = strtod(swapped, end);
    size_t used = (size_t)(*end - swapped);
    *end = (char *)text + (used > before ? used + 1 - mark.size : used);
    return value;
}

#undef lua_getlocaledecpoint
#undef lua_str2number
#undef l_sprintf
#define lua_getlocaledecpoint() '.'
#define lua_str2number read_with_decimal_point
#define IS_DOUBLE(value) _Generic((value), double : true, default : false)
#define l_sprintf(text, size, format, value)                                                       \
    (IS_DOUBLE(value) ? put_decimal_point(text, snprintf(text, size, format, value))               \
                      : snprintf(text, size, format, value))

#endif
