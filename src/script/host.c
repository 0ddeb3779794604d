/* Calls to the host's log and file reader, made in the host's own locale. */
#include "script/host.h"

#include <string.h>

#include "base/nearest.h"
#include "math/random.h"

void ak_host_log(ak_host *host, aim_log_level level, const char *message) {
    if (!host->def.log) return;
    bool entered = ak_locale_set(&host->locale, false);
    host->def.log(host->def.user, level, message);
    ak_locale_set(&host->locale, entered);
}

/* Of the first line, without its numbers. Digits that end a name, as in phase2, are part of it. */
static uint32_t gist_of(const char *message, size_t exact) {
    uint64_t key = 0;
    bool in_name = false;
    for (size_t i = 0; message[i] && message[i] != '\n'; i++) {
        char c = message[i];
        bool digit = ak_is_digit(c);
        in_name = c == '_' || ak_is_letter(c) || (digit && in_name);
        if (i < exact || in_name || !(digit || c == '.' || c == '-')) key = ak_key(key, (uint8_t)c);
    }
    return (uint32_t)key;
}

void ak_host_log_once(ak_host *host, ak_logged *logged, const char *message, size_t exact) {
    const uint32_t most = sizeof logged->keys / sizeof *logged->keys, key = gist_of(message, exact);
    for (uint32_t i = 0; i < logged->count; i++) {
        if (logged->keys[i] == key) return;
    }
    if (logged->count == most) return;
    logged->keys[logged->count++] = key;
    ak_host_log(host, AIM_LOG_ERROR, message);
    if (logged->count == most)
        ak_host_log(host, AIM_LOG_ERROR, "too many errors of this kind; no more will be logged");
}

static ptrdiff_t read_into_buffer(ak_host *host, const char *path) {
    bool entered = ak_locale_set(&host->locale, false);
    ptrdiff_t size = (host->def.read_file ? host->def.read_file : ak_read_file)(
        host->def.user, path, host->buffer.items, host->buffer.capacity);
    ak_locale_set(&host->locale, entered);
    return size;
}

ak_file ak_host_read(ak_host *host, const char *path) {
    enum { USUAL_SIZE = 4096, TRIES = 4 }; /* A file may grow between one try and the next. */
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
