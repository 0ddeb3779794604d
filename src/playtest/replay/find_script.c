/* Finds on this machine a script that a recording names. record/record.h says how its paths are
 * spelt. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/replay/replay.h"

static bool is_mask(const char *name) {
    return name[0] == '*' && strcspn(name, "/") == AK_MASK_SIZE && name[AK_MASK_SIZE];
}

/* The absolute path of the file that `path` leads to, or NULL. The first mask at or after `from` is
 * replaced by each name in its folder that fits, until one leads to a file. */
/* NOLINTNEXTLINE(misc-no-recursion): each call takes away a mask, and a path has few. */
static char *unmask(const char *path, size_t from) {
    const char *mask = strchr(path + from, '*');
    if (!mask || !is_mask(mask)) return path_kind_of(path) == PATH_FILE ? path_resolve(path) : NULL;
    int before = (int)(mask - path);
    char *found = NULL;
    DIR *entries = opendir(formatted("%.*s.", before, path).text);
    for (const struct dirent *entry; entries && !found && (entry = readdir(entries));) {
        char own[AK_MASK_SIZE + 1];
        size_t size = strlen(entry->d_name);
        ak_mask_name(own, entry->d_name, size);
        if (strncmp(own, mask, AK_MASK_SIZE) != 0) continue;
        char *next = print_new("%.*s%s%s", before, path, entry->d_name, mask + AK_MASK_SIZE);
        if (next && (size_t)before + size < SHORT_TEXT_SIZE)
            found = unmask(next, (size_t)before + size);
        free(next);
    }
    if (entries) (void)closedir(entries);
    return found;
}

/* As unmask, for home/folder/path. Either of the first two may be "". A backslash in the last two
 * is read as a slash, since they come from the recording. */
static char *file_at(const char *home, const char *folder, const char *path) {
    char *joined =
        print_new("%s%s%s%s%s", home, *home ? "/" : "", folder, *folder ? "/" : "", path);
    if (!joined) return NULL;
    for (char *c = joined + strlen(home); (c = strchr(c, '\\'));) *c = '/';
    char *found = unmask(joined, strlen(home));
    free(joined);
    return found;
}

bool recorded_path_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

/* Where the path led when the game ran. `home` is the recording's folder. */
static char *file_as_recorded(const char *home, const char *working, const char *path) {
    if (recorded_path_is_absolute(path)) return file_at("", "", path);
    if (working[0] != '.') return *working ? file_at("", working, path) : NULL;
    bool is_from_home = strncmp(path, "./", 2) == 0 || strncmp(path, "../", 3) == 0;
    return file_at(home, is_from_home ? "" : working, path);
}

/* What follows the path's first name, if that name says only where the game was; or else NULL. */
static const char *without_place(const char *path) {
    size_t size = strcspn(path, "/");
    bool is_place = strspn(path, ".") == size || is_mask(path) || path[size - 1] == ':';
    return is_place && path[size] ? path + size + 1 : NULL;
}

/* If the recording or the game has moved since, the game's folder may be the recording's or ours.
 * A recording that went to write_recording does not know its own folder, so it may also be in a
 * folder of the game's, such as logs. */
char *recording_find_script(const recorded_game *recording, const char *path) {
    char *own = path_resolve(recording->file.path);
    file_path home = path_folder(own ? own : recording->file.path);
    free(own);
    bool may_be_inside = recording->folder[0] != '.' && strchr(recording->folder, '*');
    char *found = file_as_recorded(home.text, recording->folder, path);
    if (recorded_path_is_absolute(path) && !strchr(path, '*')) return found;
    for (; !found && path; path = without_place(path)) {
        found = file_at(home.text, "", path);
        if (!found && may_be_inside) found = file_at(home.text, "..", path);
        if (!found) found = file_at(".", "", path);
    }
    return found;
}
