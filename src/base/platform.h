/* The two things that the library asks of the operating system: files, and the C locale. */
#ifndef AK_PLATFORM_H
#define AK_PLATFORM_H

#include "aimkit.h"

#ifdef AIMKIT_NO_FILES
#define AK_HAS_FILES false
#else
#define AK_HAS_FILES true
#endif

/* As aim_world_def.read_file. It does not allocate, and only reads regular files. */
ptrdiff_t ak_read_file(void *unused, const char *path, char *buffer, size_t capacity);

/* Lua prints, reads and compares by the locale, so scripts run with this thread's set to "C". */
typedef struct ak_locale {
    void *plain, *hosts;
    bool entered;
#ifdef _WIN32
    int hosts_mode;
    char hosts_name[512];
#endif
} ak_locale;

bool ak_locale_open(ak_locale *locale);
void ak_locale_close(ak_locale *locale);

void ak_locale_switch(ak_locale *locale);

/* Enters or leaves the C locale. Returns the state before, to be set again afterwards. */
static inline bool ak_locale_set(ak_locale *locale, bool entered) {
    bool before = locale->entered;
    if (before != entered) ak_locale_switch(locale);
    return before;
}

#endif
