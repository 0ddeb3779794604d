/* What the forms of a report share, and the CSV file of shots. */
#include "cli/report.h"

#include <stdlib.h>
#include <string.h>

#include "cli/escape.h"

/* ---- What the forms share ---- */

report report_of(const runner *job, const run_set *sets, size_t count) {
    report all = {job->given, job->call, .sets = sets, .count = count};
    if (job->given->traces) all.duel = &job->duel;
    if (job->given->recordings) all.played = &job->played;
    if (!job->failure.text[0]) return all;
    return (report){job->given, job->call, .played = &job->played, .failure = job->failure.text};
}

score report_script_score(const run_set *runs, uint32_t script) {
    const shot_log **logs = (const shot_log **)cli_allocate(runs->count, sizeof(const shot_log *));
    for (size_t i = 0; i < runs->count; i++) logs[i] = &runs->logs[i];
    shot_selection selection = every_shot();
    selection.behaviour = script;
    score total;
    if (!score_logs(logs, runs->count, &selection, &total)) cli_out_of_memory();
    free((void *)logs);
    return total;
}

short_text report_time(double seconds) {
    if (isinf(seconds)) return formatted("never");
    return formatted("%.*f s", seconds < 1 ? 2 : 1, seconds);
}

duel_number report_number(const duel_setup *duel, int which) {
    const duel_number numbers[DUEL_NUMBERS] = {
        {"distance", "distance", duel->distance, duel->inferred.distance},
        {"speed", "speed", duel->weapon.speed, duel->inferred.speed},
        {"radius", "radius", duel->radius, duel->inferred.radius},
        {"teleport-speed", "teleport_speed", duel->teleport_speed, duel->inferred.teleport_speed},
    };
    return numbers[which];
}

bool report_inferred(FILE *out, const report *all) {
    bool any = false;
    for (int i = 0; all->duel && i < DUEL_NUMBERS; i++) {
        duel_number number = report_number(all->duel, i);
        if (!number.inferred) continue;
        fprintf(out, "%s --%s=%g", any ? "" : "Not given, so inferred:", number.flag, number.value);
        any = true;
    }
    if (any) fputc('\n', out);
    return any;
}

/* The caller frees the scores. They are all empty if `runs` is NULL. */
static score *score_each(const run_set *runs, size_t source, shot_grouping grouping, size_t count) {
    score *scores = cli_allocate(count, sizeof *scores);
    if (runs && !score_groups(&runs->logs[source], NULL, grouping, scores, count))
        cli_out_of_memory();
    return scores;
}

subtotal_list report_subtotals(const report *all, const run_set *replayed, size_t source,
                               shot_grouping grouping) {
    const game_roster *roster = &all->given->recordings[source]->roster;
    uint32_t count = grouping == BY_TARGET ? roster->targets.count : roster->behaviours.count;
    score *before = score_each(all->played, source, grouping, count);
    score *after = score_each(replayed, source, grouping, count);
    subtotal_list list = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (before[i].fired + before[i].held + after[i].fired + after[i].held == 0) continue;
        if (!LIST_ADD(list, (subtotal){i, before[i], after[i]})) cli_out_of_memory();
    }
    free(before);
    free(after);
    return list;
}

/* ---- The file of shots ---- */

#define SHOT_COLUMNS "t,x,y,vx,vy,z,vz,trace,behaviour,pellet,scored,hit,pass,status"
#define REPLAY_COLUMNS ",shooter,target"
#define DAMAGE_COLUMNS ",damage,direct,stopped_by"

static void skip_columns(const char **text, const char *columns) {
    if (strncmp(*text, columns, strlen(columns)) == 0) *text += strlen(columns);
}

/* The files of 0.2.0 and earlier lack the columns of damage. */
static bool is_file_of_shots(file_bytes start) {
    if (strncmp(start.data, SHOT_COLUMNS, strlen(SHOT_COLUMNS)) != 0) return false;
    const char *rest = start.data + strlen(SHOT_COLUMNS);
    skip_columns(&rest, REPLAY_COLUMNS);
    skip_columns(&rest, DAMAGE_COLUMNS);
    return *rest == '\n';
}

const output_kind shots_output = {"a file of shots that eval wrote", is_file_of_shots};

/* The behaviour that the call named, or else the scene's or the game's own that fired the shot. */
static const char *behaviour_of(const report *all, const run_set *runs, size_t source,
                                const run_shot *shot) {
    if (runs->scene) return path_name(runs->scene->scripts.items[shot->behaviour].path.text);
    if (runs->behaviour->path) return runs->behaviour->label;
    return all->given->recordings[source]->roster.behaviours.items[shot->behaviour].file;
}

static void put_shot(FILE *out, const report *all, const run_set *runs, size_t source,
                     const run_shot *shot) {
    aim_vec3 origin = shot->aim.origin, velocity = shot->aim.velocity;
    fprintf(out, "%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,", shot->launch, origin.x, origin.y,
            velocity.x, velocity.y, origin.z, velocity.z);
    const named_file *sources = all->given->sources.items;
    unsigned long long seed = all->call->seed + source;
    escape_csv(out, runs->scene ? formatted("%s seed=%llu", sources->label, seed).text
                                : sources[source].label);
    fputc(',', out);
    escape_csv(out, behaviour_of(all, runs, source, shot));
    fprintf(out, ",%d,%d,%d,", shot->pellet, shot_is_scored(shot), shot->outcome == AIM_HIT);
    if (shot_is_scored(shot)) fprintf(out, "%.17g", shot->pass.radii);
    fprintf(out, ",%s", shot_status_name(shot->aim.status));
    if (!all->duel) fprintf(out, ",%u,%u", shot->shooter + 1, shot->target + 1);
    fprintf(out, ",%.17g,%d,%s\n", shot->damage, shot->direct, shot_stopper_name(shot));
}

static void put_shots(FILE *out, const report *all, const run_set *runs) {
    for (size_t source = 0; source < runs->count; source++) {
        const shot_log *log = &runs->logs[source];
        for (uint32_t i = 0; i < log->count; i++)
            if (log->items[i].aim.fire) put_shot(out, all, runs, source, &log->items[i]);
    }
}

void report_shots(FILE *out, const void *user) {
    const report *all = user;
    fprintf(out, "%s%s%s\n", SHOT_COLUMNS, all->duel ? "" : REPLAY_COLUMNS, DAMAGE_COLUMNS);
    if (all->played && all->failure) put_shots(out, all, all->played);
    for (size_t i = 0; i < all->count; i++) put_shots(out, all, &all->sets[i]);
}
