/* Replays a recording in three versions, a slice at a time so that the window stays live, and finds
 * one version's shot in another, or its explanation. */
#include "replay/replay_session.h"

#include <stdlib.h>
#include <string.h>

enum {
    SLICE_CALLS = 32, /* Few, since a script may make each call as slow as its budget allows. */
    FIRST_LOOK_CALLS = 1000 /* A game has usually loaded its scripts within this many calls. */
};

/* ---- Starting the replays ---- */

/* If a restored save brings a preset, that preset is marked after the restore. */
const char *preset_of_game(const recorded_game *recording) {
    for (uint32_t i = recording->marks.count; i-- > 0;) {
        const timeline_mark *mark = &recording->marks.items[i];
        if (mark->kind == MARK_PRESET) return mark->text;
        if (mark->kind == MARK_RESTORE) break;
    }
    return "";
}

static const char *preset_to_tune(const game_versions *versions) {
    return versions->preset ? versions->preset : preset_of_game(versions->recording);
}

static void stop(sliced_replay *sliced) {
    replay_close(sliced->replay);
    *sliced = (sliced_replay){.done = true};
}

static void start(const game_versions *versions, sliced_replay *sliced, replay_def def) {
    stop(sliced);
    sliced->replay = replay_open(versions->recording, &def);
    sliced->done = !sliced->replay;
}

static replay_def from_disk(const game_versions *versions, const char *preset) {
    return (replay_def){.from_disk = true,
                        .referees_disagree = versions->disagrees,
                        .changes.preset = preset,
                        .explained_pellet = 1};
}

static void free_settings(game_versions *versions) {
    free(versions->settings);
    free((void *)versions->setting_presets);
    free(versions->setting_values);
    versions->setting_presets = NULL;
    versions->settings = NULL;
    versions->setting_values = NULL;
}

/* Turns the tuned values into a replay's settings. False if there are none, or no memory. */
static bool make_settings(game_versions *versions) {
    uint32_t count = versions->tuning->scripts.count;
    free_settings(versions);
    bool any = false;
    for (uint32_t i = 0; i < count; i++) any |= tuning_changes(versions->tuning, i).count > 0;
    if (!any) return false;
    versions->settings = calloc(count, sizeof *versions->settings);
    versions->setting_presets = (const char **)calloc(count, sizeof *versions->setting_presets);
    versions->setting_values = calloc(count, sizeof *versions->setting_values);
    if (!versions->settings || !versions->setting_presets || !versions->setting_values)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const tuned_script *script = tuning_script(versions->tuning, i);
        shelved_values *copy = &versions->setting_values[i];
        setting_list *list = &versions->settings[i];
        copy->owner = slider_owner_of("", script ? script->preset : "", NO_TURRET);
        copy->values = tuning_changes(versions->tuning, i);
        versions->setting_presets[i] = copy->owner.preset;
        for (int j = 0; j < copy->values.count; j++) {
            const param_override *entry = &copy->values.at[j];
            list->items[list->count++] =
                setting_of_param(entry->name, entry->value.number,
                                 entry->value.kind == AIM_STRING ? entry->value.string : NULL);
        }
    }
    return true;
}

static void restart_with_sliders(game_versions *versions) {
    if (versions->pellet_version != AS_PLAYED) stop(&versions->pellet_replay);
    stop(&versions->replays[WITH_SLIDERS]);
    versions->tuning->changed = false;
    versions->restarts++;
    if (!make_settings(versions)) return;
    replay_def def = from_disk(versions, versions->preset);
    def.changes.own = versions->settings;
    def.changes.own_presets = versions->setting_presets;
    def.changes.own_count = versions->tuning->scripts.count;
    start(versions, &versions->replays[WITH_SLIDERS], def);
}

/* The sliders are for the game's last preset, and should not have to wait until a replay gets that
 * far. So they are read from a short replay that is under that preset from its start. */
static void read_sliders_at_once(game_versions *versions) {
    replay_tuning *tuning = versions->tuning;
    for (uint32_t i = 0; i < tuning->scripts.count; i++)
        if (tuning->scripts.items[i]) tuning->scripts.items[i]->is_current = false;
    sliced_replay look = {0};
    start(versions, &look, from_disk(versions, preset_to_tune(versions)));
    for (int i = 0; look.replay && i < FIRST_LOOK_CALLS && look.replay->log.count == 0; i++)
        replay_run(look.replay, 1);
    if (look.replay) tuning_read(tuning, look.replay, preset_to_tune(versions));
    stop(&look);
}

static bool referees_disagree(game_versions *versions) {
    return versions->check && referee_check_disagrees(versions->check, &versions->disagreement);
}

static void restart_from_disk(game_versions *versions) {
    versions->disagrees = referees_disagree(versions);
    read_sliders_at_once(versions);
    start(versions, &versions->replays[ON_DISK], from_disk(versions, versions->preset));
    restart_with_sliders(versions);
}

void versions_open(game_versions *versions, const recorded_game *recording, replay_tuning *tuning,
                   const char *preset) {
    *versions = (game_versions){recording, tuning, preset, .check = referee_check_open(recording),
                                .restarts = versions->restarts};
    start(versions, &versions->replays[AS_PLAYED], (replay_def){.explained_pellet = 1});
    restart_from_disk(versions);
}

void versions_close(game_versions *versions) {
    for (int i = 0; i < VERSION_COUNT; i++) stop(&versions->replays[i]);
    stop(&versions->pellet_replay);
    free_settings(versions);
    referee_check_close(versions->check);
    versions->check = NULL;
}

static bool has_changed_on_disk(const recorded_game *recording, const script_file *file) {
    char *found = recording_find_script(recording, file->path);
    file_bytes now = found ? file_read(found) : (file_bytes){0};
    bool same = now.data
                    ? file->found && strcmp(found, file->found) == 0 && bytes_equal(now, file->now)
                    : !file->found;
    bytes_free(&now);
    free(found);
    return !same;
}

bool versions_watch_disk(game_versions *versions) {
    const game_replay *replay = versions->replays[ON_DISK].replay;
    for (uint32_t i = 0; replay && i < replay->scripts.count; i++) {
        if (!has_changed_on_disk(versions->recording, &replay->scripts.items[i])) continue;
        restart_from_disk(versions);
        return true;
    }
    if (referees_disagree(versions) != versions->disagrees) restart_from_disk(versions);
    return false;
}

/* ---- Sharing the time out among them ---- */

void versions_wake(game_versions *versions) {
    for (int i = 0; i < VERSION_COUNT; i++)
        versions->replays[i].done = !versions->replays[i].replay;
    versions->pellet_replay.done = !versions->pellet_replay.replay;
}

static double reached(const sliced_replay *sliced) {
    return sliced->done || !sliced->replay ? AIM_HUGE : sliced->replay->roster.time;
}

double versions_reached(const game_versions *versions) {
    return fmin(reached(&versions->replays[ON_DISK]), reached(&versions->replays[WITH_SLIDERS]));
}

/* First comes a replay that an explanation is waiting for. Next come the two that are compared,
 * kept level with each other. The replay as played gets whatever time is left. */
static sliced_replay *most_urgent(game_versions *versions) {
    sliced_replay *before = &versions->replays[ON_DISK], *after = &versions->replays[WITH_SLIDERS];
    if (versions->awaited && reached(versions->awaited) <= versions->awaited_time)
        return versions->awaited;
    if (versions_reached(versions) == AIM_HUGE) return &versions->replays[AS_PLAYED];
    return reached(after) < reached(before) ? after : before;
}

/* The replay from disk also finds the sliders, and the params that the game overrides. It looks
 * after every call, since the next call may destroy the shooter or the script. */
static void work_on_disk(game_versions *versions, sliced_replay *sliced) {
    game_replay *replay = sliced->replay;
    for (int i = 0; i < SLICE_CALLS && !sliced->done; i++) {
        uint32_t shots = replay->log.count, scripts = replay->handles.count;
        sliced->done = !replay_run(replay, 1);
        if (replay->log.count > shots)
            tuning_note_overrides(versions->tuning, replay, replay->log.items[shots].shooter);
        if (sliced->done || replay->handles.count > scripts)
            tuning_read(versions->tuning, replay, preset_to_tune(versions));
    }
}

bool versions_work(game_versions *versions) {
    if (versions->tuning->changed) restart_with_sliders(versions);
    sliced_replay *sliced = most_urgent(versions);
    if (sliced->done || !sliced->replay) return false;
    if (sliced == &versions->replays[ON_DISK])
        work_on_disk(versions, sliced);
    else
        sliced->done = !replay_run(sliced->replay, SLICE_CALLS);
    return true;
}

/* ---- Finding shots ---- */

game_version versions_now(const game_versions *versions) {
    return versions->replays[WITH_SLIDERS].replay ? WITH_SLIDERS : ON_DISK;
}

const shot_log *versions_log(const game_versions *versions, game_version version) {
    static const shot_log empty;
    if (version == AS_PLAYED) return &versions->recording->log;
    return versions->replays[version].replay ? &versions->replays[version].replay->log : &empty;
}

uint32_t first_shot_from(const shot_log *log, double time) {
    uint32_t low = 0, high = log->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (log->items[middle].time < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A version may hold a shot that the other fires, which shifts the shots' places in the call. So
 * failing a shot in the same place, a held shot stands for a fired shot, and a fired for a held. */
const run_shot *versions_counterpart(const game_versions *versions, game_version version,
                                     const run_shot *shot) {
    const shot_log *log =
        versions_log(versions, version == AS_PLAYED ? versions_now(versions) : AS_PLAYED);
    const run_shot *found = NULL;
    for (uint32_t i = first_shot_from(log, shot->time);
         i < log->count && log->items[i].time == shot->time; i++) {
        const run_shot *other = &log->items[i];
        if (other->shooter != shot->shooter) continue;
        if (other->pellet == shot->pellet) return other;
        if (!found && other->aim.fire != shot->aim.fire) found = other;
    }
    return found;
}

/* ---- Explaining a shot ---- */

/* The log of the replay that explains this pellet of each volley, once that replay has got past
 * `time`. Until then this is NULL, and the replay is hurried along. */
static const shot_log *explaining_log(game_versions *versions, game_version version, int pellet,
                                      double time) {
    sliced_replay *sliced = &versions->replays[version];
    if (pellet > 1 && sliced->replay) {
        replay_def def = sliced->replay->def;
        def.explained_pellet = pellet;
        sliced = &versions->pellet_replay;
        if (!sliced->replay || versions->pellet_version != version ||
            sliced->replay->def.explained_pellet != pellet)
            start(versions, sliced, def);
        versions->pellet_version = version;
    }
    if (reached(sliced) > time) return sliced->replay ? &sliced->replay->log : NULL;
    versions->awaited = sliced;
    versions->awaited_time = time;
    return NULL;
}

/* Finds the shot in a replay's log, or gives NULL. A shot as played is found by the `twin` that
 * names it. A replayed shot has the same serial in every replay of its version. */
static const run_shot *find_again(const shot_log *log, game_version version, const run_shot *shot) {
    if (version != AS_PLAYED) return shot_log_find(log, shot->serial);
    for (uint32_t i = first_shot_from(log, shot->time);
         i < log->count && log->items[i].time == shot->time; i++)
        if (log->items[i].twin == shot->serial) return &log->items[i];
    return NULL;
}

static bool share_explanation(const run_shot *a, const run_shot *b) {
    return a->why == b->why && a->shooter == b->shooter && a->time == b->time;
}

/* Which pellet a replay must explain to get this shot's stages, or 0 if none would do. A call
 * explains only its last volley, and a pellet's place is unknown if part of its volley was held. */
static int pellet_to_explain(const shot_log *log, const run_shot *shot) {
    const run_shot *first = shot, *last = shot;
    while (first > log->items && share_explanation(first - 1, shot)) first--;
    while (last + 1 < log->items + log->count && share_explanation(last + 1, shot)) last++;
    int pellet = 0;
    for (const run_shot *other = first; other <= last; other++) {
        if (other->aim.index > shot->aim.index) return 0;
        if (other->aim.index < shot->aim.index) continue;
        if (other->aim.fire != shot->aim.fire) return 0;
        pellet += other <= shot;
    }
    return pellet;
}

shot_reasons versions_explain(game_versions *versions, game_version version, const run_shot *shot) {
    const shot_log *log = explaining_log(versions, version, 1, shot->time);
    const run_shot *again = log ? find_again(log, version, shot) : NULL;
    int pellet = again ? pellet_to_explain(log, again) : 0;
    if (pellet > 1) {
        log = explaining_log(versions, version, pellet, shot->time);
        again = log ? find_again(log, version, shot) : NULL;
    }
    if (!again) return (shot_reasons){.state = log ? REASONS_DIFFER : REASONS_PENDING};

    shot_reasons reasons = {REASONS_NO_STAGES, .status = again->aim.status};
    if (again->why) reasons.self = again->why->self;
    if (again->why && pellet > 0) {
        reasons.state = REASONS_KNOWN;
        reasons.why = shot_explain(again);
    }
    return reasons;
}
