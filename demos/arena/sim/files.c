/* Paths, folders and whole files, on POSIX. */
#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

void vprint_to(char *buffer, size_t size, const char *format, va_list arguments) {
    /* NOLINTNEXTLINE(clang-analyzer-valist.*): version 14 forgets va_start after its first file */
    vsnprintf(buffer, size, format, arguments);
}

bool fail(Message *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_to(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    return false;
}

void print_to(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_to(buffer, size, format, arguments);
    va_end(arguments);
}

Path path_of(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Path path_stem(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return path_of("%.*s", dot && dot > name ? (int)(dot - name) : PATH_SIZE, name);
}

Path path_folder(const char *path) {
    int length = (int)(path_name(path) - path);
    return length == 0 ? path_of(".") : path_of("%.*s", length > 1 ? length - 1 : 1, path);
}

bool path_ends(const char *path, const char *ending) {
    size_t whole = strlen(path), part = strlen(ending);
    return whole >= part && strcasecmp(path + whole - part, ending) == 0;
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_same(const char *a, const char *b) {
    if (strcmp(a, b) == 0) return true;
    struct stat first, second;
    return strcmp(path_name(a), path_name(b)) == 0 && stat(a, &first) == 0 &&
           stat(b, &second) == 0 && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

int list_find(const PathList *list, const char *path) {
    for (int i = 0; i < list->count; i++)
        if (path_same(list->at[i].text, path)) return i;
    return -1;
}

void list_add(PathList *list, const char *path) {
    if (list->count < MAX_LISTED && list_find(list, path) < 0)
        list->at[list->count++] = path_of("%s", path);
}

/* Editors keep their locks and drafts under names that start with a dot. */
static int is_script(const struct dirent *entry) {
    return entry->d_name[0] != '.' && path_ends(entry->d_name, ".lua");
}

void list_add_scripts(PathList *list, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_script, alphasort);
    for (int i = 0; i < count; i++) {
        list_add(list, path_of("%s/%s", folder, entries[i]->d_name).text);
        free(entries[i]);
    }
    free(entries);
}

Bytes file_read(const char *path) {
    Bytes bytes = {0};
    struct stat about;
    if (stat(path, &about) != 0) return bytes;
    if (!S_ISREG(about.st_mode) || about.st_size > FILE_LIMIT) {
        errno = S_ISDIR(about.st_mode) ? EISDIR : S_ISREG(about.st_mode) ? EFBIG : EINVAL;
        return bytes;
    }
    FILE *file = fopen(path, "rb");
    if (!file) return bytes;
    bytes.data = calloc((size_t)about.st_size + 1, 1);
    if (bytes.data) bytes.size = fread(bytes.data, 1, (size_t)about.st_size, file);
    fclose(file);
    return bytes;
}

bool bytes_equal(Bytes a, Bytes b) {
    if (!a.data || !b.data) return a.data == b.data;
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

void bytes_free(Bytes *bytes) {
    free(bytes->data);
    *bytes = (Bytes){0};
}

size_t bytes_bom(Bytes bytes) {
    return bytes.size >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* Fills the open file and closes it. */
static bool fill(int descriptor, Bytes content, const struct stat *like) {
    /* Only root may give a file away, so a refusal is no failure. */
    bool ok = fchown(descriptor, like->st_uid, like->st_gid) == 0 || errno == EPERM;
    ok = ok && fchmod(descriptor, like->st_mode & 07777) == 0;
    for (size_t done = 0; ok && done < content.size;) {
        ssize_t wrote = write(descriptor, content.data + done, content.size - done);
        ok = wrote > 0;
        done += (size_t)wrote;
    }
    ok = ok && fsync(descriptor) == 0;
    return close(descriptor) == 0 && ok;
}

static bool still_holds(const char *path, Bytes expected) {
    Bytes now = file_read(path);
    bool same = bytes_equal(now, expected);
    bytes_free(&now);
    return same;
}

static bool cannot_write(const char *path, Message *why) {
    return fail(why, "cannot write %s: %s", path, strerror(errno));
}

static bool replace_real(const char *path, Bytes expected, Bytes content, Message *why) {
    struct stat about;
    if (stat(path, &about) != 0) return cannot_write(path, why);
    /* A rename would get past a read-only file, which is how Perforce says "not checked out". */
    if (!(about.st_mode & 0222) || access(path, W_OK) != 0)
        return fail(why, "%s is read-only", path);

    Path draft = path_of("%s/.arena-XXXXXX", path_folder(path).text);
    int descriptor = mkstemp(draft.text);
    if (descriptor < 0) return cannot_write(path, why);

    /* The comparison comes after the slow steps, to leave an editor the least time to slip in. */
    bool ok = fill(descriptor, content, &about) || cannot_write(path, why);
    if (ok && !still_holds(path, expected))
        ok = fail(why, "%s has a newer save than the version that is running", path_name(path));
    if (ok && rename(draft.text, path) != 0) ok = cannot_write(path, why);
    if (!ok) unlink(draft.text);
    return ok;
}

bool file_replace(const char *path, Bytes expected, Bytes content, Message *why) {
    char *real = realpath(path, NULL);
    if (!real) return cannot_write(path, why);
    bool ok = replace_real(real, expected, content, why);
    free(real);
    return ok;
}
