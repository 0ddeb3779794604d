/* Makes the runs that a test's `play` asks for: of a trace, a scene or a recording. Any function
 * here that returns false has put the reason in job->why. */
#include "cli/play.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/escape.h"
#include "cli/runner.h"

/* ---- What the three kinds of run share ---- */

enum { MOST_HOURS = 24 };

/* Counts `runs` of this length toward the test's limit on game time. Even the shortest run takes
 * setting up, so it counts as LEAST_SECONDS. */
static bool charge_time(play_job *job, uint64_t runs, double seconds) {
    enum { LEAST_SECONDS = 10 };
    for (uint64_t i = 0; i < runs; i++) {
        job->seconds += seconds;
        job->context->seconds_played += fmax(seconds, LEAST_SECONDS);
        if (job->context->seconds_played <= MOST_HOURS * 3600) continue;
        return fail(&job->why,
                    "a test may play for %d hours in all, and each run counts as %d s or more",
                    MOST_HOURS, LEAST_SECONDS);
    }
    return true;
}

/* The index in job->names of a script's bare name, which is added if it is new. */
static uint32_t name_index(play_job *job, const char *path) {
    short_text name = path_stem(path);
    for (uint32_t i = 0; i < job->names.count; i++)
        if (strcmp(job->names.items[i].text, name.text) == 0) return i;
    if (!LIST_ADD(job->names, name)) cli_out_of_memory();
    return job->names.count - 1;
}

/* Takes the log over, and leaves *log empty. */
static bool keep_run(play_job *job, uint64_t seed, shot_log *log) {
    if (!LIST_ADD(job->runs, (seeded_run){seed, *log})) cli_out_of_memory();
    job->shot_count += log->count;
    *log = (shot_log){0};
    return job->shot_count <= MOST_SHOTS ||
           fail(&job->why, "play gives at most a million shots; play fewer seconds or seeds");
}

static bool has_name(name_lister *list, aim_world *world, aim_behaviour behaviour,
                     const char *wanted) {
    const char **names = list(world, behaviour);
    bool found = false;
    for (const char **name = names; *name; name++) found |= strcmp(*name, wanted) == 0;
    free((void *)names);
    return found;
}

/* Call this for each behaviour in play, before check_names_found. */
static void look_for_names(play_job *job, aim_world *world, aim_behaviour behaviour) {
    const command_line *call = &job->args.call;
    if (call->preset) job->preset_found |= has_name(list_presets, world, behaviour, call->preset);
    for (size_t i = 0; i < call->settings.count; i++)
        job->param_found[i] |=
            has_name(list_params, world, behaviour, call->settings.items[i].name);
}

static bool check_names_found(play_job *job) {
    const command_line *call = &job->args.call;
    for (size_t i = 0; i < call->settings.count; i++)
        if (call->settings.items[i].kind == SET_PARAM && !job->param_found[i])
            return fail(&job->why, "no behaviour in play has the param %s",
                        call->settings.items[i].name);
    return !call->preset || job->preset_found ||
           fail(&job->why, "no behaviour in play has the preset %s", call->preset);
}

/* ---- A trace: the ring duel, once for each seed ---- */

static bool settle_duel(play_job *job, const trace_file *file) {
    duel_setup *duel = &job->args.call.duel;
    message_text cause;
    trace *traces = cli_allocate(file->count, sizeof *traces);
    for (uint32_t i = 0; i < file->count; i++) traces[i] = file->items[i].movement;
    setup_status status = duel_settle(duel, traces, file->count, &cause);
    bool fits = status == SETUP_OK;
    for (uint32_t i = 0; fits && i < file->count; i++) fits = duel_fits(duel, &traces[i], &cause);
    free(traces);
    if (fits) return true;
    return fail(&job->why, "%s: %s%s", job->args.file.text, cause.text,
                status == SETUP_NO_SCALE ? "; give a distance" : "");
}

static bool play_duel(play_job *job, const trace *movement, uint64_t seed, warning_log *warnings) {
    const duel_setup *duel = &job->args.call.duel;
    solo_world_def def = command_line_world(&job->args.call, job->args.behaviour.text);
    duel_equip(duel, movement, &def);
    def.world.seed = seed;
    solo_world solo;
    shot_log log = {0};
    bool sound =
        warnings_open_world(warnings, &solo, def) && duel_play(duel, movement, &solo, true, &log);
    if (sound) {
        look_for_names(job, solo.world, solo.behaviour);
        warnings_clear_world(warnings, &solo);
    } else {
        fail(&job->why, "%s", solo_world_error(&solo).text);
    }
    solo_world_close(&solo);
    sound = sound && check_names_found(job) && keep_run(job, seed, &log);
    shot_log_free(&log);
    return sound;
}

static bool play_trace(play_job *job) {
    const play_args *args = &job->args;
    name_index(job, args->behaviour.text); /* This gets index 0, which every shot of a duel has. */
    trace_file file;
    warning_log warnings = {0};
    bool sound =
        read_traces(args->file.text, &args->call, &file, &job->why) && settle_duel(job, &file);
    for (uint32_t i = 0; sound && i < file.count; i++)
        sound = charge_time(job, args->call.seeds, trace_seconds(&file.items[i].movement));
    for (uint64_t i = 0; sound && i < args->call.seeds; i++)
        for (uint32_t j = 0; sound && j < file.count; j++)
            sound = play_duel(job, &file.items[j].movement, args->call.seed + i, &warnings);
    warnings_finish(&warnings, sound);
    trace_file_free(&file);
    return sound;
}

/* ---- A scene: a game with nobody at the controls, once for each seed ---- */

static bool play_scene_once(play_job *job, const scene_request *request, uint64_t index) {
    scene_run run = {request, .hears_warnings = index == 0};
    bool sound = scene_run_open(&run, job->args.call.seed + index);
    for (int i = 0; sound && i < run.game->scripts.count; i++)
        if (scene_run_counts(&run, i))
            look_for_names(job, run.game->world, run.game->behaviours[i]);
    bool has_names = !sound || check_names_found(job);
    sound = sound && has_names && scene_run_play(&run, &job->scene);
    if (!sound && has_names) job->why = run.why;
    game_destroy(run.game);
    return sound;
}

static bool keep_scene_runs(play_job *job) {
    scene_runs *runs = &job->scene;
    uint32_t *names = cli_allocate(runs->scripts.count, sizeof *names);
    for (uint32_t i = 0; i < runs->scripts.count; i++)
        names[i] = name_index(job, runs->scripts.items[i].path.text);
    bool sound = true;
    for (uint32_t i = 0; sound && i < runs->logs.count; i++) {
        shot_log *log = &runs->logs.items[i];
        for (uint32_t j = 0; j < log->count; j++)
            log->items[j].behaviour = names[log->items[j].behaviour];
        sound = keep_run(job, job->args.call.seed + i, log);
    }
    free(names);
    return sound;
}

static bool play_scene(play_job *job) {
    const play_args *args = &job->args;
    const command_line *call = &args->call;
    warning_log warnings = {0};
    scene_request request = {.path = args->scene ? "scene" : args->file.text,
                             .table = args->scene,
                             .stock = job->context->stock->folders[STOCK_BEHAVIOUR],
                             .seconds = call->seconds,
                             .behaviour = *args->behaviour.text ? args->behaviour.text : NULL,
                             .replaced = call->in_place_of,
                             .only_replaced = call->in_place_of != NULL,
                             .preset = call->preset,
                             .settings = &call->settings,
                             .warnings = &warnings};
    bool sound = charge_time(job, call->seeds, call->seconds);
    for (uint64_t i = 0; sound && i < call->seeds; i++) sound = play_scene_once(job, &request, i);
    warnings_finish(&warnings, sound);
    return sound && keep_scene_runs(job);
}

/* ---- A recording: a replay with the scripts as they are on disk now ---- */

/* Prints the replay's warnings. Returns false if a script had an error, or if the replay failed. */
static bool check_replay(const game_replay *replay, message_text *why) {
    for (uint32_t i = 0; i < replay->marks.count; i++) {
        const timeline_mark *mark = &replay->marks.items[i];
        if (mark->kind == MARK_ERROR) return fail(why, "%s", mark->text);
        if (mark->kind == MARK_WARNING) escape_lines(stderr, mark->text);
    }
    for (uint32_t i = 0; i < replay->scripts.count; i++) {
        const script_file *file = &replay->scripts.items[i];
        if (script_state_of(replay, file) != SCRIPT_NOT_FOUND) continue;
        escape_terminal(stderr, file->path);
        fputs(": warning: it is not on disk, so it plays as it was recorded\n", stderr);
    }
    return !replay->failed || fail(why, "%s", replay->error.text);
}

/* The index in job->names for the shots of one of the game's behaviours. Shooters that had no
 * behaviour fire a plain lead, so their shots go under "lead". */
static uint32_t replayed_name(play_job *job, const game_replay *replay, uint32_t behaviour) {
    if (*job->args.behaviour.text && replay_changes_apply_to(replay, behaviour))
        return name_index(job, job->args.behaviour.text);
    const roster_behaviour *played = &replay->roster.behaviours.items[behaviour];
    return name_index(job, formatted("%s.lua", *played->path ? played->name : "lead").text);
}

static bool keep_replay(play_job *job, game_replay *replay) {
    const char *in_place_of = job->args.call.in_place_of;
    bool any_replaced = false;
    for (uint32_t i = NO_BEHAVIOUR + 1; i < replay->roster.behaviours.count; i++) {
        replayed_name(job, replay, i); /* Gives results even to a behaviour that fired nothing. */
        any_replaced |= replay_changes_apply_to(replay, i);
        aim_behaviour handle = replay_behaviour(replay, i);
        if (handle.id) look_for_names(job, replay->world, handle);
    }
    if (in_place_of && !any_replaced)
        return fail(&job->why, "the recording has no behaviour %s", in_place_of);
    if (replay->stand_in.id) look_for_names(job, replay->world, replay->stand_in);
    for (uint32_t i = 0; i < replay->log.count; i++)
        replay->log.items[i].behaviour = replayed_name(job, replay, replay->log.items[i].behaviour);
    job->identical = replay->identical;
    return check_names_found(job) && keep_run(job, replay->recording->world.seed, &replay->log);
}

static bool play_replay(play_job *job, const recorded_game *recording) {
    const play_args *args = &job->args;
    char *stand_in = *args->behaviour.text ? cli_need(path_resolve(args->behaviour.text)) : NULL;
    replay_def def = {.from_disk = true,
                      .referees_disagree = warn_if_referees_disagree(recording),
                      .explains_holds = true,
                      .changes = {.behaviour = stand_in,
                                  .in_place_of = args->call.in_place_of,
                                  .preset = args->call.preset,
                                  .settings = &args->call.settings}};
    game_replay *replay = cli_need(replay_open(recording, &def));
    replay_run(replay, SIZE_MAX);
    bool sound = check_replay(replay, &job->why) && keep_replay(job, replay);
    replay_close(replay);
    free(stand_in);
    return sound;
}

static bool play_recording(play_job *job) {
    recorded_game *recording = recording_open(job->args.file.text, &job->why);
    if (!recording) return false;
    bool sound = charge_time(job, 1, recording->roster.time) && play_replay(job, recording);
    recording_close(recording);
    return sound;
}

/* ---- The job ---- */

bool play_job_run(play_job *job) {
    if (job->args.kind == PLAY_SCENE) return play_scene(job);
    return job->args.kind == PLAY_TRACE ? play_trace(job) : play_recording(job);
}

void play_job_free(play_job *job) {
    for (uint32_t i = 0; i < job->runs.count; i++) shot_log_free(&job->runs.items[i].log);
    free(job->runs.items);
    free(job->names.items);
    scene_runs_free(&job->scene);
}
