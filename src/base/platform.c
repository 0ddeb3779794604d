/* Files and the C locale, on POSIX, on Windows, and for a build that may use neither. */
#if !defined(_WIN32) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

#include "base/platform.h"

#if defined(AIMKIT_NO_FILES)
ptrdiff_t ak_read_file(void *unused, const char *path, char *buffer, size_t capacity) {
    (void)unused, (void)path, (void)buffer, (void)capacity;
    return -1;
}

bool ak_locale_open(ak_locale *locale) {
    *locale = (ak_locale){0};
    return true;
}

void ak_locale_close(ak_locale *locale) {
    (void)locale;
}

static void enter_locale(ak_locale *locale) {
    (void)locale;
}

static void leave_locale(ak_locale *locale) {
    (void)locale;
}

#elif defined(_WIN32)
#include <locale.h>
#include <string.h>
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

ptrdiff_t ak_read_file(void *unused, const char *path, char *buffer, size_t capacity) {
    (void)unused;
    wchar_t wide[2048];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 2048)) return -1;
    /* Shared in every way, so that an editor can save while we read. */
    HANDLE file =
        CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    NULL, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) return -1;
    DWORD high = 0, size = GetFileSize(file, &high);
    if (high > 0 || size > INT32_MAX) size = INT32_MAX;
    bool sound = GetFileType(file) == FILE_TYPE_DISK &&
                 (size > capacity || ReadFile(file, buffer, size, &size, NULL));
    CloseHandle(file);
    return sound ? (ptrdiff_t)size : -1;
}

bool ak_locale_open(ak_locale *locale) {
    memset(locale, 0, sizeof *locale);
    return true;
}

void ak_locale_close(ak_locale *locale) {
    (void)locale;
}

static void enter_locale(ak_locale *locale) {
    const char *name = setlocale(LC_ALL, NULL);
    locale->hosts_name[0] = '\0';
    if (!name || strcmp(name, "C") == 0 || strlen(name) >= sizeof locale->hosts_name) return;
    memcpy(locale->hosts_name, name, strlen(name) + 1);
    locale->hosts_mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
}

static void leave_locale(ak_locale *locale) {
    if (!locale->hosts_name[0]) return;
    setlocale(LC_ALL, locale->hosts_name);
    if (locale->hosts_mode > 0) _configthreadlocale(locale->hosts_mode);
}

#else
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

static ptrdiff_t read_open_file(int file, char *buffer, size_t capacity) {
    struct stat about;
    if (fstat(file, &about) != 0 || !S_ISREG(about.st_mode)) return -1;
    if ((uintmax_t)about.st_size > capacity) {
        return about.st_size < INT32_MAX ? (ptrdiff_t)about.st_size : INT32_MAX;
    }
    size_t size = 0;
    while (size < capacity) {
        ssize_t got = read(file, buffer + size, capacity - size);
        if (got == 0) break;
        if (got < 0 && errno != EINTR) return -1;
        if (got > 0) size += (size_t)got;
    }
    return (ptrdiff_t)size;
}

ptrdiff_t ak_read_file(void *unused, const char *path, char *buffer, size_t capacity) {
    (void)unused;
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); /* A pipe must not block the game. */
    if (file < 0) return -1;
    ptrdiff_t size = read_open_file(file, buffer, capacity);
    close(file);
    return size;
}

bool ak_locale_open(ak_locale *locale) {
    *locale = (ak_locale){.plain = newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    return locale->plain != NULL;
}

void ak_locale_close(ak_locale *locale) {
    if (locale->plain) freelocale(locale->plain);
}

static void enter_locale(ak_locale *locale) {
    locale->hosts = uselocale(locale->plain);
}

static void leave_locale(ak_locale *locale) {
    uselocale(locale->hosts);
}
#endif

void ak_locale_switch(ak_locale *locale) {
    (locale->entered ? leave_locale : enter_locale)(locale);
    locale->entered = !locale->entered;
}
