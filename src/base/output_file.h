/* A file that the library writes as it goes, on POSIX and on Windows. */
#ifndef AK_OUTPUT_FILE_H
#define AK_OUTPUT_FILE_H

#include "aimkit.h"

enum { AK_LONGEST_PATH = 2000 };

typedef struct ak_output_file {
    intptr_t handle;
    bool is_open;
} ak_output_file;

/* Each gives NULL, or static text that says what went wrong. A file that is at the path already is
 * first renamed, as fight.aimrec to fight.1.aimrec. */
const char *ak_output_open(ak_output_file *file, const char *path);
const char *ak_output_write(ak_output_file *file, const void *bytes, size_t size);
void ak_output_close(ak_output_file *file);

/* The working folder in UTF-8, or "" if it does not fit. */
void ak_working_folder(char *text, size_t capacity);

#endif
