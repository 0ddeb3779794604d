/* Sets the hit rates as played beside those as now. */
#include "rate_tables.h"

#include "view/names.h"
#include "viewer/wording.h"

#define COLUMN 52.
enum { MOST_TARGETS = 12, MOST_ROWS = 200 };

static void table_heading(Ui *ui, Rect *room, const char *title) {
    Rect row = cut_top(room, 28);
    ui_heading(ui, row, title);
    cut_top(&row, 5);
    text_draw(ui->text, cut_right(&row, COLUMN), TEXT_SMALL, RIGHT, FAINT, "now");
    text_draw(ui->text, cut_right(&row, COLUMN), TEXT_SMALL, RIGHT, FAINT, "played");
}

/* True when it is clicked. Leaves the place for its sign in *sign. */
static bool rate_row(Viewer *viewer, Rect *room, const char *name, const Rate *rate, Vec *sign) {
    Ui *ui = &viewer->app.ui;
    const Review *review = &viewer->review;
    Rect row = cut_top(room, 34), reach = inset(row, -6, 0);
    if (ui_hovers(ui, reach)) draw_box(&ui->canvas, reach, 6, fade(CONTROL, 0.6));
    *sign = centre_of(cut_left(&row, 18));
    cut_left(&row, 10);
    Rect line = cut_top(&row, 22);
    Tally now = rate->takes[takes_now(&review->takes)];
    bool whole = review->rates.reached == AIM_HUGE;
    text_draw(ui->text, cut_right(&line, COLUMN), TEXT_BOLD, RIGHT, whole ? ACCENT : FAINT,
              whole ? rate_text(now).text : "…");
    text_draw(ui->text, cut_right(&line, COLUMN - 10), TEXT_BOLD, RIGHT, INK,
              rate_text(rate->played).text);
    Path count = path_of("%d/%d", rate->played.hits, rate->played.shots);
    text_draw(ui->text, cut_right(&line, text_width(ui->text, TEXT_SMALL, count.text) + 4),
              TEXT_SMALL, RIGHT, FAINT, count.text);
    text_draw(ui->text, line, TEXT_BODY, LEFT, INK, printable(name).text);
    ui_bar(ui, cut_top(&row, 3), tally_rate(rate->played), SOFT);
    cut_top(&row, 1);
    ui_bar(ui, cut_top(&row, 3), whole ? tally_rate(now) : 0, ACCENT);
    return ui_clicks(ui, reach);
}

void behaviour_table(Viewer *viewer, Rect *room) {
    Review *review = &viewer->review;
    table_heading(&viewer->app.ui, room, "Behaviours");
    for (uint32_t i = 0; i < review->rates.behaviour_count && i < MOST_ROWS; i++) {
        const Rate *rate = &review->rates.behaviours[i];
        Vec sign;
        if (i == NO_BEHAVIOUR && rate->played.shots == 0) continue;
        if (rate_row(viewer, room, review->fight->cast.behaviours.items[i].name, rate, &sign))
            review->behaviour = i;
        behaviour_emblem(&viewer->app.ui.canvas, sign, 8, i);
    }
    cut_top(room, 6);
}

static bool was_shot_at(const Rate *rate) {
    return rate->played.shots + rate->takes[ON_DISK].shots + rate->takes[WITH_SLIDERS].shots > 0;
}

void target_table(Viewer *viewer, Rect *room) {
    Review *review = &viewer->review;
    int count = 0, rows = 0;
    for (uint32_t i = 0; i < review->rates.target_count; i++)
        count += was_shot_at(&review->rates.targets[i]);
    table_heading(&viewer->app.ui, room, count > MOST_TARGETS ? "Targets present" : "Targets");
    for (uint32_t i = 0; i < review->rates.target_count && rows < MOST_ROWS; i++) {
        const Trail *trail = &review->fight->target_trails.items[i];
        Vec at, sign;
        if (!was_shot_at(&review->rates.targets[i])) continue;
        bool present = trail_at(trail, review->head.time, &at);
        if (count > MOST_TARGETS && !present) continue;
        rows++;
        if (rate_row(viewer, room, path_of("target %u", (unsigned)i + 1).text,
                     &review->rates.targets[i], &sign) &&
            present)
            lens_toggle_following(&viewer->lens, i);
        draw_disc(&viewer->app.ui.canvas, sign, 5, present ? INK : WALL_EDGE);
        if (viewer->lens.followed == i) draw_ring(&viewer->app.ui.canvas, sign, 8.5, 1.5, ACCENT);
    }
    cut_top(room, 6);
}

void take_table(Viewer *viewer, Rect *room) {
    static const char *const names[] = {"as played", "on disk", "sliders"};
    Ui *ui = &viewer->app.ui;
    const Review *review = &viewer->review;
    const Rates *rates = &review->rates;
    if (review->behaviour >= rates->behaviour_count) return;
    Rect heading = cut_top(room, 28);
    ui_heading(ui, heading, "Before and after");
    cut_top(&heading, 5);
    ui_label(ui, heading, TEXT_SMALL, RIGHT, FAINT,
             rates->reached < AIM_HUGE ? "first %s…" : "all %s",
             clock_text(fmin(rates->reached, review_length(review)), 0).text);
    const Tuning *tuning = review_tuning(&viewer->review);
    bool is_missing = tuning && tuning->named && !tuning->file;
    Take now = takes_now(&review->takes);
    for (Take take = AS_PLAYED; take < TAKE_COUNT; take++) {
        Rect row = cut_top(room, 19);
        Tally tally = rates->behaviours[review->behaviour].takes[take];
        text_draw(ui->text, cut_left(&row, 70), TEXT_BODY, LEFT, take > now ? FAINT : SOFT,
                  take == ON_DISK && is_missing ? "recorded" : names[take]);
        if (take > now) {
            text_draw(ui->text, row, TEXT_SMALL, LEFT, FAINT, "drag one to compare");
            continue;
        }
        text_draw(ui->text, cut_right(&row, 48), TEXT_BOLD, RIGHT, INK, rate_text(tally).text);
        ui_label(ui, cut_right(&row, 84), TEXT_SMALL, RIGHT, FAINT, "%d/%d", tally.hits,
                 tally.shots);
        ui_bar(ui, inset(row, 0, 6), tally_rate(tally), take == now ? ACCENT : SOFT);
    }
    cut_top(room, 8);
}
