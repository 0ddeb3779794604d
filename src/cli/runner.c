/* Makes the runs that eval and tune score, and says what goes wrong in them. */
#include "cli/runner.h"

#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "cli/escape.h"

/* ---- A behaviour's runs ---- */

static run_set new_run_set(const arguments *given, const named_file *behaviour) {
    size_t count = given->sources.count;
    return (run_set){behaviour, count, cli_allocate(count, sizeof(shot_log)),
                     .borrows_shots = given->recordings != NULL};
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
static cli_exit play_duels(runner *job, const setting *trial, run_set *runs) {
    solo_world_def def = command_line_world(job->call, runs->behaviour->path);
    def.trial = trial;
    cli_exit result = CLI_OK;
    for (size_t i = 0; i < runs->count && result == CLI_OK; i++) {
        const trace *movement = &job->given->traces[i];
        solo_world solo;
        duel_equip(&job->duel, movement, &def);
        if (warnings_open_world(&job->warnings, &solo, def) &&
            duel_play(&job->duel, movement, &solo, false, &runs->logs[i])) {
            warnings_clear_world(&job->warnings, &solo);
        } else {
            result = complain_of_world(&solo);
        }
        solo_world_close(&solo);
    }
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

/* A fault in a behaviour that the call named ends the replays. A fault in one of the game's own
 * scripts does not, since there is still a report to make. */
static cli_exit play_replays(runner *job, const setting *trial, run_set *runs) {
    const command_line *call = job->call;
    const char *named = runs->behaviour->path;
    job->settings = call->settings;
    if (trial) job->settings.items[job->settings.count++] = *trial;
    if (named) runs->absolute_path = path_resolve(named);
    if (named && !runs->absolute_path) runs->absolute_path = cli_need(print_new("%s", named));
    replay_def def = {.from_disk = !call->as_recorded,
                      .changes = {runs->absolute_path, call->in_place_of, call->preset,
                                  .settings = &job->settings}};

    runs->replays = (game_replay **)cli_allocate(runs->count, sizeof(game_replay *));
    bool sound = true;
    for (size_t i = 0; i < runs->count && (sound || !named); i++) {
        def.referees_disagree = job->referees_disagree[i];
        /* tune compares its trials with each other, so they all need the same referee. */
        def.referees_all = trial && def.referees_disagree;
        game_replay *replay = cli_need(replay_open(job->given->recordings[i], &def));
        runs->replays[i] = replay;
        replay_run(replay, SIZE_MAX);
        runs->logs[i] = shots_to_report(job, replay->recording, &replay->log);
        sound &= show_messages(job, replay);
        if (replay->failed) return explain_failure(job, replay);
    }
    if (!named && !names_were_replayed(call, runs)) return CLI_WRONG_CALL;
    return sound ? CLI_OK : CLI_FAULT;
}

/* ---- The runner ---- */

cli_exit runner_open(runner *job, const command_line *call, const arguments *given) {
    *job = (runner){call, given, .duel = call->duel};
    return given->traces ? settle_duel(job) : settle_replays(job);
}

cli_exit runner_play(runner *job, const named_file *behaviour, const setting *trial, run_set *out) {
    static const named_file on_disk = {.label = "now"}, recorded = {.label = "as recorded"};
    if (!behaviour) behaviour = job->call->as_recorded ? &recorded : &on_disk;
    *out = new_run_set(job->given, behaviour);
    return job->given->traces ? play_duels(job, trial, out) : play_replays(job, trial, out);
}

void runner_close(runner *job) {
    run_set_free(&job->played);
    free(job->referees_disagree);
}
