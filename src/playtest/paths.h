/* Paths and folders. */
#ifndef PLAYTEST_PATHS_H
#define PLAYTEST_PATHS_H

#include "playtest/system.h"

const char *path_name(const char *path);              /* "a/b.lua" gives "b.lua". */
bool path_ends(const char *path, const char *ending); /* In any case. */

/* Follows links. For PATH_MISSING, errno says why. */
path_kind path_kind_of(const char *path);
bool path_exists(const char *path);

/* Whether both lead to one file or folder that exists. */
bool path_same_file(const char *a, const char *b);

/* Calls `visit` with each name in the folder that has this ending, in order. Hidden files, such as
 * an editor's locks and drafts, are left out. */
typedef void name_visitor(void *user, const char *name);
void folder_each(const char *folder, const char *ending, name_visitor *visit, void *user);

#endif
