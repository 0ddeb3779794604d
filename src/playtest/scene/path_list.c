/* Builds, splits and lists paths. */
#include "playtest/scene/path_list.h"

#include <string.h>

Path path_of(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

Path path_stem(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return path_of("%.*s", dot && dot > name ? (int)(dot - name) : PATH_SIZE, name);
}

Path path_folder(const char *path) {
    int length = (int)(path_name(path) - path);
    return length == 0 ? path_of(".") : path_of("%.*s", length > 1 ? length - 1 : 1, path);
}

Path path_beside(const char *file, const char *name) {
    return path_is_whole(name) ? path_of("%s", name)
                               : path_of("%s/%s", path_folder(file).text, name);
}

bool path_same(const char *a, const char *b) {
    return strcmp(a, b) == 0 || (strcmp(path_name(a), path_name(b)) == 0 && path_same_file(a, b));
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

typedef struct Listing {
    PathList *list;
    const char *folder;
} Listing;

static void add_name(void *user, const char *name) {
    const Listing *listing = user;
    list_add(listing->list, path_of("%s/%s", listing->folder, name).text);
}

void list_add_scripts(PathList *list, const char *folder) {
    folder_each(folder, ".lua", add_name, &(Listing){list, folder});
}
