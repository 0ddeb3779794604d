/* Eval's results as tables for people to read, with notes on what the numbers leave out. */
#include <stdlib.h>

#include "cli/escape.h"
#include "cli/report.h"

/* ---- Columns and notes ---- */

/* The width that a column needs once it also holds `text`. */
static size_t widen(size_t width, const char *text) {
    size_t length = escape_length(text);
    return length > width ? length : width;
}

static void print_name(FILE *out, const char *name, size_t width) {
    escape_terminal(out, name);
    fprintf(out, "%*s", (int)(width - escape_length(name)), "");
}

typedef struct table {
    FILE *out;
    const report *all;
    const run_set *runs; /* The runs that are being printed. NULL for a replay that failed. */
    size_t name_width;   /* The width of the first column. */
    size_t trace_width;  /* The width of the second column, of traces or of presets. */
    bool needs_gap;      /* The next note is the first, and needs a blank line above it. */
    bool shows_damage;
} table;

static bool damage_is_not_hits(const run_set *runs) {
    for (size_t i = 0; runs && i < runs->count; i++) {
        const shot_log *log = &runs->logs[i];
        for (uint32_t j = 0; j < log->count; j++)
            if (log->items[j].damage != (log->items[j].outcome == AIM_HIT)) return true;
    }
    return false;
}

/* While every hit deals 1, a column of damage would only repeat the hit rate. */
static bool needs_damage_column(const report *all) {
    for (size_t i = 0; i < all->count; i++)
        if (damage_is_not_hits(&all->sets[i])) return true;
    return damage_is_not_hits(all->played);
}

/* A score that is printed `in_full` also has its interval and its median pass. */
static void print_score_header(const table *t, bool in_full) {
    fprintf(t->out, " %7s %6s %9s", "shots", "hits", "hit rate");
    if (in_full) fprintf(t->out, " %14s %12s", "95% interval", "median pass");
    if (t->shows_damage) fprintf(t->out, " %14s", "damage a shot");
}

static void print_score(const table *t, const score *total, bool in_full) {
    fprintf(t->out, " %7zu %6zu", total->scored, total->hits);
    if (total->scored == 0) {
        fprintf(t->out, " %9s", "-");
        if (in_full) fprintf(t->out, " %14s %12s", "-", "-");
        if (t->shows_damage) fprintf(t->out, " %14s", "-");
        return;
    }
    fprintf(t->out, " %8.1f%%", 100 * score_hit_rate(total));
    rate_interval interval = score_interval(total);
    if (in_full)
        fprintf(t->out, " %14s %6.1f radii",
                formatted("%.1f - %.1f%%", 100 * interval.low, 100 * interval.high).text,
                total->median_pass);
    if (t->shows_damage)
        fprintf(t->out, " %14g", round_to_digits(total->damage / (double)total->scored, 3));
}

static FILE *start_note(table *t) {
    fputs(t->needs_gap ? "\nnote: " : "note: ", t->out);
    t->needs_gap = false;
    return t->out;
}

static FILE *start_behaviour_note(table *t, const run_set *runs) {
    start_note(t);
    escape_terminal(t->out, runs->behaviour->label);
    if (t->all->call->each_preset && runs->preset && *runs->preset) {
        fputs(" with the preset ", t->out);
        escape_terminal(t->out, runs->preset);
    }
    return t->out;
}

/* Counts the shots that were only a best effort, and those that were held. */
static void print_shot_notes(table *t, const run_set *runs, const score *total) {
    for (int status = AIM_OK + 1; status < STATUS_COUNT; status++) {
        if (total->statuses[status] == 0) continue;
        fprintf(start_behaviour_note(t, runs), ": for %zu of %zu shots, %s%s\n",
                total->statuses[status], total->fired,
                status == AIM_RATE_OUT_OF_REACH
                    ? "the rate given to shot:accuracy was out of reach, as the target was too "
                      "hard (or too easy) to hit"
                    : aim_status_text((aim_status)status),
                status == AIM_NOT_GUARANTEED && t->all->duel
                    ? " (spare needs a --max-speed that the target keeps "
                      "to, and a safe aim within its limit)"
                    : "");
    }
    if (total->held > 0)
        fprintf(start_behaviour_note(t, runs), " held %zu of %zu shots, which are not scored\n",
                total->held, total->held + total->fired);
}

/* ---- Duels: a row for each behaviour on each trace ---- */

static const char all_traces[] = "all traces";

static void print_duel_names(const table *t, const char *behaviour, const char *trace_name) {
    print_name(t->out, behaviour, t->name_width + 2);
    print_name(t->out, trace_name, t->trace_width);
}

static void print_duel_row(const table *t, const char *trace_name, score total) {
    print_duel_names(t, t->runs->behaviour->label, trace_name);
    print_score(t, &total, true);
    fputc('\n', t->out);
}

static void print_duel_notes(table *t, const run_set *runs) {
    score total = run_set_total(runs);
    print_shot_notes(t, runs, &total);
    if (total.fired + total.held == 0)
        fputs(" never fired: the trace is shorter than --interval, or its attack had no volley in "
              "it\n",
              start_behaviour_note(t, runs));
    if (total.fired > 0 && total.scored == 0)
        fputs(" has no score: a teleport or the trace's end fell in the life of every shot\n",
              start_behaviour_note(t, runs));
}

static void print_duels(FILE *out, const report *all) {
    const file_list *traces = &all->given->sources;
    bool several = traces->count > 1;
    table t = {out,
               all,
               .name_width = widen(0, "behaviour"),
               .trace_width = widen(0, several ? all_traces : "trace"),
               .needs_gap = true,
               .shows_damage = needs_damage_column(all)};
    for (size_t i = 0; i < all->count; i++)
        t.name_width = widen(t.name_width, all->sets[i].behaviour->label);
    for (size_t i = 0; i < traces->count; i++)
        t.trace_width = widen(t.trace_width, traces->items[i].label);

    print_duel_names(&t, "behaviour", "trace");
    print_score_header(&t, true);
    fputc('\n', out);
    for (t.runs = all->sets; t.runs < all->sets + all->count; t.runs++) {
        if (t.runs > all->sets && several) fputc('\n', out);
        for (size_t i = 0; i < traces->count; i++)
            print_duel_row(&t, traces->items[i].label, run_set_score(t.runs, i, 1));
        if (several) print_duel_row(&t, all_traces, run_set_total(t.runs));
    }
    for (size_t i = 0; i < all->count; i++) print_duel_notes(&t, &all->sets[i]);
}

/* ---- Recordings: a table for each, with the shots as played beside those of a replay ---- */

static const char all_recordings[] = "all recordings";

static void print_comparison_header(const table *t) {
    int played_width = t->shows_damage ? 42 : 27; /* A short score, and the gap after it. */
    fprintf(t->out, "%*s   %-*s", (int)t->name_width, "", t->runs ? played_width : 0, "as played");
    if (t->runs) escape_terminal(t->out, t->runs->behaviour->label);
    fprintf(t->out, "\n%*s", (int)t->name_width, "");
    print_score_header(t, !t->runs);
    if (t->runs) {
        fputs("  ", t->out);
        print_score_header(t, true);
    }
    fputc('\n', t->out);
}

static void print_comparison(const table *t, const char *name, score played, score replayed) {
    print_name(t->out, name, t->name_width);
    print_score(t, &played, !t->runs);
    if (t->runs) {
        fputs("  ", t->out);
        print_score(t, &replayed, true);
    }
    fputc('\n', t->out);
}

/* Ends a table with the joint score of `count` recordings, starting from number `first`. */
static void print_total(const table *t, const char *name, size_t first, size_t count) {
    print_comparison(t, name, run_set_score(t->all->played, first, count),
                     t->runs ? run_set_score(t->runs, first, count) : (score){0});
    fputc('\n', t->out);
}

static void print_subtotals(const table *t, size_t source, shot_grouping grouping) {
    const game_roster *roster = &t->all->given->recordings[source]->roster;
    subtotal_list list = report_subtotals(t->all, t->runs, source, grouping);
    for (uint32_t i = 0; i < list.count; i++) {
        const subtotal *part = &list.items[i];
        short_text name = grouping == BY_TARGET
                              ? formatted("at %s", roster_target_name(roster, part->index).text)
                              : formatted("%s", roster->behaviours.items[part->index].name);
        print_comparison(t, name.text, part->played, part->replayed);
    }
    free(list.items);
}

static void print_recording(const table *t, size_t source) {
    escape_terminal(t->out, t->all->given->sources.items[source].label);
    fprintf(t->out, ", %.1f s\n", t->all->given->recordings[source]->roster.time);
    print_comparison_header(t);
    print_subtotals(t, source, BY_BEHAVIOUR);
    print_subtotals(t, source, BY_TARGET);
    print_total(t, "total", source, 1);
}

static FILE *start_recording_note(const table *t, size_t source) {
    const file_list *sources = &t->all->given->sources;
    fputs("note: ", t->out);
    if (sources->count == 1) return t->out;
    escape_terminal(t->out, sources->items[source].label);
    fputs(": ", t->out);
    return t->out;
}

/* Names the game's scripts that have changed or gone since the recording. A script that the call's
 * behaviour replaced fired no shot, so it gets no note. */
static void print_script_notes(const table *t, size_t source) {
    const game_replay *replay = t->runs->replays[source];
    const replay_changes *changes = &replay->def.changes;
    if (changes->behaviour && !changes->in_place_of) return;
    for (uint32_t i = 0; i < replay->scripts.count; i++) {
        const script_file *file = &replay->scripts.items[i];
        script_state state = script_state_of(replay, file);
        uint32_t behaviour = roster_behaviour_at(&replay->roster, file->path);
        if (changes->behaviour && behaviour != NOWHERE &&
            replay_changes_apply_to(replay, behaviour))
            continue;
        if (state != SCRIPT_CHANGED && state != SCRIPT_NOT_FOUND) continue;
        escape_terminal(start_recording_note(t, source), file->path);
        fputs(state == SCRIPT_CHANGED ? " differs from the recorded text\n"
                                      : " was not found on disk, so it ran as recorded\n",
              t->out);
    }
}

static bool has_reload(const recorded_game *recording) {
    for (uint32_t i = 0; i < recording->marks.count; i++)
        if (recording->marks.items[i].kind == MARK_RELOAD) return true;
    return false;
}

static void print_replay_notes(const table *t, size_t source) {
    const game_replay *replay = t->runs->replays[source];
    print_script_notes(t, source);
    fputs(replay->identical
              ? "every shot was aimed exactly as in the game\n"
              : "some shots differ from the game's, so aimkit worked out whether those would hit\n",
          start_recording_note(t, source));
    if (!replay->identical && replay->def.from_disk && !replay->def.changes.behaviour &&
        has_reload(replay->recording))
        fputs("the game reloaded a script as it played; --as-recorded replays each version\n",
              start_recording_note(t, source));
}

/* Prints the tables and the notes for one behaviour's replays. */
static void print_replays(table *t) {
    size_t count = t->all->given->sources.count;
    for (size_t i = 0; i < count; i++) print_recording(t, i);
    if (count > 1) {
        print_comparison_header(t);
        print_total(t, all_recordings, 0, count);
    }
    const run_set *noted = t->runs ? t->runs : t->all->played;
    score total = run_set_total(noted);
    print_shot_notes(t, noted, &total);
    if (total.fired + total.held == 0) fputs("note: no shot was fired\n", t->out);
    if (total.fired > total.scored)
        fprintf(
            t->out,
            "note: %zu of %zu shots fired are not scored: void, or still in flight at the end\n",
            total.fired - total.scored, total.fired);
    for (size_t i = 0; t->runs && i < count; i++) print_replay_notes(t, i);
}

static void print_errors(FILE *out, const recorded_game *recording, const char *label) {
    enum { MOST_ERRORS = 20 };
    size_t errors = 0;
    for (uint32_t i = 0; i < recording->marks.count; i++) {
        const timeline_mark *mark = &recording->marks.items[i];
        if (mark->kind != MARK_ERROR || ++errors > MOST_ERRORS) continue;
        if (errors == 1) {
            fputs("\nErrors that the game logged in ", out);
            escape_terminal(out, label);
            fputs(":\n", out);
        }
        fprintf(out, "%9.2f s  ", mark->time);
        escape_lines(out, mark->text);
    }
    if (errors > MOST_ERRORS)
        fprintf(out, "  and %zu more, which --json lists\n", errors - MOST_ERRORS);
}

static void print_recordings(FILE *out, const report *all) {
    const arguments *given = all->given;
    table t = {out, all, .name_width = widen(0, all_recordings),
               .shows_damage = needs_damage_column(all)};
    for (size_t i = 0; i < given->sources.count; i++) {
        const game_roster *roster = &given->recordings[i]->roster;
        for (uint32_t j = 0; j < roster->behaviours.count; j++)
            t.name_width = widen(t.name_width, roster->behaviours.items[j].name);
        for (uint32_t j = 0; j < roster->targets.count; j++)
            t.name_width =
                widen(t.name_width, formatted("at %s", roster_target_name(roster, j).text).text);
    }
    if (all->failure) print_replays(&t);
    for (size_t i = 0; i < all->count; i++) {
        t.runs = &all->sets[i];
        if (i > 0) fputc('\n', out);
        print_replays(&t);
    }
    fputs(all->failure ? "note: the replay failed, so these are only the shots as played\n"
                       : REPORT_NO_DODGING,
          out);
    for (size_t i = 0; i < given->sources.count; i++)
        print_errors(out, given->recordings[i], given->sources.items[i].label);
}

/* ---- Scenes, and any source under --each-preset: a row for each behaviour and preset ---- */

static const char all_turrets[] = "all turrets", no_preset[] = "(defaults)";

static void print_rate_names(const table *t, const char *behaviour, const char *preset) {
    print_name(t->out, behaviour, t->name_width + (t->trace_width > 0 ? 2 : 0));
    if (t->trace_width > 0) print_name(t->out, preset, t->trace_width);
}

/* `damage` is NULL but for a scene. */
static void print_rate_row(const table *t, const char *name, score total, double seconds,
                           const scene_damage *damage) {
    const char *preset = t->runs->preset;
    print_rate_names(t, name, !preset ? "" : *preset ? preset : no_preset);
    print_score(t, &total, false);
    fprintf(t->out, " %16g", round_to_digits(seconds > 0 ? total.damage / seconds : 0, 3));
    if (damage) {
        const damage_tally *player = &damage->player;
        short_text time = report_time(time_to_kill(damage, tally_rate(player)));
        fprintf(t->out, " %13s", player->runs > 0 ? time.text : "-");
        if (player->runs > 1 && player->damage > 0)
            fprintf(t->out, "  %s - %s", report_time(time_to_kill(damage, player->highest)).text,
                    report_time(time_to_kill(damage, player->lowest)).text);
    }
    fputc('\n', t->out);
}

static void print_rates_of(const table *t) {
    const scene_runs *scene = t->runs->scene;
    uint32_t counted = 0;
    for (uint32_t i = 0; scene && i < scene->scripts.count; i++)
        counted += scene->scripts.items[i].counts;
    const char *name = counted > 1 ? all_turrets : t->runs->behaviour->label;
    for (uint32_t i = 0; scene && i < scene->scripts.count; i++) {
        const scene_script *script = &scene->scripts.items[i];
        if (script->counts && counted == 1 && !t->runs->behaviour->path)
            name = path_name(script->path.text);
        if (script->counts && counted > 1)
            print_rate_row(t, path_name(script->path.text), report_script_score(t->runs, i),
                           script->damage.all.seconds, &script->damage);
    }
    print_rate_row(t, name, run_set_total(t->runs), t->runs->seconds, scene ? &scene->total : NULL);
    if (counted > 1 && t->runs + 1 < t->all->sets + t->all->count) fputc('\n', t->out);
}

static void print_scene_notes(table *t, const scene_runs *scene) {
    const scene_damage *total = &scene->total;
    const body_def *player = &scene->player;
    if (player->pilot == PILOT_YOU && player->patrol.count == 0)
        fputs("the player has no pilot, patrol or moves, so it stands still\n", start_note(t));
    if (player->healing > 0 && total->player.damage > 0)
        fprintf(start_note(t), "the time to kill leaves out the player's healing, of %g a second\n",
                player->healing);
    if (total->player.damage < total->all.damage)
        fputs("the time to kill counts only the shots at the player, not those at other targets\n",
              start_note(t));
    if (total->all.seconds < scene->seconds - STEP / 2)
        fputs("seconds with no turret on the field, or no target alive, are not counted\n",
              start_note(t));
}

void report_scene_notes(FILE *out, const run_set *runs) {
    print_scene_notes(&(table){.out = out}, runs->scene);
}

/* The error falls as the square root of the number of seeds. */
short_text report_seeds_advice(const run_set *runs) {
    static const double wanted = 5; /* percent */
    double off = 200 * tally_error(&runs->scene->total.all), excess = off / wanted;
    return formatted("may be off by %.0f%%; about --seeds=%.0f would bring that to %g%%", off,
                     round_to_digits((double)runs->count * excess * excess, 2), wanted);
}

/* Two standard errors of a twentieth are a tenth, which a designer would notice. */
static void print_rate_notes(table *t, const run_set *runs) {
    score total = run_set_total(runs);
    print_shot_notes(t, runs, &total);
    if (total.fired + total.held == 0) fputs(" never fired\n", start_behaviour_note(t, runs));
    const scene_runs *scene = runs->scene;
    if (scene && scene->won + scene->lost > 0)
        fprintf(start_behaviour_note(t, runs), ": the player won %d and lost %d of %zu fights\n",
                scene->won, scene->lost, runs->count);
    if (scene && tally_error(&scene->total.all) > 0.05)
        fprintf(start_behaviour_note(t, runs), ": the damage %s\n", report_seeds_advice(runs).text);
}

static table rate_table(FILE *out, const report *all) {
    table t = {out, all, .name_width = widen(0, all_turrets), .needs_gap = true};
    for (const run_set *runs = all->sets; runs < all->sets + all->count; runs++) {
        t.name_width = widen(t.name_width, runs->behaviour->label);
        for (uint32_t i = 0; runs->scene && i < runs->scene->scripts.count; i++)
            t.name_width = widen(t.name_width, path_name(runs->scene->scripts.items[i].path.text));
        if (all->call->each_preset)
            t.trace_width = widen(widen(t.trace_width, no_preset), runs->preset);
    }
    return t;
}

static void print_rates(FILE *out, const report *all) {
    table t = rate_table(out, all);
    print_rate_names(&t, "behaviour", "preset");
    print_score_header(&t, false);
    fprintf(out, " %16s%s\n", "damage a second",
            all->given->scene ? "  time to kill  between seeds" : "");
    if ((t.runs = all->played))
        print_rate_row(&t, t.runs->behaviour->label, run_set_total(t.runs), t.runs->seconds, NULL);
    for (t.runs = all->sets; t.runs < all->sets + all->count; t.runs++) print_rates_of(&t);
    for (size_t i = 0; i < all->count; i++) print_rate_notes(&t, &all->sets[i]);
    if (all->call->each_preset &&
        all->count == all->given->behaviours.count + !all->sets->behaviour->path)
        fputs("no behaviour in play has any presets\n", start_note(&t));
    if (all->given->scene) print_scene_notes(&t, all->sets->scene);
    if (all->played) fprintf(out, "%s" REPORT_NO_DODGING, t.needs_gap ? "\n" : "");
}

void report_table(FILE *out, const void *user) {
    const report *all = user;
    bool by_rates = all->given->scene || (all->call->each_preset && !all->failure);
    (by_rates ? print_rates : all->duel ? print_duels : print_recordings)(out, all);
}
