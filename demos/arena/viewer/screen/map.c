/* Puts the map together, and acts on the mouse. */
#include "map.h"

#include "figures.h"
#include "prose.h"
#include "terrain.h"
#include "tracers.h"
#include "viewer/wording.h"

#define WHEEL_ZOOM 1.2
#define LEAST_PAN 4. /* Points. Less is a click. */
#define NOTICE_SECONDS 5.

static void click(Viewer *viewer) {
    Review *review = &viewer->review;
    if (viewer->hovered_target != NOWHERE) {
        lens_toggle_following(&viewer->lens, viewer->hovered_target);
    } else if (viewer->hovered_shooter != NOWHERE) {
        review->behaviour = review->fight->cast.shooters.items[viewer->hovered_shooter].behaviour;
        review->pick.shot = NOWHERE;
    } else {
        review_pick(review, viewer->hovered);
    }
}

/* A click acts as the button goes down, since a shot will have flown on by the time it comes up. */
static void point_at_map(Viewer *viewer) {
    Ui *ui = &viewer->app.ui;
    Lens *lens = &viewer->lens;
    if (ui_hovers(ui, lens->frame) && ui->wheel != 0)
        lens_zoom(lens, ui->mouse, pow(WHEEL_ZOOM, ui->wheel));
    bool pressed = ui_clicks(ui, lens->frame);
    bool on_something = viewer->hovered_target != NOWHERE || viewer->hovered_shooter != NOWHERE ||
                        viewer->hovered.shot != NOWHERE;
    if (pressed && on_something) click(viewer);
    Drag drag = ui_drag(ui, HOLD_MAP, pressed && !on_something);
    if (drag.began) viewer->grab = ui->mouse;
    viewer->panned = drag.held && (viewer->panned || distance(ui->mouse, viewer->grab) > LEAST_PAN);
    if (viewer->panned) {
        lens_pan(lens, ak_sub(ui->mouse, viewer->grab));
        viewer->grab = ui->mouse;
    } else if (drag.ended) {
        viewer->review.pick.shot = NOWHERE;
    }
}

static void banner(Ui *ui, Rect *room, Colour colour, const char *text) {
    Rect card = *room;
    card.w = fmin(room->w, text_width(ui->text, TEXT_BODY, printable(text).text) + 26);
    card.x += (room->w - card.w) / 2;
    card.h = prose_draw(ui, inset(card, 12, 0), TEXT_BODY, fade(INK, 0), text) + 14;
    draw_framed_box(&ui->canvas, card, 6, PANEL, colour);
    prose_draw(ui, inset(card, 12, 7), TEXT_BODY, INK, text);
    cut_top(room, card.h + 6);
}

/* The last script's fault before the playhead that no reload had ended by then, or NULL. */
static const fight_mark *standing_error(const Fight *fight, double time) {
    const fight_mark *error = NULL;
    for (uint32_t i = 0; i < fight->marks.count && fight->marks.items[i].time <= time; i++) {
        const fight_mark *mark = &fight->marks.items[i];
        if (mark->kind == MARK_ERROR && mark->file[0]) error = mark;
        if (mark->kind == MARK_RELOAD && error && error->behaviour == mark->behaviour) error = NULL;
    }
    return error;
}

static void draw_banners(Viewer *viewer) {
    Ui *ui = &viewer->app.ui;
    const Review *review = &viewer->review;
    Rect room = inset(viewer->lens.frame, 12, 10);
    const fight_mark *error = standing_error(review->fight, review->head.time);
    if (error)
        banner(ui, &room, DANGER,
               path_of("In the game at %s: %s", clock_text(error->time, 1).text,
                       first_line(error->text).text)
                   .text);
    if (review->damage.text[0])
        banner(ui, &room, DANGER, review->damage.text);
    else if (review->notice.message.text[0] && review->clock - review->notice.at < NOTICE_SECONDS)
        banner(ui, &room, review->notice.bad ? DANGER : ACCENT, review->notice.message.text);
    if (!viewer->lens.extent.known)
        text_draw(ui->text, viewer->lens.frame, TEXT_BODY, CENTRE, FAINT,
                  "Nobody has been seen in this level.");
}

void fight_map(Viewer *viewer, Rect room) {
    Ui *ui = &viewer->app.ui;
    const Review *review = &viewer->review;
    ui_limit(ui, room);
    lens_aim(&viewer->lens, room, review->fight, &review->survey, review->head.time);
    labels_begin(&viewer->app.labels, room);
    draw_terrain(viewer);
    draw_targets(viewer);
    draw_tracers(viewer);
    draw_shooters(viewer);
    draw_picked_shot(viewer);
    label_figures(viewer);
    draw_bearings(viewer);
    draw_banners(viewer);
    point_at_map(viewer);
    ui_limit(ui, canvas_bounds(&ui->canvas));
}
