/* A file that the library writes as it goes, on POSIX and on Windows. */
#if !defined(_WIN32) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

#include "base/output_file.h"

#ifdef AIMKIT_NO_FILES
#define NO_OUTPUT "this build of aimkit writes no files: give the world a write_recording"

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

void ak_working_folder(char *text, size_t capacity) {
    if (capacity > 0) text[0] = '\0';
}

#else
#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef enum path_use { PATH_FREE, PATH_EMPTY, PATH_HAS_DATA, PATH_DEVICE, PATH_OTHER } path_use;

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

typedef struct wide_path {
    wchar_t text[AK_LONGEST_PATH + 32];
} wide_path;

static wide_path widen_path(const char *path) {
    wide_path wide = {{0}};
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, sizeof wide.text / sizeof *wide.text - 1);
    return wide;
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

void ak_working_folder(char *text, size_t capacity) {
    wide_path wide = {{0}};
    GetCurrentDirectoryW(AK_LONGEST_PATH, wide.text);
    if (!WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, text, (int)capacity, NULL, NULL))
        text[0] = '\0';
}

#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* strerror is not safe across threads, and speaks the host's language. */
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

void ak_working_folder(char *text, size_t capacity) {
    if (!getcwd(text, capacity)) text[0] = '\0';
}
#endif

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
