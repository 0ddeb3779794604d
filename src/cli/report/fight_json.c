/* Eval's results on recordings as one JSON object, in the shape that it has for traces. */
#include "cli/report/fight_json.h"

#include "cli/report/escape.h"
#include "cli/report/json.h"

void report_json_played(FILE *out, score played) {
    fputs("\"played\": {", out);
    report_json_score(out, &played);
    fputc('}', out);
}

static void put_text(FILE *out, const char *key, const char *text) {
    fprintf(out, ", \"%s\": ", key);
    if (text) {
        escape_json(out, text);
    } else {
        fputs("null", out);
    }
}

/* Here and below, `now` is NULL if the replay failed. */
static void put_scores(FILE *out, const score *played, const score *now) {
    if (now) {
        report_json_score(out, now);
    } else {
        fputs("\"shots\": null, \"hits\": null, \"hit_rate\": null", out);
    }
    fputs(", ", out);
    report_json_played(out, *played);
}

static void put_total(FILE *out, const behaviour_results *played, const behaviour_results *now,
                      size_t first, size_t count) {
    score before = report_score(played->results + first, count);
    score after = now ? report_score(now->results + first, count) : before;
    put_scores(out, &before, now ? &after : NULL);
    bool identical = now != NULL;
    for (size_t i = first; identical && i < first + count; i++)
        identical = now->fights[i].replay->identical;
    fprintf(out, ", \"identical\": %s", identical ? "true" : "false");
}

static void open_item(FILE *out, size_t *count) {
    fputs((*count)++ > 0 ? ", {" : "{", out);
}

static void put_parts(FILE *out, const fight_results *played, const fight_results *now) {
    const Cast *cast = &played->fight->cast;
    size_t behaviours = 0, targets = 0;
    fputs(", \"by_behaviour\": [", out);
    for (uint32_t i = 0; i < cast->behaviours.count; i++) {
        const score *before = &played->by_behaviour[i], *after = now ? &now->by_behaviour[i] : NULL;
        if (!report_has_shots(before, after)) continue;
        open_item(out, &behaviours);
        put_scores(out, before, after);
        put_text(out, "name", cast->behaviours.items[i].name);
        put_text(out, "behaviour", i == NO_BEHAVIOUR ? NULL : cast->behaviours.items[i].path);
        fputc('}', out);
    }
    fputs("], \"by_target\": [", out);
    for (uint32_t i = 0; i < cast->targets.count; i++) {
        const score *before = &played->by_target[i], *after = now ? &now->by_target[i] : NULL;
        if (!report_has_shots(before, after)) continue;
        open_item(out, &targets);
        put_scores(out, before, after);
        fprintf(out, ", \"target\": %u}", i + 1);
    }
    fputc(']', out);
}

static void put_scripts(FILE *out, const Replay *r) {
    static const char *const states[] = {
        [SCRIPT_SAME] = "same", [SCRIPT_CHANGED] = "changed", [SCRIPT_NOT_FOUND] = "not_found"};
    size_t count = 0;
    fputs(", \"scripts\": [", out);
    for (uint32_t i = 0; r && i < r->scripts.files.count; i++) {
        const script_file *file = &r->scripts.files.items[i];
        script_state state = script_state_of(r, file);
        if (state == SCRIPT_UNUSED) continue;
        open_item(out, &count);
        fprintf(out, "\"state\": \"%s\"", states[state]);
        put_text(out, "path", file->path);
        put_text(out, "found", file->found);
        fputc('}', out);
    }
    fputc(']', out);
}

static void put_errors(FILE *out, const Fight *fight) {
    size_t count = 0;
    fputs(", \"errors\": [", out);
    for (uint32_t i = 0; i < fight->marks.count; i++) {
        const fight_mark *mark = &fight->marks.items[i];
        if (mark->kind != MARK_ERROR) continue;
        open_item(out, &count);
        fputs("\"time\": ", out);
        report_json_number(out, mark->time);
        put_text(out, "text", mark->text);
        fputc('}', out);
    }
    fputc(']', out);
}

static void put_comparison(FILE *out, const behaviour_results *played,
                           const behaviour_results *now) {
    put_total(out, played, now, 0, played->count);
    put_text(out, "behaviour", now ? now->behaviour->path : NULL);
    fputs(", \"traces\": [", out);
    for (size_t i = 0; i < played->count; i++) {
        fputs(i > 0 ? ", {" : "{", out);
        put_total(out, played, now, i, 1);
        put_text(out, "trace", played->traces[i].path);
        put_parts(out, &played->fights[i], now ? &now->fights[i] : NULL);
        put_scripts(out, now ? now->fights[i].replay : NULL);
        put_errors(out, played->fights[i].fight);
        fputc('}', out);
    }
    fputc(']', out);
}

void report_fight_json(FILE *out, const report *all) {
    fputc('{', out);
    if (all->count <= 1) {
        put_comparison(out, all->played, all->count == 1 ? all->behaviours : NULL);
    } else {
        fputs("\"behaviours\": [", out);
        for (size_t i = 0; i < all->count; i++) {
            fputs(i > 0 ? ", {" : "{", out);
            put_comparison(out, all->played, &all->behaviours[i]);
            fputc('}', out);
        }
        fputs("], ", out);
        report_json_played(out, report_score(all->played->results, all->played->count));
    }
    if (all->count == 0) put_text(out, "failure", all->failure);
    fputs(", \"duel\": null}\n", out);
}
