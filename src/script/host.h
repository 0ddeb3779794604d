/* What a world's scripts share: the host's log and files. */
#ifndef AK_HOST_H
#define AK_HOST_H

#include "aim/numbers.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/platform.h"
#include "script/message.h"

typedef enum ak_reading { AK_READ, AK_MISSING, AK_TOO_LARGE, AK_READ_NO_MEMORY } ak_reading;

typedef struct ak_file {
    ak_reading reading;
    const char *text; /* Good until the next read. */
    size_t size;
} ak_file;

/* A recording hears of each file that is read and each message. */
typedef struct ak_host_listener {
    void *user;
    void (*file)(void *user, const char *path, ak_file file);
    void (*message)(void *user, const aim_message *message);
} ak_host_listener;

typedef struct ak_host {
    aim_world_def def;
    ak_locale locale;
    ak_host_listener listener;
    ak_array buffer;           /* Holds the file that was read last. */
    ak_names names;            /* Of tags and claims. */
    ak_array number_uses;      /* See script/number_use.h. */
    char preset[AK_NAME_SIZE]; /* The name of the one chosen, or "". */
    bool aimed;                /* Some script has, in this level. */
    ak_message fault;          /* Why the last call into a script failed. */
} ak_host;

/* The keys of messages that have been logged. When it is full, no more are. */
typedef struct ak_logged {
    uint32_t count, keys[63];
} ak_logged;

/* Whether a message with this key would be logged. */
bool ak_logged_admits(const ak_logged *logged, uint32_t key);

void ak_host_log(ak_host *host, aim_message message);
void ak_host_log_once(ak_host *host, ak_logged *logged, const ak_message *message, uint32_t key);

ak_file ak_host_read(ak_host *host, const char *path);

#endif
