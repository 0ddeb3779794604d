/* Lays out the parts of the viewer's screen. */
#include "layout.h"

#include "controls.h"
#include "map.h"
#include "scrubber.h"
#include "sidebar.h"
#include "unwritten.h"
#include "viewer/wording.h"

#define SIDEBAR_WIDTH 330.
#define NARROW_SIDEBAR_WIDTH 280.

static void status(Ui *ui, Rect *row, Colour colour, const char *text) {
    double width = fmin(text_width(ui->text, TEXT_SMALL, text), row->w / 2);
    text_draw(ui->text, cut_right(row, width), TEXT_SMALL, RIGHT, colour, text);
    draw_disc(&ui->canvas, centre_of(cut_right(row, 16)), 3.5, colour);
    cut_right(row, 14);
}

static void title_bar(Viewer *viewer, Rect row) {
    Ui *ui = &viewer->app.ui;
    const Review *review = &viewer->review;
    const Fight *fight = review->fight;
    draw_box(&ui->canvas, row, 0, PANEL);
    draw_box(&ui->canvas, cut_bottom(&row, 1), 0, EDGE);
    row = inset(row, 14, 0);
    double reached = takes_reached(&review->takes);
    if (review->lost) status(ui, &row, CAUTION, "Waiting for the game to record again");
    if (review_is_growing(review)) status(ui, &row, GREEN, "The game is recording");
    if (reached < review_length(review))
        status(ui, &row, ACCENT,
               path_of("Replaying %.0f%%", 100 * reached / review_length(review)).text);

    Message name = printable(path_name(fight->recording.path));
    double width = fmin(text_width(ui->text, TEXT_BOLD, name.text), row.w);
    text_draw(ui->text, cut_left(&row, width), TEXT_BOLD, LEFT, INK, name.text);
    cut_left(&row, 14);
    const char *preset = preset_of_game(fight);
    Tally played = review->rates.all.played;
    Path about = path_of("%d of %d shots hit", played.hits, played.shots);
    if (fight->cast.level > 0)
        about = path_of("%s · level %u of %u", about.text, (unsigned)viewer->lens.level + 1,
                        (unsigned)fight->cast.level + 1);
    if (*preset) about = path_of("%s · preset %s", about.text, preset);
    if (row.w > 40) text_draw(ui->text, row, TEXT_SMALL, LEFT, FAINT, printable(about.text).text);
}

static void catch_up_with_review(Viewer *viewer) {
    Review *review = &viewer->review;
    if (viewer->opened != review->opened) {
        lens_fit(&viewer->lens);
        viewer->strip.zoomed = false;
        viewer->opened = review->opened;
    }
    viewer->account = review_picked(review)
                          ? account_of(&review->takes, review->pick.take, review->pick.shot)
                          : (Account){0};
}

void viewer_draw(Viewer *viewer) {
    Ui *ui = &viewer->app.ui;
    Rect room = canvas_bounds(&ui->canvas), title = cut_top(&room, 34);
    ui_limit(ui, canvas_bounds(&ui->canvas));
    ui->asleep = viewer->asking;
    catch_up_with_review(viewer);
    controls_bar(viewer, &room);
    Rect side = cut_right(&room, room.w < 3 * SIDEBAR_WIDTH ? NARROW_SIDEBAR_WIDTH : SIDEBAR_WIDTH);
    scrubber(viewer, &room);
    fight_map(viewer, room);
    catch_up_with_review(viewer); /* A click may have picked another shot. */
    sidebar(viewer, side);
    title_bar(viewer, title);
    scrubber_tip(viewer);
    unwritten_card(viewer);

    ui->wheel = 0;
    ui->pressed = false;
    ui->active = ui->down ? ui->active : 0;
}
