/* Lays out the side panel. */
#include "sidebar.h"

#include <string.h>

#include "knobs.h"
#include "prose.h"
#include "rate_tables.h"
#include "shot_sheet.h"
#include "viewer/wording.h"

/* What makes the rates as now untrue: a replay that stopped, or a script's first fault. */
static void replay_faults(Viewer *viewer, Rect *room) {
    const Review *review = &viewer->review;
    const Replay *replay = review->takes.runs[takes_now(&review->takes)].replay;
    if (!replay) return;
    if (review->takes.disagrees)
        prose_add(&viewer->app.ui, room, TEXT_SMALL, CAUTION, "Take care: %s.",
                  review->takes.disagreement.text);
    if (replay->failed)
        prose_add(&viewer->app.ui, room, TEXT_SMALL, DANGER, "%s", replay->error.text);
    for (uint32_t i = 0; i < replay->marks.count; i++) {
        const fight_mark *mark = &replay->marks.items[i];
        if (mark->kind != MARK_ERROR ||
            (review->behaviour != NOWHERE && mark->behaviour != review->behaviour))
            continue;
        prose_add(&viewer->app.ui, room, TEXT_SMALL, DANGER, "As it is now, it fails at %s: %s",
                  clock_text(mark->time, 1).text, first_line(mark->text).text);
        return;
    }
}

static void overview(Viewer *viewer, Rect *room) {
    Ui *ui = &viewer->app.ui;
    text_draw(ui->text, cut_top(room, 28), TEXT_LARGE, LEFT, INK, "This fight");
    prose_add(ui, room, TEXT_BODY, ACCENT,
              "Click a behaviour to tune it, or a shot to see why it went there.");
    cut_top(room, 6);
    behaviour_table(viewer, room);
    replay_faults(viewer, room);
    target_table(viewer, room);
    prose_add(ui, room, TEXT_SMALL, FAINT,
              "“Now” replays the fight with the scripts on disk and your sliders. Its shots are "
              "dashed where they differ. The players move as they did, and dodge none of them.");
}

static void behaviour_page(Viewer *viewer, Rect *room) {
    Ui *ui = &viewer->app.ui;
    Review *review = &viewer->review;
    const cast_behaviour *behaviour = &review->fight->cast.behaviours.items[review->behaviour];
    const char *preset = preset_of_game(review->fight);
    Rect row = cut_top(room, 28);
    behaviour_emblem(&ui->canvas, centre_of(cut_left(&row, 20)), 10, review->behaviour);
    cut_left(&row, 8);
    bool closed = ui_button(ui, inset(cut_right(&row, 44), 0, 2), TONE_PLAIN, "‹ All");
    text_draw(ui->text, row, TEXT_LARGE, LEFT, INK, printable(behaviour->name).text);
    cut_top(room, 6);
    shot_sheet(viewer, room);
    take_table(viewer, room);
    replay_faults(viewer, room);
    if (review->preset && strcmp(review->preset, preset) != 0)
        prose_add(ui, room, TEXT_SMALL, CAUTION,
                  "You are tuning the preset %s, and the game is on %s.", review->preset,
                  *preset ? preset : "none");
    if (behaviour->from_memory && review->behaviour != NO_BEHAVIOUR)
        prose_add(ui, room, TEXT_SMALL, CAUTION,
                  "The game loaded this from memory, so it sees a Write only if it reads the file "
                  "again.");
    knob_rows(viewer, room);
    if (closed) review->behaviour = review->pick.shot = NOWHERE;
}

void sidebar(Viewer *viewer, Rect room) {
    Ui *ui = &viewer->app.ui;
    draw_box(&ui->canvas, room, 0, PANEL);
    draw_box(&ui->canvas, cut_left(&room, 1), 0, EDGE);
    write_box(viewer, &room);
    Rect rest = inset(ui_scroll_begin(ui, &viewer->scroll, room), 14, 8);
    (viewer->review.behaviour == NOWHERE ? overview : behaviour_page)(viewer, &rest);
    cut_top(&rest, 8);
    ui_scroll_end(ui, &viewer->scroll, HOLD_PANEL, room, rest);
}
