/* Paths and folders, on POSIX. */
#include "playtest/paths.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "playtest/message.h"

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_ends(const char *path, const char *ending) {
    size_t whole = strlen(path), part = strlen(ending);
    return whole >= part && strcasecmp(path + whole - part, ending) == 0;
}

path_kind path_kind_of(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) return PATH_MISSING;
    if (S_ISREG(about.st_mode)) return PATH_FILE;
    return S_ISDIR(about.st_mode) ? PATH_FOLDER : PATH_DEVICE;
}

bool path_exists(const char *path) {
    return path_kind_of(path) != PATH_MISSING;
}

bool path_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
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

void folder_each(const char *folder, const char *ending, name_visitor *visit, void *user) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (name[0] != '.' && path_ends(name, ending)) visit(user, name);
        free(entries[i]);
    }
    free(entries);
}
