/* The host (the game) as a world and its scripts reach it: its log and its files. */
#ifndef AK_HOST_H
#define AK_HOST_H

#include "aim/named_values.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/platform.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define AK_PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#elif defined(__GNUC__)
#define AK_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define AK_PRINTF(at)
#endif

typedef enum ak_reading { AK_READ, AK_MISSING, AK_TOO_LARGE, AK_READ_NO_MEMORY } ak_reading;

/* The result of reading a file. The text is empty unless `reading` is AK_READ. */
typedef struct ak_file {
    ak_reading reading;
    const char *text;
    size_t size;
} ak_file;

/* Lets the recorder hear of each file that is read and each message that is logged. */
typedef struct ak_host_listener {
    void *user;
    void (*file)(void *user, const char *script, const char *path, ak_file file);
    void (*message)(void *user, const aim_message *message);
} ak_host_listener;

/* Each world has one of these, and all the world's scripts point to it. */
typedef struct ak_host {
    aim_world_def def;
    ak_locale locale;
    ak_host_listener listener;
    ak_array buffer;           /* Holds the file that was read last. */
    ak_names names;            /* The tags and claim names that scripts have used. */
    ak_array number_uses;      /* Which host numbers this level has used: see number_use.c. */
    char preset[AK_NAME_SIZE]; /* The name of the preset that the host has chosen, or "". */
    bool aimed;                /* Some script has aimed a shot in this level. */
} ak_host;

/* Reads a whole file for the script at the path `script`, by the host's reader if it has one. The
 * text lasts until the next read. */
ak_file ak_host_read(ak_host *host, const char *script, const char *path);

/* ---- Messages ---- */

enum { AK_MESSAGE_SIZE = 2048 };

/* A message that is being put together. Unlike an aim_message, it owns its text. */
typedef struct ak_message {
    aim_log_level level;
    aim_behaviour behaviour;
    int line;
    size_t what_at;                     /* Where the text goes on after "file:line: warning: ". */
    char file[AK_MESSAGE_SIZE * 5 / 8]; /* Empty if the message is about no file. */
    char text[AK_MESSAGE_SIZE];
} ak_message;

/* Starts the text with "file:line: " and "warning: ", where they apply. `file` may be NULL. */
void ak_message_begin(ak_message *message, aim_log_level level, const char *file, int line);
AK_PRINTF(2) void ak_message_add(ak_message *message, const char *format, ...);

/* The message in its public form, which points into `message`. */
aim_message ak_message_fields(const ak_message *message);

/* A hash for ak_host_log_once. Two messages from one file and line get the same key if they differ
 * only in their numbers. */
uint32_t ak_message_key(const ak_message *message);

/* The keys of the messages that have been logged. Once the list is full, no more are logged. */
typedef struct ak_logged {
    uint32_t count, keys[63];
} ak_logged;

/* Whether ak_host_log_once would log a message with this key. */
bool ak_logged_admits(const ak_logged *logged, uint32_t key);

void ak_host_log(ak_host *host, aim_message message);
void ak_host_log_once(ak_host *host, ak_logged *logged, const ak_message *message, uint32_t key);

#endif
