/* Formats text, and messages for the user. */
#include "playtest/text.h"

#include <stdio.h>
#include <stdlib.h>

void vprint_to(char *buffer, size_t size, const char *format, va_list arguments) {
    (void)vsnprintf(buffer, size, format, arguments);
}

void print_to(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_to(buffer, size, format, arguments);
    va_end(arguments);
}

short_text formatted(const char *format, ...) {
    short_text result;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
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

double round_to_digits(double value, int digits) {
    char text[40];
    print_to(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}

bool fail(message_text *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_to(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    return false;
}

message_text did_you_mean(const char *prefix, const char *name) {
    message_text hint = {""};
    if (name) print_to(hint.text, sizeof hint.text, "; did you mean %s%s?", prefix, name);
    return hint;
}
