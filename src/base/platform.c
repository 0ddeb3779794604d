/* Files and the C locale, in three versions: with no operating system, on Windows and on POSIX. */
#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700
#endif
#if defined(__APPLE__) && !defined(_DARWIN_C_SOURCE)
#define _DARWIN_C_SOURCE /* For flock. */
#endif

#include "base/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What is found at the path that a recording is to be written to. */
typedef enum path_use { PATH_FREE, PATH_EMPTY, PATH_HAS_DATA, PATH_DEVICE, PATH_OTHER } path_use;

/* How a step on a file ended, when another game may be taking the same step. */
typedef enum file_step { STEP_DONE, STEP_TAKEN, STEP_GONE, STEP_FAILED } file_step;

#if defined(AIMKIT_NO_FILES)
/* ---- With no operating system ---- */

#define FOLDER_ENDS "/\\"
#define NO_OUTPUT "this build of aimkit writes no files: give the world a write_recording"

ptrdiff_t ak_read_file(void *unused, const char *path, char *buffer, size_t capacity) {
    (void)unused, (void)path, (void)buffer, (void)capacity;
    return -1;
}

static bool real_path(ak_path *whole, const char *path) {
    (void)whole, (void)path;
    return false;
}

bool ak_is_users_name(const char *name, size_t size) {
    (void)name, (void)size;
    return false;
}

const char *ak_output_open(ak_output_file *file, const char *path, const char *magic) {
    (void)file, (void)path, (void)magic;
    return NO_OUTPUT;
}

const char *ak_output_write(ak_output_file *file, const void *bytes, size_t size) {
    (void)file, (void)bytes, (void)size;
    return NO_OUTPUT;
}

void ak_output_close(ak_output_file *file) {
    (void)file;
}

bool ak_output_size(const ak_output_file *file, uint64_t *size) {
    (void)file;
    *size = 0;
    return false;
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
#include <wchar.h>
#include <windows.h>

#define FOLDER_ENDS "/\\"

/* The file is shared in every way, so that an editor can save it while it is being read. With
 * FILE_FLAG_BACKUP_SEMANTICS, a folder opens too. */
static HANDLE open_shared(const wchar_t *path, DWORD access) {
    return CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS,
                       NULL);
}

ptrdiff_t ak_read_file(void *unused, const char *path, char *buffer, size_t capacity) {
    (void)unused;
    wchar_t wide[2048];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 2048)) return -1;
    HANDLE file = open_shared(wide, GENERIC_READ);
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

/* Windows resolves a path to \\?\C:\a or \\?\UNC\server\a, and the prefix is taken off. Some shared
 * folders and RAM disks cannot give a final path. They have no links to resolve. */
static bool real_path(ak_path *whole, const char *path) {
    wide_path wide = widen_path(path), real = {{0}};
    HANDLE file = open_shared(wide.text, 0);
    if (file == INVALID_HANDLE_VALUE) return false;
    DWORD size = GetFileType(file) == FILE_TYPE_DISK
                     ? GetFinalPathNameByHandleW(file, real.text, AK_LONGEST_PATH, 0)
                     : 0;
    CloseHandle(file);
    if (size == 0) size = GetFullPathNameW(wide.text, AK_LONGEST_PATH, real.text, NULL);
    wchar_t *start = real.text;
    if (wcsncmp(start, L"\\\\?\\UNC\\", 8) == 0) {
        start += 6;
        *start = L'\\';
    } else if (wcsncmp(start, L"\\\\?\\", 4) == 0) {
        start += 4;
    }
    return size > 0 && size < AK_LONGEST_PATH &&
           WideCharToMultiByte(CP_UTF8, 0, start, -1, whole->text, AK_LONGEST_PATH, NULL, NULL);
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

static ptrdiff_t read_start(const char *path, char *buffer, size_t capacity) {
    wide_path wide = widen_path(path);
    HANDLE file = open_shared(wide.text, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : -1;
    DWORD size = 0;
    bool sound = ReadFile(file, buffer, (DWORD)capacity, &size, NULL);
    CloseHandle(file);
    return sound ? (ptrdiff_t)size : -1;
}

static file_step rename_to_free_name(const char *from, const char *to) {
    wide_path wide_from = widen_path(from), wide_to = widen_path(to);
    if (MoveFileW(wide_from.text, wide_to.text)) return STEP_DONE;
    DWORD error = GetLastError();
    if (error == ERROR_ALREADY_EXISTS || error == ERROR_FILE_EXISTS) return STEP_TAKEN;
    return error == ERROR_FILE_NOT_FOUND ? STEP_GONE : STEP_FAILED;
}

/* Writing is not shared, so only one game at a time can have the file. */
static file_step open_alone(ak_output_file *file, const char *path) {
    wide_path wide = widen_path(path);
    HANDLE handle = CreateFileW(wide.text, GENERIC_WRITE | FILE_READ_ATTRIBUTES,
                                FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_ALWAYS,
                                FILE_ATTRIBUTE_NORMAL, NULL);
    file->handle = (intptr_t)handle;
    if (handle != INVALID_HANDLE_VALUE) return STEP_DONE;
    return GetLastError() == ERROR_SHARING_VIOLATION ? STEP_TAKEN : STEP_FAILED;
}

bool ak_output_size(const ak_output_file *file, uint64_t *size) {
    FILE_STANDARD_INFO about;
    if (!file->is_open || GetFileType((HANDLE)file->handle) != FILE_TYPE_DISK ||
        !GetFileInformationByHandleEx((HANDLE)file->handle, FileStandardInfo, &about, sizeof about))
        return false;
    bool is_gone = about.DeletePending || about.NumberOfLinks == 0;
    *size = is_gone ? 0 : (uint64_t)about.EndOfFile.QuadPart;
    return true;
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
#include <limits.h>
#include <locale.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#define FOLDER_ENDS "/"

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

static bool real_path(ak_path *whole, const char *path) {
    char real[PATH_MAX];
    if (!realpath(path, real) || strlen(real) > AK_LONGEST_PATH) return false;
    memcpy(whole->text, real, strlen(real) + 1);
    return true;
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

static ptrdiff_t read_start(const char *path, char *buffer, size_t capacity) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return errno == ENOENT ? 0 : -1;
    ptrdiff_t size = read(file, buffer, capacity);
    close(file);
    return size;
}

/* rename replaces whatever has the new name, so that name is first taken with an empty file. */
static file_step rename_to_free_name(const char *from, const char *to) {
    int holder = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (holder < 0) return errno == EEXIST ? STEP_TAKEN : STEP_FAILED;
    close(holder);
    if (rename(from, to) == 0) return STEP_DONE;
    int cause = errno;
    unlink(to);
    errno = cause;
    return cause == ENOENT ? STEP_GONE : STEP_FAILED;
}

/* The lock lasts until the file is closed. A file system that has no locks is used without. */
static file_step open_alone(ak_output_file *file, const char *path) {
    int handle = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_CLOEXEC, 0666);
    file->handle = handle;
    struct stat about;
    if (handle < 0) return STEP_FAILED;
    if (fstat(handle, &about) != 0 || !S_ISREG(about.st_mode)) return STEP_DONE;
    if (flock(handle, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return STEP_DONE;
    close(handle);
    return STEP_TAKEN;
}

bool ak_output_size(const ak_output_file *file, uint64_t *size) {
    struct stat about;
    if (!file->is_open || fstat((int)file->handle, &about) != 0 || !S_ISREG(about.st_mode))
        return false;
    *size = about.st_nlink == 0 ? 0 : (uint64_t)about.st_size;
    return true;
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

bool ak_whole_path(ak_path *whole, const char *path) {
    size_t length = strlen(path), known = length;
    if (length > AK_LONGEST_PATH) return false;
    ak_path start;
    memcpy(start.text, path, length + 1);
    whole->text[0] = '\0';
    while (!real_path(whole, known > 0 ? start.text : ".")) {
        whole->text[0] = '\0';
        if (known == 0) break;
        do start.text[--known] = '\0';
        while (known > 0 && !strchr(FOLDER_ENDS, path[known - 1]));
    }
    size_t used = strlen(whole->text);
    if (used > 0 && known < length && !strchr(FOLDER_ENDS, whole->text[used - 1]))
        whole->text[used++] = '/';
    if (used + length - known > AK_LONGEST_PATH) return false;
    memcpy(whole->text + used, path + known, length - known + 1);
    for (char *c = whole->text; (c = strpbrk(c, FOLDER_ENDS)); c++) *c = '/';
    return true;
}

void ak_whole_folder(ak_path *whole, const char *path, size_t length) {
    ak_path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s", (int)length, path);
    size_t used = ak_whole_path(whole, folder.text) ? strlen(whole->text) : 0;
    if (used > 0 && whole->text[used - 1] != '/') whole->text[used++] = '/';
    whole->text[used] = '\0';
}

#ifndef AIMKIT_NO_FILES
bool ak_is_users_name(const char *name, size_t size) {
    static const char *const variables[] = {"USER", "USERNAME", "HOME"};
    for (size_t i = 0; size > 0 && i < sizeof variables / sizeof *variables; i++) {
        const char *value = getenv(variables[i]), *slash = value ? strrchr(value, '/') : NULL;
        if (slash) value = slash + 1;
        if (value && strlen(value) == size && memcmp(value, name, size) == 0) return true;
    }
    return false;
}

/* Renames name.ext to name.N.ext, with the lowest N that is free, unless another game does so
 * first. Returns NULL or an error. */
static const char *keep_earlier_file(const char *path) {
    enum { MOST_KEPT = 100000 };
    const char *dot = strrchr(path, '.');
    if (!dot || dot == path || strpbrk(dot - 1, "/\\")) dot = path + strlen(path);
    for (int n = 1; n <= MOST_KEPT; n++) {
        ak_path kept;
        snprintf(kept.text, sizeof kept.text, "%.*s.%d%s", (int)(dot - path), path, n, dot);
        if (use_of_path(kept.text) != PATH_FREE) continue;
        file_step step = rename_to_free_name(path, kept.text);
        if (step != STEP_TAKEN) return step == STEP_FAILED ? last_output_error() : NULL;
    }
    return "100,000 earlier ones are kept beside it";
}

/* A file that was cut short within its magic counts too. */
static const char *check_start(const char *path, const char *magic) {
    char start[16];
    ptrdiff_t size =
        read_start(path, start, strlen(magic) < sizeof start ? strlen(magic) : sizeof start);
    if (size < 0) return last_output_error();
    return memcmp(start, magic, (size_t)size) == 0 ? NULL
                                                   : "it holds something that is not a recording";
}

/* Another game may act between any two of these steps. So the file counts as this game's only if it
 * is still empty once this game alone has it open, and otherwise the steps are taken again. */
const char *ak_output_open(ak_output_file *file, const char *path, const char *magic) {
    enum { MOST_TRIES = 100 };
    for (int i = 0; i < MOST_TRIES; i++) {
        path_use use = use_of_path(path);
        if (use == PATH_OTHER) return "it is a folder or a pipe";
        file_step step = use == PATH_HAS_DATA ? STEP_TAKEN : open_alone(file, path);
        if (step == STEP_FAILED) return last_output_error();
        uint64_t size = 0;
        file->is_open = step == STEP_DONE;
        if (file->is_open && (!ak_output_size(file, &size) || size == 0)) return NULL;
        ak_output_close(file);
        const char *error = check_start(path, magic);
        if (!error) error = keep_earlier_file(path);
        if (error) return error;
    }
    return "other games keep taking the path";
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
