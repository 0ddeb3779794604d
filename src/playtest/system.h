/* What the programs ask of the operating system. system_posix.c and system_windows.c each define
 * every function here. Paths are UTF-8, and after a failure errno says why. */
#ifndef PLAYTEST_SYSTEM_H
#define PLAYTEST_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\:" /* Any of these may come just before a file's name. */
#else
#define PATH_SEPARATORS "/"
#endif

/* Runs a program's main function. On Windows it first sets the output to UTF-8 with unchanged line
 * ends; and a program with no console, as after a double click, shows its errors in a message box
 * if it fails. */
int system_run(int (*program)(int argc, char **argv), int argc, char **argv);

bool stream_is_terminal(FILE *stream);
void stream_flush_each_line(FILE *stream);

typedef enum path_kind { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_DEVICE } path_kind;

typedef struct path_facts {
    path_kind kind; /* A pipe counts as a device. */
    uint64_t size;
    uint64_t volume, number; /* No other file has the same pair of these numbers. */
} path_facts;

/* Describes what the path leads to, after following any links. */
path_facts path_look_up(const char *path);

bool path_is_link(const char *path);
bool path_is_read_only(const char *path);
bool path_is_absolute(const char *path);

/* These two return an absolute path with no links in it, for the caller to free, or NULL. */
char *path_resolve(const char *path);
char *path_of_program(const char *argv0);

/* Opens a file to read bytes, without stopping other programs from writing, renaming or removing
 * it. */
FILE *file_open(const char *path);

/* Opens a new file to write bytes. If the path is taken, errno is EEXIST. */
FILE *file_create(const char *path);

/* Waits until what has been flushed is on the disk. */
bool file_sync(FILE *file);
bool file_cut(FILE *file, size_t size);

/* A draft is a new file that will replace any file at `path`, and has that file's owner, group and
 * permissions. If it cannot have them, or if the old file has hard links that a rename would part
 * it from, there is no draft and errno is EPERM. The name in `draft` must end in XXXXXX, which
 * draft_create changes to make the name unique. */
FILE *draft_create(char *draft, const char *path);
bool draft_put_in_place(const char *draft, const char *path);

/* Converts an even number of bytes, and returns the size in UTF-8 or -1. `to` needs 3 bytes for
 * every 2 of `from`. Half a surrogate pair is refused on POSIX, and becomes U+FFFD on Windows. */
ptrdiff_t utf8_from_utf16(const char *from, size_t size, bool big_endian, char *to);

#endif
