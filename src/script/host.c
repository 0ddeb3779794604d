/* Calls to the host's log and file reader, made in the host's own locale. */
#include "script/host.h"

void ak_host_log(ak_host *host, aim_message message) {
    const aim_world_def *def = &host->def;
    if (host->listener.message) host->listener.message(host->listener.user, &message);
    bool entered = ak_locale_set(&host->locale, false);
    if (def->log) def->log(def->user, message.level, message.text);
    if (def->log_message) def->log_message(def->user, &message);
    ak_locale_set(&host->locale, entered);
}

bool ak_logged_admits(const ak_logged *logged, uint32_t key) {
    for (uint32_t i = 0; i < logged->count; i++) {
        if (logged->keys[i] == key) return false;
    }
    return logged->count < sizeof logged->keys / sizeof *logged->keys;
}

void ak_host_log_once(ak_host *host, ak_logged *logged, const ak_message *message, uint32_t key) {
    if (!ak_logged_admits(logged, key)) return;
    logged->keys[logged->count++] = key;
    ak_host_log(host, ak_message_fields(message));
    if (logged->count < sizeof logged->keys / sizeof *logged->keys) return;
    ak_message last;
    ak_message_begin(&last, message->level, NULL, 0);
    ak_message_add(&last, "too many %s of this kind; no more will be logged",
                   message->level == AIM_LOG_WARNING ? "warnings" : "errors");
    last.behaviour = message->behaviour;
    ak_host_log(host, ak_message_fields(&last));
}

static ptrdiff_t read_into_buffer(ak_host *host, const char *path) {
    bool entered = ak_locale_set(&host->locale, false);
    ptrdiff_t size = (host->def.read_file ? host->def.read_file : ak_read_file)(
        host->def.user, path, host->buffer.items, host->buffer.capacity);
    ak_locale_set(&host->locale, entered);
    return size;
}

static ak_file read_whole(ak_host *host, const char *path) {
    enum { USUAL_SIZE = 1024, TRIES = 4 }; /* A file may grow between one try and the next. */
    size_t wanted = USUAL_SIZE;
    for (int i = 0; i < TRIES; i++) {
        if (!ak_array_reserve(&host->buffer, &host->def.allocator, 1, wanted)) {
            return (ak_file){AK_READ_NO_MEMORY, "", 0};
        }
        ptrdiff_t size = read_into_buffer(host, path);
        if (size < 0) break;
        wanted = (size_t)size;
        if (wanted > host->def.budgets.source) return (ak_file){AK_TOO_LARGE, "", 0};
        if (wanted <= host->buffer.capacity) return (ak_file){AK_READ, host->buffer.items, wanted};
    }
    return (ak_file){AK_MISSING, "", 0};
}

ak_file ak_host_read(ak_host *host, const char *path) {
    ak_file file = read_whole(host, path);
    if (host->listener.file) host->listener.file(host->listener.user, path, file);
    return file;
}
