/* Paths, folders and whole files. */
#ifndef PLAYTEST_FILES_H
#define PLAYTEST_FILES_H

#include <stdio.h>

#include "playtest/system.h"
#include "playtest/text.h"

/* ---- Paths ---- */

/* A path that is held by value, so that a scene with paths in it can be copied. */
typedef short_text file_path;

const char *path_name(const char *path); /* "a/b.lua" gives "b.lua". */
file_path path_stem(const char *path);   /* "a/b.lua" gives "b". */
file_path path_folder(const char *path); /* "a/b.lua" gives "a", and "b.lua" gives ".". */

/* The path of `name` when it is taken from the folder of `file`. An absolute name stays as is. */
file_path path_beside(const char *file, const char *name);

/* Upper and lower case count as the same. */
bool path_ends(const char *path, const char *ending);

/* These two follow links. When the path is missing, errno says why. */
path_kind path_kind_of(const char *path);
bool path_exists(const char *path);

/* Whether both paths lead to one file or folder that exists. */
bool path_same_file(const char *a, const char *b);

/* Whether the paths are equal as text, or end in the same name and lead to one file. */
bool path_same(const char *a, const char *b);

/* ---- Folders, and lists of paths ---- */

/* Calls `visit` with each name in the folder that has this ending, in sorted order. Hidden files,
 * such as an editor's locks and drafts, are left out. */
typedef void name_visitor(void *user, const char *name);
void folder_each(const char *folder, const char *ending, name_visitor *visit, void *user);

enum { MAX_LISTED = 256 };

typedef struct path_list {
    int count;
    file_path at[MAX_LISTED];
} path_list;

/* Returns the path's index in the list, or -1. */
int path_list_find(const path_list *list, const char *path);

/* Does nothing if the path is already listed, or if the list is full. */
void path_list_add(path_list *list, const char *path);

/* Adds each .lua file of the folder, in order of name. */
void path_list_add_scripts(path_list *list, const char *folder);

/* ---- Reading and writing whole files ---- */

enum { FILE_LIMIT = 1 << 20 };

/* A file's content, followed by a NUL that `size` does not count. */
typedef struct file_bytes {
    char *data; /* NULL if the file could not be read. */
    size_t size;
} file_bytes;

/* Reads a regular file of up to FILE_LIMIT bytes. On failure, errno says why. */
file_bytes file_read(const char *path);
bool bytes_equal(file_bytes a, file_bytes b);
void bytes_free(file_bytes *bytes);

/* The length of the UTF-8 byte order mark that some editors put at the start of a file, or 0. */
size_t bytes_bom(file_bytes bytes);

typedef void file_writer(FILE *out, const void *user);

/* Creates the file or replaces its content, and keeps its owner, permissions and links. Wherever a
 * new file can have all of those, the content is swapped in one step, and a failure leaves the old
 * file as it was. A pipe or a device is written directly. */
bool file_write(const char *path, file_writer *writer, const void *user, message_text *why);

/* As file_write, for an existing file that must not be lost: a full disk always leaves it whole.
 * Refuses if its content differs from `expected`, which means that someone else has saved it. */
bool file_replace(const char *path, file_bytes expected, file_bytes content, message_text *why);

/* ---- Writing to a path that the user typed ---- */

/* A kind of file that a program writes, and may therefore replace. */
typedef struct output_kind {
    const char *name;                 /* For messages, as in "a plot that eval drew". */
    bool (*is_own)(file_bytes start); /* It is given up to the first 512 bytes of a file. */
} output_kind;

/* False if the path leads to a file that is neither empty nor an earlier output of this kind. */
bool output_may_replace(const char *path, const output_kind *kind, message_text *why);

/* As file_write, but only if output_may_replace allows it. */
bool output_write(const char *path, const output_kind *kind, file_writer *writer, const void *user,
                  message_text *why);

#endif
