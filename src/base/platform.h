/* What the library asks of the operating system: reading scripts, writing recordings, and the C
 * locale. A build with AIMKIT_NO_FILES asks for none of them. */
#ifndef AK_PLATFORM_H
#define AK_PLATFORM_H

#include "aimkit.h"

#ifdef AIMKIT_NO_FILES
#define AK_HAS_FILES false
#else
#define AK_HAS_FILES true
#endif

/* ---- Reading ---- */

/* The default for aim_world_def.read_file. It does not allocate, and reads only regular files. */
ptrdiff_t ak_read_file(void *unused, const char *path, char *buffer, size_t capacity);

/* ---- Paths, in UTF-8 ---- */

enum { AK_LONGEST_PATH = 2000 };

typedef struct ak_path {
    char text[AK_LONGEST_PATH + 64];
} ak_path;

/* Gives the absolute path, with slashes between its names, and with no links in the part that
 * exists. Returns false if that is too long. With no files, the path stays as it is. */
bool ak_whole_path(ak_path *whole, const char *path);

/* The same for the folder that is the first `length` bytes of `path`, or for the working folder if
 * `length` is 0. It ends in a slash, or is "" if it cannot be had. */
void ak_whole_folder(ak_path *whole, const char *path, size_t length);

/* Whether this is the name of the user, or of the user's home folder. */
bool ak_is_users_name(const char *name, size_t size);

/* ---- Writing ---- */

typedef struct ak_output_file {
    intptr_t handle;
    bool is_open;
} ak_output_file;

/* Opening and writing return NULL on success, or else static text that says what went wrong.
 *
 * Opening gives a file that is empty and that no other game is writing. A file at the path that
 * begins with `magic` is first renamed, from fight.aimrec to fight.1.aimrec or the next name that
 * is free. Any other file with data is refused. No file is ever replaced. */
const char *ak_output_open(ak_output_file *file, const char *path, const char *magic);
const char *ak_output_write(ak_output_file *file, const void *bytes, size_t size);
void ak_output_close(ak_output_file *file);

/* Gives the file's size, which is 0 if it has been deleted. Returns false if the file is not open,
 * or is a device. */
bool ak_output_size(const ak_output_file *file, uint64_t *size);

/* ---- The C locale ---- */

/* Lua prints numbers, reads numbers and compares strings by the locale. So that every machine gets
 * the same results, the calling thread's locale is set to "C" while a script runs. */
typedef struct ak_locale {
    void *plain, *hosts; /* On POSIX, the "C" locale and the locale that the host had set. */
    bool entered;
#ifdef _WIN32
    int hosts_mode;
    char hosts_name[512];
#endif
} ak_locale;

bool ak_locale_open(ak_locale *locale);
void ak_locale_close(ak_locale *locale);

/* Enters the C locale, or goes back to the host's if the C locale was entered. */
void ak_locale_switch(ak_locale *locale);

/* Enters or leaves the C locale. Returns the earlier state, for the caller to set again later. */
static inline bool ak_locale_set(ak_locale *locale, bool entered) {
    bool before = locale->entered;
    if (before != entered) ak_locale_switch(locale);
    return before;
}

#endif
