/* Writes the files that a call asks for, without ever losing one of the user's. */
#ifndef CLI_REPORT_OUTPUT_H
#define CLI_REPORT_OUTPUT_H

#include "cli/report/report.h"

/* Complains and returns false if writing to `path` would destroy an input, or any other script or
 * trace. `name` is the flag's. A NULL path, here and below, is no file and succeeds. */
bool output_is_safe(const char *name, const char *path, const inputs *in);

/* Whether two paths lead to one file, which need not exist yet. */
bool output_same_file(const char *a, const char *b);

/* Complains and returns false if it fails, and a file that was there is then as it was. */
bool output_write(const char *path, report_writer *writer, const report *results);

#endif
