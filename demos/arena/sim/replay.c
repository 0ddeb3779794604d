/* Plays a track in a world of its own, from a snapshot of the scripts. */
#include "replay.h"

#include <string.h>

Bytes snapshot_file(Snapshot *snapshot, const char *path) {
    int index = list_find(&snapshot->paths, path);
    if (index >= 0) return snapshot->files[index];
    if (snapshot->paths.count == MAX_LISTED) return (Bytes){0};
    index = snapshot->paths.count++;
    snapshot->paths.at[index] = path_of("%s", path);
    return snapshot->files[index] = file_read(path);
}

static bool has_error(const Sim *live, const char *path) {
    int index = list_find(&live->scripts, path);
    return index >= 0 && aim_behaviour_error(live->world, live->behaviours[index]);
}

void snapshot_refresh(Snapshot *snapshot, const Sim *live) {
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
    replay(live, NULL, snapshot);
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

Score replay(const Sim *live, const Track *track, Snapshot *snapshot) {
    Scene scene = live->scene;
    if (track) scene.start = track->at[0];
    Sim *sim = sim_create(&scene, (SimHooks){.user = snapshot, .read_file = read_snapshot});
    if (!sim) return (Score){0};
    for (int i = 1; track && i < track->count; i++) sim_step_to(sim, track->at[i]);

    Score score = {.count = scene.turret_count};
    for (int i = 0; i < score.count; i++) {
        score.ids[i] = live->turrets[i].id;
        score.tallies[i] = sim->turrets[i].tally;
        if (aim_behaviour_error(sim->world, sim->turrets[i].behaviour)) score.faulty = true;
    }
    sim_destroy(sim);
    return score;
}

Tally score_of(const Score *score, int id) {
    Tally sum = {0};
    for (int i = 0; i < score->count; i++) {
        if (id >= 0 && score->ids[i] != id) continue;
        sum.hits += score->tallies[i].hits;
        sum.shots += score->tallies[i].shots;
    }
    return sum;
}
