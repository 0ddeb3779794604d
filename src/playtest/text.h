/* Formats text. The shared parts return their messages, and the programs print them. */
#ifndef PLAYTEST_TEXT_H
#define PLAYTEST_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Has the compiler check a function's arguments against its format, which is argument number
 * `format_at`. MinGW's GCC would otherwise go by Microsoft's printf, which lacks %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define LIKE_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define LIKE_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif

/* ---- Formatting ---- */

enum { SHORT_TEXT_SIZE = 1024 };

/* A string that is held by value, so that it can be returned and copied and is never freed. */
typedef struct short_text {
    char text[SHORT_TEXT_SIZE];
} short_text;

/* These three format as printf does, and cut off whatever does not fit. */
short_text formatted(const char *format, ...) LIKE_PRINTF(1);
void print_to(char *buffer, size_t size, const char *format, ...) LIKE_PRINTF(3);
void vprint_to(char *buffer, size_t size, const char *format, va_list arguments);

/* Formats text that must not be cut off. The caller frees it. Returns NULL if memory runs out. */
char *print_new(const char *format, ...) LIKE_PRINTF(1);

/* The double that is read back after `value` is printed with `digits` significant digits. */
double round_to_digits(double value, int digits);

/* ---- Messages for the user ---- */

/* A sentence for the user, with room for a path inside it. */
typedef struct message_text {
    char text[SHORT_TEXT_SIZE + 512];
} message_text;

/* Writes the message and returns false, so that a failing function can end in one line. */
bool fail(message_text *why, const char *format, ...) LIKE_PRINTF(2);

/* Gives "; did you mean NAME?" with `prefix` before the name, or "" if `name` is NULL. */
message_text did_you_mean(const char *prefix, const char *name);

#endif
