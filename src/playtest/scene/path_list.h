/* Paths as plain values, so that a scene can be copied, and lists of them. */
#ifndef SCENE_PATH_LIST_H
#define SCENE_PATH_LIST_H

#include "playtest/message.h"
#include "playtest/paths.h"

enum { PATH_SIZE = 1024, MAX_LISTED = 256 };

typedef struct Path {
    char text[PATH_SIZE];
} Path;

typedef struct PathList {
    int count;
    Path at[MAX_LISTED];
} PathList;

Path path_of(const char *format, ...) LIKE_PRINTF(1);
Path path_stem(const char *path);                     /* "a/b.lua" gives "b"... */
Path path_folder(const char *path);                   /* ...and "a". */
Path path_beside(const char *file, const char *name); /* From its folder, unless `name` is whole. */
bool path_same(const char *a, const char *b);         /* By name, or by leading to one file. */

int list_find(const PathList *list, const char *path); /* -1 if it is not there. */
void list_add(PathList *list, const char *path);       /* Unless it is there, or the list full. */
void list_add_scripts(PathList *list, const char *folder); /* Its *.lua, in order of name. */

#endif
