/* Puts messages together, and calls the host's log and file reader. Scripts run in the C locale, so
 * the host's own locale is put back for the length of each call to the host. */
#include "script/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "math/random.h"

/* ---- Messages ---- */

void ak_message_add(ak_message *message, const char *format, ...) {
    size_t used = strlen(message->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text + used, sizeof message->text - used, format, arguments);
    va_end(arguments);
}

void ak_message_begin(ak_message *message, aim_log_level level, const char *file, int line) {
    message->level = level;
    message->behaviour.id = 0;
    message->line = line;
    message->text[0] = '\0';
    snprintf(message->file, sizeof message->file, "%s", file ? file : "");
    if (file) ak_message_add(message, line > 0 ? "%s:%d: " : "%s: ", file, line);
    if (level == AIM_LOG_WARNING) ak_message_add(message, "warning: ");
    message->what_at = strlen(message->text);
}

aim_message ak_message_fields(const ak_message *message) {
    return (aim_message){.level = message->level,
                         .text = message->text,
                         .file = message->file[0] ? message->file : NULL,
                         .line = message->line,
                         .what = message->text + message->what_at,
                         .behaviour = message->behaviour};
}

/* Only the first line counts. Digits that end a name, as in phase2, count as part of the name. */
uint32_t ak_message_key(const ak_message *message) {
    uint64_t key = 0;
    bool in_name = false;
    for (size_t i = 0; message->text[i] && message->text[i] != '\n'; i++) {
        char c = message->text[i];
        bool digit = ak_is_digit(c), in_number = digit || c == '.' || c == '-';
        in_name = c == '_' || ak_is_letter(c) || (digit && in_name);
        if (i < message->what_at || in_name || !in_number) key = ak_key(key, (uint8_t)c);
    }
    return (uint32_t)key;
}

/* ---- The log ---- */

void ak_host_log(ak_host *host, aim_message message) {
    const aim_world_def *def = &host->def;
    if (host->listener.message) host->listener.message(host->listener.user, &message);
    bool in_c_locale = ak_locale_set(&host->locale, false);
    if (def->log) def->log(def->user, message.level, message.text);
    if (def->log_message) def->log_message(def->user, &message);
    ak_locale_set(&host->locale, in_c_locale);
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

/* ---- Files ---- */

/* Returns the file's size, which may be more than the buffer holds; or -1 if it cannot be read. */
static ptrdiff_t read_into_buffer(ak_host *host, const char *path) {
    bool in_c_locale = ak_locale_set(&host->locale, false);
    ptrdiff_t size = (host->def.read_file ? host->def.read_file : ak_read_file)(
        host->def.user, path, host->buffer.items, host->buffer.capacity);
    ak_locale_set(&host->locale, in_c_locale);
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

ak_file ak_host_read(ak_host *host, const char *script, const char *path) {
    ak_file file = read_whole(host, path);
    if (host->listener.file) host->listener.file(host->listener.user, script, path, file);
    return file;
}
