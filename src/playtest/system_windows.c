/* What the programs ask of the operating system, on Windows. The manifest in build-aux/windows
 * makes UTF-8 the code page of argv, and of every call that takes a char string. */
#include "playtest/system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#include "playtest/text.h"

enum { LONGEST_PATH = 4096 };

/* Has the C runtime expand *.csv, which Windows' shells leave to the program. */
int _dowildcard = -1;

static bool is_connected(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

static bool redirect(FILE *stream, const char *path, const char *mode) {
#ifndef _UCRT
    /* Wine will not reopen a stream that has no file descriptor. */
    stream->_file = stream == stdout ? 1 : 2;
#endif
    return freopen(path, mode, stream);
}

/* Windows gives no console to a program with a window, even when it is started from a console, so
 * this attaches to the parent's. Returns false if stderr still has nowhere to go. */
static bool join_console(void) {
    bool has_output = is_connected(STD_OUTPUT_HANDLE), has_errors = is_connected(STD_ERROR_HANDLE);
    if (has_output && has_errors) return true;
    bool joined = AttachConsole(ATTACH_PARENT_PROCESS);
    if (!has_output) redirect(stdout, joined ? "CONOUT$" : "NUL", "w");
    return has_errors || (joined && redirect(stderr, "CONOUT$", "w"));
}

static bool keep_errors_in_a_file(void) {
    char folder[MAX_PATH + 1], path[MAX_PATH + 1];
    return GetTempPathA(sizeof folder, folder) && GetTempFileNameA(folder, "aim", 0, path) &&
           redirect(stderr, path, "w+bD"); /* D deletes the file when the program ends. */
}

static void show_last_errors(void) {
    char text[2000] = "";
    if (fseek(stderr, -(long)sizeof text + 1, SEEK_END) != 0) rewind(stderr);
    if (fread(text, 1, sizeof text - 1, stderr) > 0)
        MessageBoxA(NULL, text, "aimkit failed", MB_OK | MB_ICONERROR);
}

int system_run(int (*program)(int argc, char **argv), int argc, char **argv) {
    bool errors_kept = !join_console() && keep_errors_in_a_file();
    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    int status = program(argc, argv);
    (void)fflush(NULL);
    SetConsoleOutputCP(code_page);
    if (status != 0 && errors_kept) show_last_errors();
    return status;
}

/* _isatty would say yes to NUL. */
bool stream_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

/* Windows has no line buffering, so the stream is left unbuffered. */
void stream_flush_each_line(FILE *stream) {
    (void)setvbuf(stream, NULL, _IONBF, 0);
}

static void set_errno(void) {
    switch (GetLastError()) {
    case ERROR_ACCESS_DENIED:
        errno = EACCES;
        break;
    case ERROR_SHARING_VIOLATION:
        errno = EBUSY;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = ENOENT;
    }
}

/* With FILE_FLAG_BACKUP_SEMANTICS, a folder opens too. */
static HANDLE open_shared(const char *path, DWORD access, DWORD flags) {
    HANDLE file = CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, flags, NULL);
    if (file == INVALID_HANDLE_VALUE) set_errno();
    return file;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

path_facts path_look_up(const char *path) {
    HANDLE file = open_shared(path, 0, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) return (path_facts){.kind = PATH_MISSING};
    BY_HANDLE_FILE_INFORMATION about;
    bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about);
    CloseHandle(file);
    if (!on_disk) return (path_facts){.kind = PATH_DEVICE};
    return (path_facts){about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE,
                        joined(about.nFileSizeHigh, about.nFileSizeLow), about.dwVolumeSerialNumber,
                        joined(about.nFileIndexHigh, about.nFileIndexLow)};
}

/* The tag is checked because a file in OneDrive is also a reparse point, and is not a link. */
bool path_is_link(const char *path) {
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(path, &found);
    if (search == INVALID_HANDLE_VALUE) return false;
    FindClose(search);
    return found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           found.dwReserved0 == IO_REPARSE_TAG_SYMLINK;
}

bool path_is_read_only(const char *path) {
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

/* Windows resolves a path to \\?\C:\a or \\?\UNC\server\a. It accepts neither "/" nor ".." in a
 * path with such a prefix, so the prefix is taken off. */
static char *plain_path(char *path) {
    for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
    if (strncmp(path, "//?/UNC/", 8) == 0) return print_new("//%s", path + 8);
    return print_new("%s", strncmp(path, "//?/", 4) == 0 ? path + 4 : path);
}

char *path_resolve(const char *path) {
    HANDLE file = open_shared(path, 0, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    char whole[LONGEST_PATH];
    DWORD size = GetFinalPathNameByHandleA(file, whole, sizeof whole, 0);
    CloseHandle(file);
    /* Some shared folders and RAM disks cannot give a final path. They have no links to resolve. */
    if (size == 0) size = GetFullPathNameA(path, sizeof whole, whole, NULL);
    if (size > 0 && size < sizeof whole) return plain_path(whole);
    errno = ENAMETOOLONG;
    return NULL;
}

char *path_of_program(const char *argv0) {
    (void)argv0;
    char path[LONGEST_PATH];
    return GetModuleFileNameA(NULL, path, sizeof path) ? path_resolve(path) : NULL;
}

static FILE *stream_of(int descriptor, const char *mode) {
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (!file && descriptor >= 0) _close(descriptor);
    return file;
}

FILE *file_open(const char *path) {
    HANDLE file = open_shared(path, GENERIC_READ, FILE_ATTRIBUTE_NORMAL);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    int descriptor = _open_osfhandle((intptr_t)file, _O_RDONLY | _O_BINARY);
    if (descriptor < 0) CloseHandle(file);
    return stream_of(descriptor, "rb");
}

FILE *file_create(const char *path) {
    int flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY;
    return stream_of(_open(path, flags, _S_IREAD | _S_IWRITE), "wb");
}

bool file_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

bool file_cut(FILE *file, size_t size) {
    return _chsize(_fileno(file), (long)size) == 0;
}

static bool has_hard_links(const char *path) {
    HANDLE file = open_shared(path, 0, 0);
    if (file == INVALID_HANDLE_VALUE) return false;
    BY_HANDLE_FILE_INFORMATION about;
    bool has = GetFileInformationByHandle(file, &about) && about.nNumberOfLinks > 1;
    CloseHandle(file);
    return has;
}

/* A file's owner, group and access list. It is all zeroes on a file system that has none. */
typedef struct file_security {
    DWORD words[1024];
} file_security;

static file_security security_of(const char *path) {
    file_security security = {{0}};
    DWORD size = 0;
    GetFileSecurityA(
        path, OWNER_SECURITY_INFORMATION | GROUP_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
        security.words, sizeof security.words, &size);
    return security;
}

/* The draft inherits its permissions from the folder, as the old file most likely did. */
FILE *draft_create(char *draft, const char *path) {
    FILE *file = _mktemp(draft) ? file_create(draft) : NULL;
    if (!file || path_look_up(path).kind == PATH_MISSING) return file;
    file_security old = security_of(path), own = security_of(draft);
    if (!has_hard_links(path) && memcmp(&old, &own, sizeof old) == 0) return file;
    (void)fclose(file);
    (void)remove(draft);
    errno = EPERM;
    return NULL;
}

/* Windows refuses the move while any program has the old file open. A virus scanner, or a game that
 * polls the file, holds it only for a moment, so the move is tried again. */
bool draft_put_in_place(const char *draft, const char *path) {
    enum { TRIES = 50, PAUSE_MS = 10 };
    for (int i = 0; i < TRIES; i++) {
        if (MoveFileExA(draft, path, MOVEFILE_REPLACE_EXISTING)) return true;
        set_errno();
        if (errno != EACCES && errno != EBUSY) break;
        Sleep(PAUSE_MS);
    }
    return false;
}

ptrdiff_t utf8_from_utf16(const char *from, size_t size, bool big_endian, char *to) {
    wchar_t *units = malloc(size);
    if (!units) return -1;
    memcpy(units, from, size);
    int count = (int)(size / 2);
    for (int i = 0; big_endian && i < count; i++) units[i] = _byteswap_ushort(units[i]);
    int written = WideCharToMultiByte(CP_UTF8, 0, units, count, to, 3 * count, NULL, NULL);
    free(units);
    return written > 0 ? written : -1;
}
#endif
