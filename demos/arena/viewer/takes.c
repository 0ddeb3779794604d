/* Starts the viewer's replays, and shares the time out among them. */
#include "takes.h"

#include <stdlib.h>
#include <string.h>

enum {
    SLICE = 32,       /* Calls. A script may make each as slow as its budget allows. */
    FIRST_LOOK = 1000 /* Calls within which a game has usually loaded its scripts. */
};

const char *preset_of_game(const Fight *fight) {
    for (uint32_t i = fight->marks.count; i-- > 0;) {
        const fight_mark *mark = &fight->marks.items[i];
        if (mark->kind == MARK_PRESET) return mark->text;
        if (mark->kind == MARK_RESTORE) break; /* Any preset that it brought is marked after it. */
    }
    return "";
}

static const char *preset_to_tune(const Takes *takes) {
    return takes->preset ? takes->preset : preset_of_game(takes->fight);
}

static void stop(Run *run) {
    replay_close(run->replay);
    *run = (Run){.done = true};
}

static void start(const Takes *takes, Run *run, replay_def def) {
    stop(run);
    run->replay = replay_open(takes->fight, &def);
    run->done = !run->replay;
}

static replay_def from_disk(const Takes *takes, const char *preset) {
    return (replay_def){.from_disk = true,
                        .referees_all = takes->disagrees,
                        .changes.preset = preset,
                        .explained_pellet = 1};
}

static void restart_sliders(Takes *takes) {
    if (takes->pellet_of != AS_PLAYED) stop(&takes->pellet);
    stop(&takes->runs[WITH_SLIDERS]);
    free(takes->settings);
    takes->settings = tunings_settings(takes->tunings);
    takes->tunings->changed = false;
    takes->edition++;
    replay_def def = from_disk(takes, takes->preset);
    def.changes.own = takes->settings;
    def.changes.own_count = takes->tunings->of.count;
    if (takes->settings) start(takes, &takes->runs[WITH_SLIDERS], def);
}

/* The sliders are for the game's last preset, and should not wait for a replay to get that far. */
static void list_params_at_once(Takes *takes) {
    Tunings *tunings = takes->tunings;
    for (uint32_t i = 0; i < tunings->of.count; i++) tunings->of.items[i].listed = false;
    Run look = {0};
    start(takes, &look, from_disk(takes, preset_to_tune(takes)));
    for (int i = 0; look.replay && i < FIRST_LOOK && look.replay->shots.count == 0; i++)
        replay_run(look.replay, 1);
    if (look.replay) tunings_list(tunings, look.replay, preset_to_tune(takes));
    stop(&look);
}

static void restart_from_disk(Takes *takes) {
    takes->disagrees = takes->audit && audit_disagrees(takes->audit, &takes->disagreement);
    list_params_at_once(takes);
    start(takes, &takes->runs[ON_DISK], from_disk(takes, takes->preset));
    restart_sliders(takes);
}

void takes_open(Takes *takes, const Fight *fight, Tunings *tunings, const char *preset) {
    *takes = (Takes){fight, tunings, preset, .audit = audit_open(fight), .edition = takes->edition};
    start(takes, &takes->runs[AS_PLAYED], (replay_def){.explained_pellet = 1});
    restart_from_disk(takes);
}

void takes_close(Takes *takes) {
    for (int i = 0; i < TAKE_COUNT; i++) stop(&takes->runs[i]);
    stop(&takes->pellet);
    audit_close(takes->audit);
    free(takes->settings);
    takes->audit = NULL;
    takes->settings = NULL;
}

void takes_wake(Takes *takes) {
    for (int i = 0; i < TAKE_COUNT; i++) takes->runs[i].done = !takes->runs[i].replay;
    takes->pellet.done = !takes->pellet.replay;
}

static bool has_changed(const Fight *fight, const script_file *file) {
    char *found = scripts_find(fight, file->path);
    Bytes now = found ? file_read(found) : (Bytes){0};
    bool same = now.data
                    ? file->found && strcmp(found, file->found) == 0 && bytes_equal(now, file->now)
                    : !file->found;
    bytes_free(&now);
    free(found);
    return !same;
}

bool takes_watch_disk(Takes *takes) {
    const Replay *replay = takes->runs[ON_DISK].replay;
    for (uint32_t i = 0; replay && i < replay->scripts.files.count; i++) {
        if (!has_changed(takes->fight, &replay->scripts.files.items[i])) continue;
        restart_from_disk(takes);
        return true;
    }
    return false;
}

/* A call at a time, since a shooter or a script may be gone by the next. */
static void play_and_learn(Takes *takes, Run *run) {
    Replay *replay = run->replay;
    for (int i = 0; i < SLICE && !run->done; i++) {
        uint32_t shots = replay->shots.count, scripts = replay->handles.count;
        run->done = !replay_run(replay, 1);
        if (replay->shots.count > shots)
            tunings_note_overrides(takes->tunings, replay, replay->shots.items[shots].shooter);
        if (run->done || replay->handles.count > scripts)
            tunings_list(takes->tunings, replay, preset_to_tune(takes));
    }
}

static double reached(const Run *run) {
    return run->done || !run->replay ? AIM_HUGE : run->replay->cast.time;
}

double takes_reached(const Takes *takes) {
    return fmin(reached(&takes->runs[ON_DISK]), reached(&takes->runs[WITH_SLIDERS]));
}

static Run *most_urgent(Takes *takes) {
    Run *before = &takes->runs[ON_DISK], *after = &takes->runs[WITH_SLIDERS];
    if (takes->awaited && reached(takes->awaited) <= takes->awaited_time) return takes->awaited;
    if (takes_reached(takes) == AIM_HUGE) return &takes->runs[AS_PLAYED];
    return reached(after) < reached(before) ? after : before;
}

bool takes_work(Takes *takes) {
    if (takes->tunings->changed) restart_sliders(takes);
    Run *run = most_urgent(takes);
    if (run->done || !run->replay) return false;
    if (run == &takes->runs[ON_DISK])
        play_and_learn(takes, run);
    else
        run->done = !replay_run(run->replay, SLICE);
    return true;
}

Take takes_now(const Takes *takes) {
    return takes->runs[WITH_SLIDERS].replay ? WITH_SLIDERS : ON_DISK;
}

const fight_shots *takes_shots(const Takes *takes, Take take) {
    static const fight_shots none;
    if (take == AS_PLAYED) return &takes->fight->shots;
    return takes->runs[take].replay ? &takes->runs[take].replay->shots : &none;
}

const Replay *takes_explaining(Takes *takes, Take take, int pellet, double time) {
    Run *run = &takes->runs[take];
    if (pellet > 1 && run->replay) {
        replay_def def = run->replay->def;
        def.explained_pellet = pellet;
        run = &takes->pellet;
        if (!run->replay || takes->pellet_of != take || run->replay->def.explained_pellet != pellet)
            start(takes, run, def);
        takes->pellet_of = take;
    }
    if (reached(run) > time) return run->replay;
    takes->awaited = run;
    takes->awaited_time = time;
    return NULL;
}
