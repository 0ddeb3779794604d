/* Paths, folders and whole files. */
#ifndef ARENA_FILES_H
#define ARENA_FILES_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "playtest/message.h"

enum { PATH_SIZE = 1024, MAX_LISTED = 256, FILE_LIMIT = 1 << 20 };

typedef struct Path {
    char text[PATH_SIZE];
} Path;

typedef struct PathList {
    int count;
    Path at[MAX_LISTED];
} PathList;

/* A file's content, with a NUL after it. `data` is NULL if there is none. */
typedef struct Bytes {
    char *data;
    size_t size;
} Bytes;

#define LIKE_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Writes the message and returns false, so that a failing function can end in one line. */
bool fail(Message *why, const char *format, ...) LIKE_PRINTF(2);

/* As snprintf, for text that may be cut short. */
void print_to(char *buffer, size_t size, const char *format, ...) LIKE_PRINTF(3);
void vprint_to(char *buffer, size_t size, const char *format, va_list arguments);

Path path_of(const char *format, ...) LIKE_PRINTF(1);
const char *path_name(const char *path); /* "a/b.lua" gives "b.lua"... */
Path path_stem(const char *path);        /* ...and "b"... */
Path path_folder(const char *path);      /* ...and "a". */
bool path_ends(const char *path, const char *ending);
bool path_exists(const char *path);
bool path_same(const char *a, const char *b); /* By name, or by leading to one file. */

int list_find(const PathList *list, const char *path); /* -1 if it is not there. */
void list_add(PathList *list, const char *path);       /* Unless it is there, or the list full. */
void list_add_scripts(PathList *list, const char *folder); /* Its *.lua, in order of name. */

/* A regular file of up to FILE_LIMIT bytes. On failure, errno says why. */
Bytes file_read(const char *path);
bool bytes_equal(Bytes a, Bytes b);
void bytes_free(Bytes *bytes);
size_t bytes_bom(Bytes bytes); /* The length of the UTF-8 byte order mark, or 0. */

/* Swaps the file's content in one step, through symlinks and keeping its permissions. Refuses if
 * it no longer holds `expected`. */
bool file_replace(const char *path, Bytes expected, Bytes content, Message *why);

#endif
