/* Small helpers for every file of the command. */
#include "cli/cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void cli_complain(const char *format, ...) {
    (void)fflush(stdout); /* Keeps the order of lines when both go to one file. */
    va_list arguments;
    va_start(arguments, format);
    fputs("aimkit: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void *cli_need(void *block) {
    if (block) return block;
    cli_complain("out of memory");
    exit(CLI_FAULT);
}

void *cli_allocate(size_t count, size_t size) {
    return cli_need(calloc(count > 0 ? count : 1, size));
}

static int compare_doubles(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double cli_quantile(double *values, size_t count, double fraction) {
    qsort(values, count, sizeof *values, compare_doubles);
    double rank = fraction * (double)(count - 1);
    size_t below = (size_t)rank;
    if (below + 1 >= count) return values[below];
    return values[below] + (rank - (double)below) * (values[below + 1] - values[below]);
}

double cli_round_to_digits(double value, int digits) {
    char text[40];
    (void)snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}
