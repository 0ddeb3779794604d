/* Reads and writes whole files, without ever leaving one half written. */
#ifndef PLAYTEST_FILES_H
#define PLAYTEST_FILES_H

#include <stdio.h>

#include "playtest/message.h"

enum { FILE_LIMIT = 1 << 20 };

/* A file's content, with a NUL after it. `data` is NULL if there is none. */
typedef struct Bytes {
    char *data;
    size_t size;
} Bytes;

/* A regular file of up to FILE_LIMIT bytes. On failure, errno says why. */
Bytes file_read(const char *path);
bool bytes_equal(Bytes a, Bytes b);
void bytes_free(Bytes *bytes);

typedef void file_writer(FILE *out, const void *user);

/* Creates the file, or swaps its content in one step and keeps its permissions. After a failure it
 * is as it was. A pipe, a device or a link is written through, since a swap would remove it. */
bool file_write(const char *path, file_writer *writer, const void *user, Message *why);

/* Swaps the content of a file that exists, behind any link. Refuses if it no longer holds
 * `expected`. */
bool file_replace(const char *path, Bytes expected, Bytes content, Message *why);

#endif
