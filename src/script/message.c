/* A message for the host, as it is put together. */
#include "script/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/nearest.h"
#include "math/random.h"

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

/* Of the first line alone. Digits that end a name, as in phase2, are part of it. */
uint32_t ak_message_gist(const ak_message *message) {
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
