/* Text for the user, which the shared parts return and the programs print. */
#ifndef PLAYTEST_MESSAGE_H
#define PLAYTEST_MESSAGE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define LIKE_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define LIKE_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif

/* A sentence, with room for a path. */
typedef struct Message {
    char text[1536];
} Message;

/* Writes the message and returns false, so that a failing function can end in one line. */
bool fail(Message *why, const char *format, ...) LIKE_PRINTF(2);

/* As snprintf, for text that may be cut short. */
void print_to(char *buffer, size_t size, const char *format, ...) LIKE_PRINTF(3);
void vprint_to(char *buffer, size_t size, const char *format, va_list arguments);

/* For text that must be whole, such as a path. Free it. NULL if memory runs out. */
char *print_new(const char *format, ...) LIKE_PRINTF(1);

/* "; did you mean NAME?" with `prefix` before the name, or "" if `name` is NULL. */
Message did_you_mean(const char *prefix, const char *name);

#endif
