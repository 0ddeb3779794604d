/* Keeps a copy of each file that a world reads. */
#include "snapshot.h"

#include <string.h>

Bytes snapshot_file(Snapshot *snapshot, const char *path) {
    int index = list_find(&snapshot->paths, path);
    if (index >= 0) return snapshot->files[index];
    if (snapshot->paths.count == MAX_LISTED) return (Bytes){0};
    index = snapshot->paths.count++;
    snapshot->paths.at[index] = path_of("%s", path);
    return snapshot->files[index] = file_read(path);
}

static bool has_error(const Game *live, const char *path) {
    int index = list_find(&live->scripts, path);
    return index >= 0 && aim_behaviour_error(live->world, live->behaviours[index]);
}

void snapshot_clear(Snapshot *snapshot) {
    for (int i = 0; i < snapshot->paths.count; i++) bytes_free(&snapshot->files[i]);
    snapshot->paths.count = 0;
}

static ptrdiff_t read_snapshot(void *user, const char *path, char *buffer, size_t capacity) {
    Bytes file = snapshot_file(user, path);
    if (!file.data) return -1;
    if (capacity > 0) memcpy(buffer, file.data, file.size < capacity ? file.size : capacity);
    return (ptrdiff_t)file.size;
}

Game *snapshot_game(Snapshot *snapshot, const Scene *scene) {
    return game_create(scene, (GameHooks){.user = snapshot, .read_file = read_snapshot});
}

void snapshot_refresh(Snapshot *snapshot, const Game *live) {
    int kept = 0;
    for (int i = 0; i < snapshot->paths.count; i++) {
        if (has_error(live, snapshot->paths.at[i].text)) {
            snapshot->paths.at[kept] = snapshot->paths.at[i];
            snapshot->files[kept++] = snapshot->files[i];
        } else {
            bytes_free(&snapshot->files[i]);
        }
    }
    snapshot->paths.count = kept;
    game_destroy(snapshot_game(snapshot, &live->scene));
}
