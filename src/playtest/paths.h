/* Paths and folders. In playtest, only this and files.c call on POSIX. */
#ifndef PLAYTEST_PATHS_H
#define PLAYTEST_PATHS_H

#include <stdbool.h>
#include <stddef.h>

const char *path_name(const char *path);              /* "a/b.lua" gives "b.lua". */
bool path_ends(const char *path, const char *ending); /* In any case. */

typedef enum path_kind { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_DEVICE } path_kind;

/* Follows links. A pipe is a device. For PATH_MISSING, errno says why. */
path_kind path_kind_of(const char *path);
bool path_exists(const char *path);

/* Whether both lead to one file or folder that exists. */
bool path_same_file(const char *a, const char *b);

/* These return a whole path with no links in it, for the caller to free, or NULL. */
char *path_resolve(const char *path);
char *path_of_program(const char *argv0);

/* Calls `visit` with each name in the folder that has this ending, in order. Hidden files, such as
 * an editor's locks and drafts, are left out. */
typedef void name_visitor(void *user, const char *name);
void folder_each(const char *folder, const char *ending, name_visitor *visit, void *user);

#endif
