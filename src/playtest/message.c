/* Text for the user, which the shared parts return and the programs print. */
#include "playtest/message.h"

#include <stdio.h>
#include <stdlib.h>

void vprint_to(char *buffer, size_t size, const char *format, va_list arguments) {
    (void)vsnprintf(buffer, size, format, arguments);
}

bool fail(Message *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_to(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    return false;
}

void print_to(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_to(buffer, size, format, arguments);
    va_end(arguments);
}

char *print_new(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *text = length >= 0 ? malloc((size_t)length + 1) : NULL;
    if (!text) return NULL;
    va_start(arguments, format);
    vprint_to(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

Message did_you_mean(const char *prefix, const char *name) {
    Message hint = {""};
    if (name) print_to(hint.text, sizeof hint.text, "; did you mean %s%s?", prefix, name);
    return hint;
}
