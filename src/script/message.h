/* A message for the host, as it is put together. */
#ifndef AK_SCRIPT_MESSAGE_H
#define AK_SCRIPT_MESSAGE_H

#include "aimkit.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define AK_PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#elif defined(__GNUC__)
#define AK_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define AK_PRINTF(at)
#endif

enum { AK_MESSAGE_SIZE = 2048 };

/* A message with its fields, and room for their text. */
typedef struct ak_message {
    aim_log_level level;
    aim_behaviour behaviour;
    int line;
    size_t what_at;
    char file[AK_MESSAGE_SIZE * 5 / 8]; /* Empty for none. */
    char text[AK_MESSAGE_SIZE];
} ak_message;

/* Starts the text with "file:line: " and "warning: ", where they apply. `file` may be NULL. */
void ak_message_begin(ak_message *message, aim_log_level level, const char *file, int line);
AK_PRINTF(2) void ak_message_add(ak_message *message, const char *format, ...);
aim_message ak_message_fields(const ak_message *message);

/* Messages that differ only in their numbers, after the place, have the same gist. */
uint32_t ak_message_gist(const ak_message *message);

#endif
