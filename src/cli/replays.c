/* Sets up and runs the command's replays, and says what goes wrong. */
#include "cli/replays.h"

#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "cli/params.h"
#include "cli/report/escape.h"
#include "playtest/replay/audit.h"

static void list_behaviours(const inputs *in) {
    for (size_t i = 0; i < in->traces.count; i++) {
        const Cast *cast = &in->fights[i]->cast;
        fputs("  ", stderr);
        escape_terminal(stderr, in->traces.items[i].label);
        fputs(cast->behaviours.count > 1 ? " has:" : " has no behaviours", stderr);
        for (uint32_t j = NO_BEHAVIOUR + 1; j < cast->behaviours.count; j++) {
            fputc(' ', stderr);
            escape_terminal(stderr, cast->behaviours.items[j].name);
        }
        fputc('\n', stderr);
    }
}

/* "grunt", "grunt.lua" and any path to that are the same. NULL, with a complaint, if it is none. */
static const char *find_name(const inputs *in, const char *typed) {
    const char *name = path_name(typed);
    char bare[sizeof in->fights[0]->cast.behaviours.items->name];
    size_t size = strlen(name) - (path_ends(name, ".lua") ? strlen(".lua") : 0);
    print_to(bare, sizeof bare, "%.*s", (int)size, name);
    ak_nearest nearest = ak_nearest_to(bare);
    for (size_t i = 0; i < in->traces.count; i++) {
        const Cast *cast = &in->fights[i]->cast;
        for (uint32_t j = NO_BEHAVIOUR + 1; j < cast->behaviours.count; j++) {
            const cast_behaviour *b = &cast->behaviours.items[j];
            if (strcmp(b->name, bare) == 0 || strcmp(b->path, typed) == 0) return b->name;
            ak_nearest_try(&nearest, b->name);
        }
    }
    cli_complain("--in-place-of: the game ran no behaviour named %s%s", typed,
                 did_you_mean("", nearest.best).text);
    list_behaviours(in);
    return NULL;
}

static behaviour_results room_for_results(const inputs *in, const input *behaviour) {
    size_t count = in->traces.count;
    return (behaviour_results){.behaviour = behaviour,
                               .traces = in->traces.items,
                               .results = cli_allocate(count, sizeof(duel_result)),
                               .count = count,
                               .fights = cli_allocate(count, sizeof(fight_results))};
}

bool replays_warn_of_referee(const Fight *fight) {
    Message warning;
    Audit *audit = cli_need(audit_open(fight));
    bool disagrees = audit_disagrees(audit, &warning);
    audit_close(audit);
    if (!disagrees) return false;
    escape_terminal(stderr, fight->recording.path);
    fprintf(stderr, ": warning: %s\n", warning.text);
    return true;
}

cli_exit replays_settle(replays *job, const options *call, const inputs *in) {
    static const input as_played = {.label = "as played"};
    *job = (replays){call, in, .played = room_for_results(in, &as_played)};
    if (call->in_place_of) job->only = find_name(in, call->in_place_of);
    if (call->in_place_of && !job->only) return CLI_WRONG_CALL;
    if (call->param && call->settings.count == MAX_SETTINGS) {
        cli_complain("with a recording, tune takes at most %d of --set", MAX_SETTINGS - 1);
        return CLI_WRONG_CALL;
    }
    for (size_t i = 0; i < in->traces.count; i++) {
        job->played.fights[i] =
            fight_results_make(in->fights[i], NULL, job->only, &job->played.results[i]);
        job->disagrees |= replays_warn_of_referee(in->fights[i]);
    }
    return CLI_OK;
}

static bool is_from_disk(const Replay *r, const char *path) {
    uint32_t index = table_get(&r->scripts.paths, table_key_of_text(path));
    return index != NOWHERE && r->scripts.files.items[index].found;
}

/* A script that stands in is none of the cast's, unless it is a version of one. */
static bool is_being_tried(const Replay *r, const fight_mark *mark) {
    const char *tried = r->def.changes.behaviour;
    if (!tried) return is_from_disk(r, mark->file);
    return mark->behaviour == NO_BEHAVIOUR || changes_reload(&r->changes, mark->behaviour) ||
           strcmp(mark->file, tried) == 0;
}

/* Returns false at a fault in a script that is being tried. What only the recorded text has is
 * among the game's own errors, and a script that was replaced fires nothing. */
static bool show_messages(replays *job, const Replay *r) {
    for (uint32_t i = 0; i < r->marks.count; i++) {
        const fight_mark *mark = &r->marks.items[i];
        bool tried = is_being_tried(r, mark);
        if (tried ||
            (is_from_disk(r, mark->file) && !changes_apply_to(&r->changes, mark->behaviour)))
            log_once(&job->log, mark->text);
        if (!tried || mark->kind != MARK_ERROR) continue;
        fprintf(stderr, "  note: at %.2f s of ", mark->time);
        escape_terminal(stderr, r->fight->recording.path);
        fputc('\n', stderr);
        return false;
    }
    return true;
}

static cli_exit explain_failure(replays *job, const Replay *r) {
    if (r->changes.error.text[0]) return log_bad_setting(r->changes.error.text);
    job->failure = r->error;
    cli_complain("%s", job->failure.text);
    return CLI_FAULT;
}

Replay *replays_run_whole(const Fight *fight, replay_def def, bool referees_disagree) {
    Replay *r = cli_need(replay_open(fight, &def));
    if (referees_disagree && !def.referees_all) {
        while (r->identical && replay_run(r, 1)) continue;
        if (r->identical) return r;
        replay_close(r);
        def.referees_all = true;
        r = cli_need(replay_open(fight, &def));
    }
    replay_run(r, SIZE_MAX);
    return r;
}

cli_exit replays_play(replays *job, const input *behaviour, const setting *trial,
                      behaviour_results *out) {
    static const input on_disk = {.label = "now"}, recorded = {.label = "as recorded"};
    const options *call = job->call;
    const input *own = call->as_recorded ? &recorded : &on_disk;
    *out = room_for_results(job->in, behaviour ? behaviour : own);
    job->settings = call->settings;
    if (trial) job->settings.items[job->settings.count++] = *trial;
    out->whole_path = behaviour ? path_resolve(behaviour->path) : NULL;
    if (behaviour && !out->whole_path) out->whole_path = cli_need(print_new("%s", behaviour->path));
    replay_def def = {
        .from_disk = !call->as_recorded,
        .referees_all = trial && job->disagrees,
        .changes = {out->whole_path, job->only, call->preset, .settings = &job->settings}};
    bool sound = true;
    for (size_t i = 0; i < out->count && (sound || !behaviour); i++) {
        Replay *r = replays_run_whole(job->in->fights[i], def, job->disagrees);
        out->fights[i] = fight_results_make(r->fight, r, job->only, &out->results[i]);
        sound &= show_messages(job, r);
        if (r->failed) return explain_failure(job, r);
    }
    if (!behaviour && !params_were_replayed(call, out)) return CLI_WRONG_CALL;
    return sound ? CLI_OK : CLI_FAULT;
}

void replays_finish(replays *job) {
    log_finish(&job->log, false);
    report_free(&job->played);
}
