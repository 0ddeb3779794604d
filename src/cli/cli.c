/* Small helpers for every file of the command. */
#include "cli/cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/report/escape.h"

void cli_complain(const char *format, ...) {
    (void)fflush(stdout); /* Keeps the order of lines when both go to one file. */
    va_list arguments;
    va_start(arguments, format);
    char text[4 * sizeof(Message)];
    vprint_to(text, sizeof text, format, arguments);
    va_end(arguments);
    fputs("aimkit: ", stderr);
    escape_lines(stderr, text);
}

_Noreturn void cli_out_of_memory(void) {
    cli_complain("out of memory");
    exit(CLI_FAULT);
}

void *cli_need(void *block) {
    if (!block) cli_out_of_memory();
    return block;
}

void *cli_allocate(size_t count, size_t size) {
    return cli_need(calloc(count > 0 ? count : 1, size));
}
