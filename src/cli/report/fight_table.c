/* Eval's results on recordings as tables to read, with notes on what was replayed. */
#include "cli/report/fight_table.h"

#include "cli/report/escape.h"
#include "cli/report/table.h"

enum { PLAYED_WIDTH = 25, MOST_ERRORS = 20 };

typedef struct sheet {
    FILE *out;
    const behaviour_results *played, *now; /* The second is NULL if the replay failed. */
    size_t width;                          /* Of the names. */
} sheet;

static const char all_recordings[] = "all recordings";

static size_t name_width(const behaviour_results *played) {
    size_t width = table_widen(0, all_recordings);
    for (size_t i = 0; i < played->count; i++) {
        const Cast *cast = &played->fights[i].fight->cast;
        for (uint32_t j = 0; j < cast->behaviours.count; j++)
            width = table_widen(width, cast->behaviours.items[j].name);
    }
    return width;
}

static void print_header(const sheet *s) {
    fprintf(s->out, "%*s   as played", (int)s->width, "");
    if (s->now) {
        fprintf(s->out, "%*s", PLAYED_WIDTH - (int)sizeof "as played" + 3, "");
        escape_terminal(s->out, s->now->behaviour->label);
    }
    fprintf(s->out, "\n%*s", (int)s->width, "");
    table_print_header(s->out, !s->now);
    if (s->now) {
        fputs("  ", s->out);
        table_print_header(s->out, true);
    }
    fputc('\n', s->out);
}

static void print_row(const sheet *s, const char *name, const score *played, const score *now) {
    table_print_name(s->out, name, s->width);
    table_print_score(s->out, played, !now);
    if (now) {
        fputs("  ", s->out);
        table_print_score(s->out, now, true);
    }
    fputc('\n', s->out);
}

static void print_total(const sheet *s, const char *name, size_t first, size_t count) {
    score played = report_score(s->played->results + first, count);
    score now = s->now ? report_score(s->now->results + first, count) : played;
    print_row(s, name, &played, s->now ? &now : NULL);
}

static void print_fight(const sheet *s, size_t which) {
    const fight_results *played = &s->played->fights[which];
    const fight_results *now = s->now ? &s->now->fights[which] : NULL;
    const Cast *cast = &played->fight->cast;
    escape_terminal(s->out, s->played->traces[which].label);
    fprintf(s->out, ", %.1f s\n", cast->time);
    print_header(s);
    for (uint32_t i = 0; i < cast->behaviours.count; i++) {
        const score *before = &played->by_behaviour[i], *after = now ? &now->by_behaviour[i] : NULL;
        if (report_has_shots(before, after))
            print_row(s, cast->behaviours.items[i].name, before, after);
    }
    for (uint32_t i = 0; i < cast->targets.count; i++) {
        const score *before = &played->by_target[i], *after = now ? &now->by_target[i] : NULL;
        char name[32];
        print_to(name, sizeof name, "at target %u", i + 1);
        if (report_has_shots(before, after)) print_row(s, name, before, after);
    }
    print_total(s, "total", which, 1);
    fputc('\n', s->out);
}

static FILE *start_note(const sheet *s, size_t which) {
    fputs("note: ", s->out);
    if (s->played->count == 1) return s->out;
    escape_terminal(s->out, s->played->traces[which].label);
    fputs(": ", s->out);
    return s->out;
}

static bool has_reload(const Fight *fight) {
    for (uint32_t i = 0; i < fight->marks.count; i++)
        if (fight->marks.items[i].kind == MARK_RELOAD) return true;
    return false;
}

/* If another script runs for every shooter, the game's own are of no account. */
static void print_scripts(const sheet *s, size_t which) {
    const Replay *r = s->now->fights[which].replay;
    if (r->def.changes.behaviour && !r->def.changes.in_place_of) return;
    for (uint32_t i = 0; i < r->scripts.files.count; i++) {
        const script_file *file = &r->scripts.files.items[i];
        script_state state = script_state_of(r, file);
        uint32_t behaviour = cast_behaviour_at(&r->cast, file->path);
        if (r->def.changes.behaviour && behaviour != NOWHERE &&
            changes_apply_to(&r->changes, behaviour))
            continue;
        if (state != SCRIPT_CHANGED && state != SCRIPT_NOT_FOUND) continue;
        escape_terminal(start_note(s, which), file->path);
        fputs(state == SCRIPT_CHANGED ? " differs from the recorded text\n"
                                      : " was not found on disk, so it ran as recorded\n",
              s->out);
    }
}

static void print_replay_notes(const sheet *s, size_t which) {
    const Replay *r = s->now->fights[which].replay;
    print_scripts(s, which);
    fputs(r->identical
              ? "every shot has the recorded bits\n"
              : "not every shot has the recorded bits; those that differ were refereed afresh\n",
          start_note(s, which));
    if (!r->identical && r->def.from_disk && !r->def.changes.behaviour && has_reload(r->fight))
        fputs("the game reloaded a script as it played; --as-recorded replays each version\n",
              start_note(s, which));
}

static void print_comparison(const sheet *s) {
    size_t count = s->played->count;
    for (size_t i = 0; i < count; i++) print_fight(s, i);
    if (count > 1) {
        print_header(s);
        print_total(s, all_recordings, 0, count);
        fputc('\n', s->out);
    }
    const behaviour_results *shown = s->now ? s->now : s->played;
    score total = report_score(shown->results, count);
    bool first = false;
    table_print_notes(s->out, shown, &first);
    if (total.fired + total.held == 0) fputs("note: no shot was fired\n", s->out);
    if (total.fired > total.shots)
        fprintf(
            s->out,
            "note: %zu of %zu shots fired are not scored: void, or still in flight at the end\n",
            total.fired - total.shots, total.fired);
    for (size_t i = 0; s->now && i < count; i++) print_replay_notes(s, i);
}

static void print_errors(const sheet *s, size_t which) {
    const Fight *fight = s->played->fights[which].fight;
    size_t errors = 0;
    for (uint32_t i = 0; i < fight->marks.count; i++) {
        const fight_mark *mark = &fight->marks.items[i];
        if (mark->kind != MARK_ERROR || ++errors > MOST_ERRORS) continue;
        if (errors == 1) {
            fputs("\nErrors that the game logged in ", s->out);
            escape_terminal(s->out, s->played->traces[which].label);
            fputs(":\n", s->out);
        }
        fprintf(s->out, "%9.2f s  ", mark->time);
        escape_lines(s->out, mark->text);
    }
    if (errors > MOST_ERRORS)
        fprintf(s->out, "  and %zu more, which --json lists\n", errors - MOST_ERRORS);
}

void report_fight_table(FILE *out, const report *all) {
    sheet s = {out, all->played, NULL, name_width(all->played)};
    if (all->count == 0) print_comparison(&s);
    for (size_t i = 0; i < all->count; i++) {
        s.now = &all->behaviours[i];
        if (i > 0) fputc('\n', out);
        print_comparison(&s);
    }
    fputs(all->count > 0 ? REPORT_NO_DODGING
                         : "note: the replay failed, so these are only the shots as played\n",
          out);
    for (size_t i = 0; i < all->played->count; i++) print_errors(&s, i);
}
