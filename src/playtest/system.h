/* What the programs ask of the operating system. system_posix.c and system_windows.c each define
 * all of it. Paths are UTF-8, and after a failure errno says why. */
#ifndef PLAYTEST_SYSTEM_H
#define PLAYTEST_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\:" /* What may stand before a file's name. */
#else
#define PATH_SEPARATORS "/"
#endif

/* Runs a program's main function, with its output written as it is given. A program that has
 * nowhere to print, as after a double click on Windows, shows its errors in a box if it fails. */
int system_run(int (*program)(int argc, char **argv), int argc, char **argv);

bool stream_is_terminal(FILE *stream);
void stream_flush_each_line(FILE *stream);

typedef enum path_kind { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_DEVICE } path_kind;

typedef struct path_facts {
    path_kind kind; /* A pipe is a device. */
    uint64_t size;
    uint64_t volume, number; /* Together, they tell it from every other file. */
} path_facts;

/* Follows links. */
path_facts path_look_up(const char *path);
bool path_is_link(const char *path);
bool path_is_read_only(const char *path);

/* Whether it starts at a root, and not in the working folder. */
bool path_is_whole(const char *path);

/* These return a whole path with no links in it, for the caller to free, or NULL. */
char *path_resolve(const char *path);
char *path_of_program(const char *argv0);

/* Opens it to read bytes. Other programs may go on writing, renaming or removing it. */
FILE *file_open(const char *path);

/* Opens a new file to write bytes. If the path is taken, errno is EEXIST. */
FILE *file_create(const char *path);

/* A draft is a new file that will take the place of `path`, and has its permissions. Its name
 * must end in XXXXXX, which is changed to make it unique. */
FILE *draft_create(char *draft, const char *path);
bool draft_sync(FILE *draft);
bool draft_put_in_place(const char *draft, const char *path);

/* Converts an even number of bytes, and returns the new size or -1. `to` has room for 3 bytes a
 * unit. Half a surrogate pair is refused on POSIX, and becomes U+FFFD on Windows. */
ptrdiff_t utf8_from_utf16(const char *from, size_t size, bool big_endian, char *to);

#endif
