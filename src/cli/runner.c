/* Makes the runs that eval and tune score, and says what goes wrong in them. */
#include "cli/runner.h"

#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "cli/casting.h"
#include "cli/escape.h"

/* ---- A behaviour's runs ---- */

double source_seconds(const arguments *given, size_t source) {
    return given->traces ? trace_seconds(&given->traces[source])
                         : given->recordings[source]->roster.time;
}

/* A scene's set starts with no runs. */
static run_set new_run_set(const arguments *given, const named_file *behaviour) {
    run_set runs = {behaviour, .borrows_shots = !given->traces};
    if (given->scene) {
        runs.scene = cli_allocate(1, sizeof *runs.scene);
        return runs;
    }
    runs.logs = cli_allocate(given->sources.count, sizeof(shot_log));
    for (; runs.count < given->sources.count; runs.count++)
        runs.seconds += source_seconds(given, runs.count);
    return runs;
}

bool run_set_has_preset(const run_set *runs, const char *name) {
    for (uint32_t i = 0; i < runs->presets.count; i++)
        if (strcmp(runs->presets.items[i].text, name) == 0) return true;
    return false;
}

static void note_presets(run_set *runs, aim_world *world, aim_behaviour behaviour) {
    if (!behaviour.id) return;
    const char **names = list_presets(world, behaviour);
    for (const char **name = names; *name; name++)
        if (!run_set_has_preset(runs, *name) && !LIST_ADD(runs->presets, formatted("%s", *name)))
            cli_out_of_memory();
    free((void *)names);
    runs->preset_in_play = formatted("%s", aim_world_preset(world));
}

static void show_progress(const run_request *request, size_t run, size_t count) {
    const char *stage = request->stage;
    cli_progress(formatted("%s%srun %zu of %zu", stage, *stage ? ", " : "", run + 1, count).text);
}

score run_set_score(const run_set *runs, size_t first, size_t count) {
    const shot_log **logs = (const shot_log **)cli_allocate(count, sizeof(const shot_log *));
    for (size_t i = 0; i < count; i++) logs[i] = &runs->logs[first + i];
    score total;
    if (!score_logs(logs, count, NULL, &total)) cli_out_of_memory();
    free((void *)logs);
    return total;
}

score run_set_total(const run_set *runs) {
    return run_set_score(runs, 0, runs->count);
}

void run_set_free(run_set *runs) {
    for (size_t i = 0; i < runs->count; i++) {
        if (runs->borrows_shots) {
            free(runs->logs[i].items);
        } else {
            shot_log_free(&runs->logs[i]);
        }
        if (runs->replays) replay_close(runs->replays[i]);
    }
    if (runs->scene) scene_runs_free(runs->scene);
    free(runs->scene);
    free(runs->presets.items);
    free(runs->logs);
    free((void *)runs->replays);
    free(runs->absolute_path);
}

/* ---- Duels ---- */

static cli_exit settle_duel(runner *job) {
    const arguments *given = job->given;
    message_text why;
    if (!flags_agree(&job->duel, "--", &why)) {
        cli_complain("%s", why.text);
        return CLI_WRONG_CALL;
    }
    switch (duel_settle(&job->duel, given->traces, given->sources.count, &why)) {
    case SETUP_BAD_WEAPON:
        cli_complain("the weapon's flags do not go together: %s", why.text);
        return CLI_WRONG_CALL;
    case SETUP_NO_SCALE:
        cli_complain("%s; give --distance", why.text);
        return CLI_WRONG_CALL;
    case SETUP_NO_MEMORY:
        cli_complain("%s", why.text);
        return CLI_FAULT;
    case SETUP_OK:
        break;
    }
    for (size_t i = 0; i < given->sources.count; i++) {
        if (duel_fits(&job->duel, &given->traces[i], &why)) continue;
        cli_complain("%s: %s", given->sources.items[i].path, why.text);
        return CLI_FAULT;
    }
    return CLI_OK;
}

/* Stops at the first error. */
static cli_exit play_duels(runner *job, const run_request *request, run_set *runs) {
    solo_world_def def = command_line_world(job->call, runs->behaviour->path);
    def.trial = request->trial;
    def.preset = request->preset;
    cli_exit result = CLI_OK;
    for (size_t i = 0; i < runs->count && result == CLI_OK; i++) {
        const trace *movement = &job->given->traces[i];
        solo_world solo;
        show_progress(request, i, runs->count);
        duel_equip(&job->duel, movement, &def);
        if (warnings_open_world(&job->warnings, &solo, def) &&
            duel_play(&job->duel, movement, &solo, false, &runs->logs[i])) {
            note_presets(runs, solo.world, solo.behaviour);
            warnings_clear_world(&job->warnings, &solo);
        } else {
            cli_progress("");
            result = complain_of_world(&solo);
        }
        solo_world_close(&solo);
    }
    return result;
}

/* ---- Scenes ---- */

static cli_exit complain_of_run(const scene_run *run) {
    cli_progress("");
    if (run->bad_setting) return complain_of_setting(run->why.text);
    escape_lines(stderr, run->why.text);
    return CLI_FAULT;
}

/* The scene's own scripts are known only once its game is set up. */
static cli_exit check_scene_names(const runner *job) {
    size_t count = job->given->behaviours.count + (job->given->behaviours.count == 0);
    scene_run *runs = cli_allocate(count, sizeof *runs);
    LIST(loaded_behaviour) scripts = {0};
    cli_exit result = CLI_OK;
    for (size_t i = 0; i < count && result == CLI_OK; i++) {
        runs[i].request = &job->scenes[i];
        if (!scene_run_open(&runs[i], job->call->seed)) result = complain_of_run(&runs[i]);
        const scene_game *game = runs[i].game;
        for (int j = 0; result == CLI_OK && j < game->scripts.count; j++) {
            loaded_behaviour script = {path_name(game->scripts.at[j].text), game->world,
                                       game->behaviours[j]};
            if (scene_run_counts(&runs[i], j) && !LIST_ADD(scripts, script)) cli_out_of_memory();
        }
    }
    if (result == CLI_OK && !require_names(job->call, scripts.items, scripts.count))
        result = CLI_WRONG_CALL;
    for (size_t i = 0; i < count; i++) game_destroy(runs[i].game);
    free(scripts.items);
    free(runs);
    return result;
}

static cli_exit settle_scene(runner *job) {
    enum { DEFAULT_SEEDS = 10, MOST_HOURS = 240 };
    const command_line *call = job->call;
    job->seeds = call->seeds > 0 ? call->seeds : DEFAULT_SEEDS;
    scene_request request = {.path = job->given->scene,
                             .stock = call->stock.folders[STOCK_BEHAVIOUR],
                             .seconds = call->seconds > 0 ? call->seconds : DEFAULT_SECONDS,
                             .preset = call->preset,
                             .settings = &call->settings,
                             .warnings = &job->warnings};
    if ((double)job->seeds * fmax(request.seconds, 1) > MOST_HOURS * 3600) {
        cli_complain("--seconds and --seeds may come to %d hours at most", MOST_HOURS);
        return CLI_WRONG_CALL;
    }
    const file_list *behaviours = &job->given->behaviours;
    job->scenes = cli_allocate(behaviours->count, sizeof *job->scenes);
    for (size_t i = 0; i == 0 || i < behaviours->count; i++) {
        job->scenes[i] = request;
        job->scenes[i].behaviour = behaviours->count > 0 ? behaviours->items[i].path : NULL;
    }
    cli_exit result = cast_scene(call, job->scenes, behaviours->count);
    return result == CLI_OK ? check_scene_names(job) : result;
}

static void report_scene_shots(run_set *runs) {
    const scene_runs *scene = runs->scene;
    runs->count = scene->logs.count;
    runs->seconds = scene->total.all.seconds;
    runs->logs = cli_allocate(runs->count, sizeof(shot_log));
    for (size_t i = 0; i < runs->count; i++) {
        const shot_log *log = &scene->logs.items[i];
        for (const run_shot *shot = log->items; shot < log->items + log->count; shot++)
            if (scene->scripts.items[shot->behaviour].counts && !LIST_ADD(runs->logs[i], *shot))
                cli_out_of_memory();
    }
}

static cli_exit play_scene(runner *job, const run_request *request, run_set *runs) {
    const named_file *behaviour = request->behaviour;
    scene_request scene = job->scenes[behaviour ? behaviour - job->given->behaviours.items : 0];
    scene.preset = request->preset;
    scene.trial = request->trial;
    cli_exit result = CLI_OK;
    for (uint64_t i = 0; i < request->seeds && result == CLI_OK; i++) {
        show_progress(request, i, request->seeds);
        scene_run run = {&scene, .hears_warnings = i == 0};
        if (!scene_run_open(&run, job->call->seed + i) || !scene_run_play(&run, runs->scene))
            result = complain_of_run(&run);
        for (int j = 0; result == CLI_OK && j < run.game->scripts.count; j++) {
            bool is_tuned =
                !scene.trial || path_same(run.game->scripts.at[j].text, scene.behaviour);
            if (is_tuned && scene_run_counts(&run, j))
                note_presets(runs, run.game->world, run.game->behaviours[j]);
        }
        game_destroy(run.game);
    }
    report_scene_shots(runs);
    return result;
}

/* ---- Recordings, as they were played ---- */

static void list_behaviours(const arguments *given) {
    for (size_t i = 0; i < given->sources.count; i++) {
        const game_roster *roster = &given->recordings[i]->roster;
        fputs("  ", stderr);
        escape_terminal(stderr, given->sources.items[i].label);
        fputs(roster->behaviours.count > 1 ? " has:" : " has no behaviours", stderr);
        for (uint32_t j = NO_BEHAVIOUR + 1; j < roster->behaviours.count; j++) {
            fputc(' ', stderr);
            escape_terminal(stderr, roster->behaviours.items[j].name);
        }
        fputc('\n', stderr);
    }
}

/* Complains if no recording has the behaviour that --in-place-of names. */
static bool has_replaced(const arguments *given, const char *typed) {
    short_text bare = path_stem(typed);
    ak_nearest nearest = ak_nearest_to(bare.text);
    for (size_t i = 0; i < given->sources.count; i++) {
        const game_roster *roster = &given->recordings[i]->roster;
        for (uint32_t j = NO_BEHAVIOUR + 1; j < roster->behaviours.count; j++) {
            if (roster_selects(roster, typed, j)) return true;
            ak_nearest_try(&nearest, roster->behaviours.items[j].name);
        }
    }
    cli_complain("--in-place-of: the game ran no behaviour named %s%s", typed,
                 did_you_mean("", nearest.best).text);
    list_behaviours(given);
    return false;
}

/* Copies the shots that are to be reported out of a recording's log or a replay's, and measures
 * their passes. The copies share their texts with `log`. */
static shot_log shots_to_report(const runner *job, const recorded_game *recording,
                                const shot_log *log) {
    shot_log chosen = {0};
    for (uint32_t i = 0; i < log->count; i++) {
        if (!roster_selects(&recording->roster, job->call->in_place_of, log->items[i].behaviour))
            continue;
        if (!LIST_ADD(chosen, log->items[i])) cli_out_of_memory();
    }
    recording_measure_passes(recording, &chosen);
    return chosen;
}

bool warn_if_referees_disagree(const recorded_game *recording) {
    message_text why;
    referee_check *check = cli_need(referee_check_open(recording));
    bool disagrees = referee_check_disagrees(check, &why);
    referee_check_close(check);
    if (!disagrees) return false;
    escape_terminal(stderr, recording->file.path);
    fprintf(stderr, ": warning: %s\n", why.text);
    return true;
}

static cli_exit settle_replays(runner *job) {
    static const named_file as_played = {.label = "as played"};
    const command_line *call = job->call;
    const arguments *given = job->given;
    if (call->in_place_of && !has_replaced(given, call->in_place_of)) return CLI_WRONG_CALL;
    if (call->param && call->settings.count == MAX_SETTINGS) {
        cli_complain("with a recording, tune takes at most %d of --set", MAX_SETTINGS - 1);
        return CLI_WRONG_CALL;
    }
    job->referees_disagree = cli_allocate(given->sources.count, sizeof(bool));
    job->played = new_run_set(given, &as_played);
    for (size_t i = 0; i < given->sources.count; i++) {
        const recorded_game *recording = given->recordings[i];
        job->played.logs[i] = shots_to_report(job, recording, &recording->log);
        job->referees_disagree[i] = warn_if_referees_disagree(recording);
    }
    return CLI_OK;
}

/* ---- Replays ---- */

/* Whether a message is from a script that the call is trying out: the behaviour that it named or,
 * if it named none, any script that was read from disk. The named behaviour is not in the roster,
 * so its messages have NO_BEHAVIOUR, unless it was loaded as a new version of one of the game's. */
static bool is_being_tried(const game_replay *replay, const timeline_mark *mark) {
    const char *named = replay->def.changes.behaviour;
    if (!named) return replay_read_from_disk(replay, mark->file);
    return mark->behaviour == NO_BEHAVIOUR || replay_has_new_version(replay, mark->behaviour) ||
           strcmp(mark->file, named) == 0;
}

/* Prints a replay's errors and warnings, and returns false at an error in a script that is being
 * tried. Messages from a script's recorded text are left out, since the report lists the game's own
 * errors. So are those from a script that was replaced, since it fires nothing. */
static bool show_messages(runner *job, const game_replay *replay) {
    for (uint32_t i = 0; i < replay->marks.count; i++) {
        const timeline_mark *mark = &replay->marks.items[i];
        bool tried = is_being_tried(replay, mark);
        if (tried || (replay_read_from_disk(replay, mark->file) &&
                      !replay_changes_apply_to(replay, mark->behaviour)))
            warnings_add(&job->warnings, mark->text);
        if (!tried || mark->kind != MARK_ERROR) continue;
        fprintf(stderr, "  note: at %.2f s of ", mark->time);
        escape_terminal(stderr, replay->recording->file.path);
        fputc('\n', stderr);
        return false;
    }
    return true;
}

static cli_exit explain_failure(runner *job, const game_replay *replay) {
    if (replay->bad_setting) return complain_of_setting(replay->error.text);
    job->failure = replay->error;
    cli_complain("%s", job->failure.text);
    return CLI_FAULT;
}

static bool setting_was_used(const run_set *runs, size_t index) {
    for (size_t i = 0; i < runs->count; i++)
        if (runs->replays[i]->setting_used[index]) return true;
    return false;
}

/* As names_exist, for the game's own scripts, which are known only once they have been replayed. If
 * one of them is faulty or was destroyed, its presets are unknown, so --preset is not checked. */
static bool names_were_replayed(const command_line *call, const run_set *runs) {
    LIST(loaded_behaviour) scripts = {0};
    bool all_known = true, exist = true;
    for (size_t i = 0; i < runs->count; i++) {
        const game_replay *replay = runs->replays[i];
        for (uint32_t j = NO_BEHAVIOUR + 1; j < replay->roster.behaviours.count; j++) {
            if (!replay_changes_apply_to(replay, j)) continue;
            loaded_behaviour script = {replay->roster.behaviours.items[j].name, replay->world,
                                       replay_behaviour(replay, j)};
            all_known &= !aim_behaviour_error(script.world, script.handle);
            if (!LIST_ADD(scripts, script)) cli_out_of_memory();
        }
    }
    for (size_t i = 0; exist && i < call->settings.count; i++) {
        const setting *item = &call->settings.items[i];
        if (item->kind == SET_PARAM && !setting_was_used(runs, i))
            exist = require_param(item->name, scripts.items, scripts.count);
    }
    if (exist && call->preset && all_known)
        exist = require_preset(call->preset, scripts.items, scripts.count);
    free(scripts.items);
    return exist;
}

static void note_replayed_presets(run_set *runs, const game_replay *replay) {
    note_presets(runs, replay->world, replay->stand_in);
    for (uint32_t i = NO_BEHAVIOUR + 1; i < replay->roster.behaviours.count; i++)
        if (runs->behaviour->path ? replay_has_new_version(replay, i)
                                  : replay_changes_apply_to(replay, i))
            note_presets(runs, replay->world, replay_behaviour(replay, i));
}

/* A fault in a behaviour that the call named ends the replays. A fault in one of the game's own
 * scripts does not, since there is still a report to make. */
static cli_exit play_replays(runner *job, const run_request *request, run_set *runs) {
    const setting *trial = request->trial;
    const command_line *call = job->call;
    const char *named = runs->behaviour->path;
    job->settings = call->settings;
    if (trial) job->settings.items[job->settings.count++] = *trial;
    if (named) runs->absolute_path = path_resolve(named);
    if (named && !runs->absolute_path) runs->absolute_path = cli_need(print_new("%s", named));
    replay_def def = {.from_disk = !call->as_recorded,
                      .changes = {runs->absolute_path, call->in_place_of, request->preset,
                                  .settings = &job->settings}};

    runs->replays = (game_replay **)cli_allocate(runs->count, sizeof(game_replay *));
    bool sound = true;
    for (size_t i = 0; i < runs->count && (sound || !named); i++) {
        def.referees_disagree = job->referees_disagree[i];
        /* tune compares its trials with each other, so they all need the same referee. */
        def.referees_all = trial && def.referees_disagree;
        game_replay *replay = cli_need(replay_open(job->given->recordings[i], &def));
        runs->replays[i] = replay;
        show_progress(request, i, runs->count);
        replay_run(replay, SIZE_MAX);
        cli_progress("");
        runs->logs[i] = shots_to_report(job, replay->recording, &replay->log);
        sound &= show_messages(job, replay);
        if (replay->failed) return explain_failure(job, replay);
        note_replayed_presets(runs, replay);
    }
    if (!named && !names_were_replayed(call, runs)) return CLI_WRONG_CALL;
    return sound ? CLI_OK : CLI_FAULT;
}

/* ---- The runner ---- */

cli_exit runner_open(runner *job, const command_line *call, const arguments *given) {
    *job = (runner){call, given, .duel = call->duel};
    if (given->scene) return settle_scene(job);
    if (given->behaviours.count > 0 && !names_exist(call, &given->behaviours))
        return CLI_WRONG_CALL;
    return given->traces ? settle_duel(job) : settle_replays(job);
}

cli_exit runner_play(runner *job, run_request request, run_set *out) {
    static const named_file on_disk = {.label = "now"}, recorded = {.label = "as recorded"},
                            in_scene = {.label = "the scene"};
    const arguments *given = job->given;
    const named_file *own = given->scene             ? &in_scene
                            : job->call->as_recorded ? &recorded
                                                     : &on_disk;
    *out = new_run_set(given, request.behaviour ? request.behaviour : own);
    out->preset = request.preset;
    cli_exit result = (given->scene    ? play_scene
                       : given->traces ? play_duels
                                       : play_replays)(job, &request, out);
    cli_progress("");
    return result;
}

void runner_close(runner *job) {
    run_set_free(&job->played);
    free(job->referees_disagree);
    free(job->scenes);
}
