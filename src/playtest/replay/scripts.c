/* The text that a replay's scripts have. */
#include "playtest/replay/scripts.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/paths.h"

static char *file_at(const char *folder, size_t folder_size, const char *path) {
    char *joined =
        print_new("%.*s%s%s", (int)folder_size, folder, folder_size > 0 ? "/" : "", path);
    for (char *c = joined; c && *c; c++) {
        if (*c == '\\') *c = '/';
    }
    char *whole = joined && path_kind_of(joined) == PATH_FILE ? path_resolve(joined) : NULL;
    free(joined);
    return whole;
}

bool scripts_path_is_whole(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

char *scripts_find(const Fight *fight, const char *path) {
    const char *own = fight->recording.path;
    bool is_whole = scripts_path_is_whole(path);
    char *found = is_whole ? NULL : file_at(fight->folder, strlen(fight->folder), path);
    if (!found && !is_whole) found = file_at(own, (size_t)(path_name(own) - own), path);
    return found ? found : file_at("", 0, path);
}

static void read_from_disk(const Scripts *s, script_file *file) {
    file->found = scripts_find(s->fight, file->path);
    if (file->found) file->now = file_read(file->found);
    if (file->now.data) return;
    free(file->found);
    file->found = NULL;
}

script_file *scripts_get(Scripts *s, const char *path) {
    uint64_t key = table_key_of_text(path);
    uint32_t index = table_get(&s->paths, key);
    if (index != NOWHERE) return &s->files.items[index];
    script_file file = {.path = print_new("%s", path)};
    if (!file.path || !LIST_ADD(s->files, file)) {
        free(file.path);
        return NULL;
    }
    script_file *added = &s->files.items[s->files.count - 1];
    if (s->from_disk) read_from_disk(s, added);
    return table_put(&s->paths, key, s->files.count - 1) ? added : NULL;
}

bool scripts_follow(Scripts *s, const ak_record *r) {
    script_file *file = scripts_get(s, r->name);
    if (!file) return false;
    file->recorded = r->flag == AK_FILE_READ ? r->data : NULL;
    file->recorded_size = r->size;
    file->too_large = r->flag == AK_FILE_TOO_LARGE;
    file->was_recorded = true;
    return true;
}

ptrdiff_t scripts_read(Scripts *s, const char *path, char *buffer, size_t capacity) {
    script_file *file = scripts_get(s, path);
    if (!file) return -1;
    /* Another script than the game's, and what that requires, can only come from the disk. */
    if (!file->was_recorded && !file->found) read_from_disk(s, file);
    if (!file->found && file->too_large) return PTRDIFF_MAX;
    const char *text = file->found ? file->now.data : file->recorded;
    size_t size = file->found ? file->now.size : file->recorded_size;
    if (!text) return -1;
    if (capacity > 0) memcpy(buffer, text, size < capacity ? size : capacity);
    return (ptrdiff_t)size;
}

void scripts_free(Scripts *s) {
    for (uint32_t i = 0; i < s->files.count; i++) {
        free(s->files.items[i].path);
        free(s->files.items[i].found);
        bytes_free(&s->files.items[i].now);
    }
    free(s->files.items);
    table_free(&s->paths);
}
