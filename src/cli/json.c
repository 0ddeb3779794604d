/* The results of eval and tune as JSON. docs/command.md lists the keys. */
#include <cJSON.h>
#include <math.h>
#include <stdlib.h>

#include "cli/escape.h"
#include "cli/report.h"

/* ---- Values ---- */

static void *allocate(size_t size) {
    return cli_need(malloc(size));
}

/* When memory runs out, cJSON silently leaves out the value that it was adding. With this allocator
 * the command exits instead, so no later call of cJSON needs its result checked. */
static cJSON *new_document(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
    return cJSON_CreateObject();
}

static void print_document(FILE *out, cJSON *document) {
    char *text = cli_need(cJSON_PrintUnformatted(document));
    fprintf(out, "%s\n", text);
    free(text);
    cJSON_Delete(document);
}

/* The number has as few digits as read back as the same double. cJSON's own numbers would not do:
 * it settles for 15 digits when they are only within a rounding error of the value. */
static cJSON *new_number(double value) {
    if (!isfinite(value)) return cJSON_CreateNull();
    int digits = 15;
    while (digits < 17 && round_to_digits(value, digits) != value) digits++;
    return cJSON_CreateRaw(formatted("%.*g", digits, value).text);
}

static void add_number(cJSON *object, const char *key, double value) {
    cJSON_AddItemToObject(object, key, new_number(value));
}

static void add_count(cJSON *object, const char *key, size_t count) {
    add_number(object, key, (double)count);
}

/* NULL becomes null. JSON must be UTF-8, and cJSON copies invalid bytes as they are, so they are
 * replaced first. */
static void add_text(cJSON *object, const char *key, const char *text) {
    char *valid = text ? cli_need(escape_invalid_utf8(text)) : NULL;
    cJSON_AddItemToObject(object, key, valid ? cJSON_CreateString(valid) : cJSON_CreateNull());
    free(valid);
}

static cJSON *append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

/* ---- Scores, and the duel ---- */

/* How long `count` of the traces or recordings last together, starting from number `first`. */
static double seconds_of(const report *all, size_t first, size_t count) {
    double seconds = 0;
    for (size_t i = first; i < first + count; i++) seconds += source_seconds(all->given, i);
    return seconds;
}

static void add_pair(cJSON *object, const char *key, double low, double high) {
    cJSON *ends = cJSON_AddArrayToObject(object, key);
    cJSON_AddItemToArray(ends, new_number(low));
    cJSON_AddItemToArray(ends, new_number(high));
}

/* `total` is NULL for a replay that failed. */
static void add_score(cJSON *object, const score *total, double seconds) {
    static const char *const nulls[] = {"shots", "hits", "hit_rate", "damage", "damage_rate"};
    if (!total) {
        for (size_t i = 0; i < COUNT_OF(nulls); i++) cJSON_AddNullToObject(object, nulls[i]);
        return;
    }
    add_count(object, "shots", total->scored);
    add_count(object, "hits", total->hits);
    add_number(object, "hit_rate", score_hit_rate(total));
    rate_interval interval = score_interval(total);
    add_pair(object, "hit_rate_interval", interval.low, interval.high);
    add_number(object, "damage", total->damage);
    add_number(object, "damage_rate", seconds > 0 ? total->damage / seconds : 0);
    add_number(object, "median_pass", total->median_pass);
    add_count(object, "fired", total->fired);
    add_count(object, "held", total->held);
    cJSON *statuses = cJSON_AddObjectToObject(object, "statuses");
    for (int status = AIM_OK; status < STATUS_COUNT; status++)
        if (total->statuses[status] > 0)
            add_count(statuses, shot_status_name((aim_status)status), total->statuses[status]);
}

static void add_played(cJSON *object, score played, double seconds) {
    add_score(cJSON_AddObjectToObject(object, "played"), &played, seconds);
}

static void add_duel(cJSON *document, const duel_setup *duel) {
    if (!duel) {
        cJSON_AddNullToObject(document, "duel");
        return;
    }
    cJSON *object = cJSON_AddObjectToObject(document, "duel"), *inferred = cJSON_CreateArray();
    for (int i = 0; i < DUEL_NUMBERS; i++) {
        duel_number number = report_number(duel, i);
        add_number(object, number.key, number.value > 0 ? number.value : NAN);
        if (number.inferred) cJSON_AddItemToArray(inferred, cJSON_CreateString(number.key));
    }
    add_number(object, "life", duel->life);
    cJSON_AddItemToObject(object, "inferred", inferred);
}

/* ---- What only a scene has. A time to kill is null if the player took no damage. ---- */

static void add_scene_score(cJSON *object, score total, const scene_damage *damage) {
    const damage_tally *player = &damage->player;
    add_score(object, &total, damage->all.seconds);
    add_pair(object, "damage_rate_range", damage->all.lowest, damage->all.highest);
    add_number(object, "time_to_kill", time_to_kill(damage, tally_rate(player)));
    add_pair(object, "time_to_kill_range", time_to_kill(damage, player->highest),
             time_to_kill(damage, player->lowest));
    add_number(object, "seconds", damage->all.seconds);
}

static void add_scene(cJSON *object, const report *all, const run_set *runs) {
    const scene_runs *scene = runs->scene;
    add_scene_score(object, run_set_total(runs), &scene->total);
    add_text(object, "scene", all->given->scene);
    add_count(object, "seeds", runs->count);
    add_number(object, "won", scene->won);
    add_number(object, "lost", scene->lost);
    cJSON *array = cJSON_AddArrayToObject(object, "by_behaviour");
    for (uint32_t i = 0; i < scene->scripts.count; i++) {
        const scene_script *script = &scene->scripts.items[i];
        if (!script->counts) continue;
        cJSON *item = append_object(array);
        add_scene_score(item, report_script_score(runs, i), &script->damage);
        add_text(item, "name", path_stem(script->path.text).text);
        add_text(item, "behaviour", script->path.text);
    }
}

/* ---- What only a recording has. From here on, `runs` is NULL if the replay failed. ---- */

static void add_subtotals(cJSON *array, const report *all, const run_set *runs, size_t source,
                          shot_grouping grouping) {
    const game_roster *roster = &all->given->recordings[source]->roster;
    subtotal_list list = report_subtotals(all, runs, source, grouping);
    for (uint32_t i = 0; i < list.count; i++) {
        const subtotal *part = &list.items[i];
        cJSON *object = append_object(array);
        add_score(object, runs ? &part->replayed : NULL, roster->time);
        add_played(object, part->played, roster->time);
        if (grouping == BY_TARGET) {
            add_count(object, "target", part->index + 1);
            add_text(object, "name", roster_target_name(roster, part->index).text);
            continue;
        }
        const roster_behaviour *behaviour = &roster->behaviours.items[part->index];
        add_text(object, "name", behaviour->name);
        add_text(object, "behaviour", part->index == NO_BEHAVIOUR ? NULL : behaviour->path);
    }
    free(list.items);
}

static void add_scripts(cJSON *array, const game_replay *replay) {
    static const char *const states[] = {
        [SCRIPT_SAME] = "same", [SCRIPT_CHANGED] = "changed", [SCRIPT_NOT_FOUND] = "not_found"};
    for (uint32_t i = 0; replay && i < replay->scripts.count; i++) {
        const script_file *file = &replay->scripts.items[i];
        script_state state = script_state_of(replay, file);
        if (state == SCRIPT_UNUSED) continue;
        cJSON *object = append_object(array);
        add_text(object, "state", states[state]);
        add_text(object, "path", file->path);
        add_text(object, "found", file->found);
    }
}

static void add_errors(cJSON *array, const recorded_game *recording) {
    for (uint32_t i = 0; i < recording->marks.count; i++) {
        const timeline_mark *mark = &recording->marks.items[i];
        if (mark->kind != MARK_ERROR) continue;
        cJSON *object = append_object(array);
        add_number(object, "time", mark->time);
        add_text(object, "text", mark->text);
    }
}

static void add_recording(cJSON *object, const report *all, const run_set *runs, size_t source) {
    add_subtotals(cJSON_AddArrayToObject(object, "by_behaviour"), all, runs, source, BY_BEHAVIOUR);
    add_subtotals(cJSON_AddArrayToObject(object, "by_target"), all, runs, source, BY_TARGET);
    add_scripts(cJSON_AddArrayToObject(object, "scripts"), runs ? runs->replays[source] : NULL);
    add_errors(cJSON_AddArrayToObject(object, "errors"), all->given->recordings[source]);
}

/* ---- Whole documents ---- */

/* Adds the joint score of `count` of the runs, starting from run number `first`. */
static void add_total(cJSON *object, const report *all, const run_set *runs, size_t first,
                      size_t count) {
    score total = runs ? run_set_score(runs, first, count) : (score){0};
    double seconds = seconds_of(all, first, count);
    add_score(object, runs ? &total : NULL, seconds);
    if (!all->played) return;
    add_played(object, run_set_score(all->played, first, count), seconds);
    bool identical = runs != NULL;
    for (size_t i = first; identical && i < first + count; i++)
        identical = runs->replays[i]->identical;
    cJSON_AddBoolToObject(object, "identical", identical);
}

static void add_runs(cJSON *object, const report *all, const run_set *runs) {
    const file_list *sources = &all->given->sources;
    if (runs && runs->scene) {
        add_scene(object, all, runs);
    } else {
        add_total(object, all, runs, 0, sources->count);
    }
    add_text(object, "behaviour", runs ? runs->behaviour->path : NULL);
    if (runs && runs->scene) return;
    cJSON *array = cJSON_AddArrayToObject(object, "traces");
    for (size_t i = 0; i < sources->count; i++) {
        cJSON *item = append_object(array);
        add_total(item, all, runs, i, 1);
        add_text(item, "trace", sources->items[i].path);
        if (sources->items[i].value) add_text(item, "by", sources->items[i].value);
        if (all->played) add_recording(item, all, runs, i);
    }
}

/* Adds the set with this index, and those of its presets. Returns the index of the next set. */
static size_t add_behaviour(cJSON *object, const report *all, size_t index) {
    const run_set *runs = &all->sets[index++];
    add_runs(object, all, runs);
    if (!all->call->each_preset) return index;
    cJSON *array = cJSON_AddArrayToObject(object, "presets");
    for (; index < all->count && all->sets[index].behaviour == runs->behaviour; index++) {
        cJSON *item = append_object(array);
        add_text(item, "preset", all->sets[index].preset);
        add_runs(item, all, &all->sets[index]);
    }
    return index;
}

void report_json(FILE *out, const void *user) {
    const report *all = user;
    cJSON *document = new_document();
    if (all->failure) {
        add_runs(document, all, NULL);
    } else if (all->given->behaviours.count <= 1) {
        add_behaviour(document, all, 0);
    } else {
        cJSON *array = cJSON_AddArrayToObject(document, "behaviours");
        for (size_t i = 0; i < all->count;) i = add_behaviour(append_object(array), all, i);
        if (all->played) add_played(document, run_set_total(all->played), all->played->seconds);
    }
    if (all->failure) add_text(document, "failure", all->failure);
    add_duel(document, all->duel);
    print_document(out, document);
}

void report_tuned_json(FILE *out, const report *all, const tuned_param *tuned) {
    cJSON *document = new_document();
    add_text(document, "param", tuned->name);
    add_number(document, "value", tuned->value);
    cJSON_AddBoolToObject(document, "reached", tuned->reached);
    if (all->given->scene) {
        add_scene(document, all, tuned->runs);
    } else {
        score total = run_set_total(tuned->runs);
        add_score(document, &total, tuned->runs->seconds);
    }
    add_count(document, "trials", tuned->trials);
    cJSON_AddBoolToObject(document, "written", tuned->written);
    add_text(document, "preset", *tuned->preset ? tuned->preset : NULL);
    if (all->played) add_played(document, run_set_total(all->played), all->played->seconds);
    add_duel(document, all->duel);
    print_document(out, document);
}
