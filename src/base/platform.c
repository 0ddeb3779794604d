/* Files and the C locale, in three versions: with no operating system, on Windows and on POSIX. */
#if !defined(_WIN32) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

#include "base/platform.h"

#include <stdio.h>
#include <string.h>

/* What is found at the path that a recording is to be written to. */
typedef enum path_use { PATH_FREE, PATH_EMPTY, PATH_HAS_DATA, PATH_DEVICE, PATH_OTHER } path_use;

#if defined(AIMKIT_NO_FILES)
/* ---- With no operating system ---- */

#define NO_OUTPUT "this build of aimkit writes no files: give the world a write_recording"

ptrdiff_t ak_read_file(void *unused, const char *path, char *buffer, size_t capacity) {
    (void)unused, (void)path, (void)buffer, (void)capacity;
    return -1;
}

void ak_working_folder(char *text, size_t capacity) {
    if (capacity > 0) text[0] = '\0';
}

const char *ak_output_open(ak_output_file *file, const char *path) {
    (void)file, (void)path;
    return NO_OUTPUT;
}

const char *ak_output_write(ak_output_file *file, const void *bytes, size_t size) {
    (void)file, (void)bytes, (void)size;
    return NO_OUTPUT;
}

void ak_output_close(ak_output_file *file) {
    (void)file;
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
/* ---- Windows ---- */

#include <locale.h>
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

ptrdiff_t ak_read_file(void *unused, const char *path, char *buffer, size_t capacity) {
    (void)unused;
    wchar_t wide[2048];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 2048)) return -1;
    /* The file is shared in every way, so that an editor can save it while it is being read. */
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

typedef struct wide_path {
    wchar_t text[AK_LONGEST_PATH + 32];
} wide_path;

static wide_path widen_path(const char *path) {
    wide_path wide = {{0}};
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, sizeof wide.text / sizeof *wide.text - 1);
    return wide;
}

void ak_working_folder(char *text, size_t capacity) {
    wide_path wide = {{0}};
    GetCurrentDirectoryW(AK_LONGEST_PATH, wide.text);
    if (!WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, text, (int)capacity, NULL, NULL))
        text[0] = '\0';
}

static const char *last_output_error(void) {
    DWORD error = GetLastError();
    if (error == ERROR_DISK_FULL || error == ERROR_HANDLE_DISK_FULL) return "the disk is full";
    if (error == ERROR_PATH_NOT_FOUND) return "its folder does not exist";
    if (error == ERROR_SHARING_VIOLATION) return "another program is using it";
    return error == ERROR_ACCESS_DENIED ? "permission is denied" : "the system refused";
}

static path_use use_of_path(const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA about;
    wide_path wide = widen_path(path);
    if (!GetFileAttributesExW(wide.text, GetFileExInfoStandard, &about)) return PATH_FREE;
    if (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) return PATH_OTHER;
    return about.nFileSizeLow || about.nFileSizeHigh ? PATH_HAS_DATA : PATH_EMPTY;
}

static bool rename_path(const char *from, const char *to) {
    wide_path wide_from = widen_path(from), wide_to = widen_path(to);
    return MoveFileW(wide_from.text, wide_to.text);
}

static bool open_path(ak_output_file *file, const char *path) {
    wide_path wide = widen_path(path);
    HANDLE handle = CreateFileW(wide.text, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                                OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    file->handle = (intptr_t)handle;
    return handle != INVALID_HANDLE_VALUE;
}

const char *ak_output_write(ak_output_file *file, const void *bytes, size_t size) {
    DWORD written = 0;
    if (!WriteFile((HANDLE)file->handle, bytes, (DWORD)size, &written, NULL))
        return last_output_error();
    return written == size ? NULL : "the disk is full";
}

static void close_path(ak_output_file *file) {
    CloseHandle((HANDLE)file->handle);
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
/* ---- POSIX ---- */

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
    /* O_NONBLOCK keeps a pipe at this path from blocking the game. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return -1;
    ptrdiff_t size = read_open_file(file, buffer, capacity);
    close(file);
    return size;
}

void ak_working_folder(char *text, size_t capacity) {
    if (!getcwd(text, capacity)) text[0] = '\0';
}

/* strerror is not used, since it is not safe across threads and its language follows the locale. */
static const char *last_output_error(void) {
    if (errno == ENOSPC || errno == EDQUOT) return "the disk is full";
    if (errno == EFBIG) return "the file is as large as it may be";
    if (errno == ENOENT || errno == ENOTDIR) return "its folder does not exist";
    return errno == EACCES || errno == EPERM || errno == EROFS ? "permission is denied"
                                                               : "the system refused";
}

static path_use use_of_path(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) return PATH_FREE;
    if (!S_ISREG(about.st_mode)) return S_ISCHR(about.st_mode) ? PATH_DEVICE : PATH_OTHER;
    return about.st_size > 0 ? PATH_HAS_DATA : PATH_EMPTY;
}

static bool rename_path(const char *from, const char *to) {
    return rename(from, to) == 0;
}

static bool open_path(ak_output_file *file, const char *path) {
    file->handle = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_CLOEXEC, 0666);
    return file->handle >= 0;
}

const char *ak_output_write(ak_output_file *file, const void *bytes, size_t size) {
    for (size_t at = 0; at < size;) {
        ssize_t written = write((int)file->handle, (const char *)bytes + at, size - at);
        if (written <= 0 && errno != EINTR) return last_output_error();
        if (written > 0) at += (size_t)written;
    }
    return NULL;
}

static void close_path(ak_output_file *file) {
    close((int)file->handle);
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

/* ---- Common to the platforms ---- */

#ifndef AIMKIT_NO_FILES
/* Renames name.ext to name.N.ext, with the lowest N that is free. Returns NULL or an error. */
static const char *keep_earlier_file(const char *path) {
    enum { MOST_KEPT = 100000 };
    const char *dot = strrchr(path, '.');
    if (!dot || dot == path || strpbrk(dot - 1, "/\\")) dot = path + strlen(path);
    for (int n = 1; n <= MOST_KEPT; n++) {
        char kept[AK_LONGEST_PATH + 16];
        snprintf(kept, sizeof kept, "%.*s.%d%s", (int)(dot - path), path, n, dot);
        if (use_of_path(kept) == PATH_FREE)
            return rename_path(path, kept) ? NULL : last_output_error();
    }
    return "100,000 earlier ones are kept beside it";
}

const char *ak_output_open(ak_output_file *file, const char *path) {
    if (strlen(path) > AK_LONGEST_PATH) return "the path is too long";
    path_use use = use_of_path(path);
    if (use == PATH_OTHER) return "it is a folder or a pipe";
    const char *error = use == PATH_HAS_DATA ? keep_earlier_file(path) : NULL;
    if (error) return error;
    file->is_open = open_path(file, path);
    return file->is_open ? NULL : last_output_error();
}

void ak_output_close(ak_output_file *file) {
    if (file->is_open) close_path(file);
    file->is_open = false;
}
#endif

void ak_locale_switch(ak_locale *locale) {
    (locale->entered ? leave_locale : enter_locale)(locale);
    locale->entered = !locale->entered;
}
