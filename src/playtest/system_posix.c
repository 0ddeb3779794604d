/* What the programs ask of the operating system, on POSIX. */
#include "playtest/system.h"

#ifndef _WIN32
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include "playtest/text.h"

int system_run(int (*program)(int argc, char **argv), int argc, char **argv) {
    return program(argc, argv);
}

bool stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

void stream_flush_each_line(FILE *stream) {
    (void)setvbuf(stream, NULL, _IOLBF, 0);
}

path_facts path_look_up(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) return (path_facts){.kind = PATH_MISSING};
    path_kind other = S_ISDIR(about.st_mode) ? PATH_FOLDER : PATH_DEVICE;
    return (path_facts){S_ISREG(about.st_mode) ? PATH_FILE : other, (uint64_t)about.st_size,
                        (uint64_t)about.st_dev, about.st_ino};
}

bool path_is_link(const char *path) {
    struct stat about;
    return lstat(path, &about) == 0 && S_ISLNK(about.st_mode);
}

/* access() lets root write to anything, so the file's mode is checked too. */
bool path_is_read_only(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && (!(about.st_mode & 0222) || access(path, W_OK) != 0);
}

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

char *path_resolve(const char *path) {
    return realpath(path, NULL);
}

static char *search_path(const char *program) {
    for (const char *folder = getenv("PATH"); folder && *folder; folder += strspn(folder, ":")) {
        size_t size = strcspn(folder, ":");
        char *path = print_new("%.*s/%s", (int)size, folder, program);
        char *found = path && access(path, X_OK) == 0 ? path_resolve(path) : NULL;
        free(path);
        if (found) return found;
        folder += size;
    }
    return NULL;
}

char *path_of_program(const char *argv0) {
    char *path = path_resolve("/proc/self/exe");
    if (path) return path;
    return strchr(argv0, '/') ? path_resolve(argv0) : search_path(argv0);
}

FILE *file_open(const char *path) {
    return fopen(path, "rb");
}

FILE *file_create(const char *path) {
    return fopen(path, "wbx");
}

bool file_sync(FILE *file) {
    return fsync(fileno(file)) == 0;
}

bool file_cut(FILE *file, size_t size) {
    return ftruncate(fileno(file), (off_t)size) == 0;
}

/* Whether the file has permissions beyond its mode, as setfacl gives. */
static bool has_access_list(const char *path) {
#ifdef __linux__
    return getxattr(path, "system.posix_acl_access", NULL, 0) > 0;
#else
    (void)path;
    return false;
#endif
}

/* Only root may give a file to another user. An error in setting the mode is ignored, since some
 * file systems have no modes. */
static bool copy_permissions(int descriptor, const char *draft, const char *path) {
    mode_t mask = umask(0);
    umask(mask);
    struct stat old, own;
    bool exists = stat(path, &old) == 0;
    if (exists) {
        if (old.st_nlink > 1 || has_access_list(path) || has_access_list(draft)) return false;
        bool same =
            fstat(descriptor, &own) == 0 && own.st_uid == old.st_uid && own.st_gid == old.st_gid;
        if (!same && fchown(descriptor, old.st_uid, old.st_gid) != 0) return false;
    }
    (void)fchmod(descriptor, exists ? old.st_mode & 07777 : 0666 & ~mask);
    return true;
}

FILE *draft_create(char *draft, const char *path) {
    int descriptor = mkstemp(draft);
    if (descriptor < 0) return NULL;
    bool is_alike = copy_permissions(descriptor, draft, path);
    FILE *file = is_alike ? fdopen(descriptor, "wb") : NULL;
    if (file) return file;
    (void)close(descriptor);
    (void)remove(draft);
    errno = is_alike ? ENOMEM : EPERM;
    return NULL;
}

bool draft_put_in_place(const char *draft, const char *path) {
    return rename(draft, path) == 0;
}

ptrdiff_t utf8_from_utf16(const char *from, size_t size, bool big_endian, char *to) {
    iconv_t decoder = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)decoder == -1) return -1;
    char *in = (char *)from, *out = to;
    size_t room = size / 2 * 3;
    bool converted = iconv(decoder, &in, &size, &out, &room) != (size_t)-1;
    (void)iconv_close(decoder);
    if (!converted) errno = EILSEQ;
    return converted ? out - to : -1;
}
#endif
