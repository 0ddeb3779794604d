/* Draws the timeline, and seeks where it is dragged. */
#include "scrubber.h"

#include "prose.h"
#include "viewer/wording.h"

#define MARK_LANE 14.
#define HOLD_LANE 5.
#define AXIS_LANE 16.
#define MARK_REACH 6.
#define LEAST_SPACED_BAR 7. /* Gaps between narrower bars would shimmer. */
#define SHOT_BAR ((Colour){0x3C4966, 1})

typedef struct MarkLook {
    const char *name;
    Colour colour;
    int sides;
} MarkLook;

static MarkLook look_of(mark_kind kind) {
    const MarkLook looks[] = {
        [MARK_ERROR] = {"error", DANGER, 3},      [MARK_RELOAD] = {"reload", GREEN, 4},
        [MARK_WARNING] = {"warning", CAUTION, 3}, [MARK_LEVEL] = {"level", SOFT, 12},
        [MARK_RESTORE] = {"restore", PINK, 6},    [MARK_PRESET] = {"preset", ORANGE, 5}};
    return looks[kind];
}

static void play_buttons(Viewer *viewer, Rect *row) {
    Ui *ui = &viewer->app.ui;
    Review *review = &viewer->review;
    Playhead *head = &review->head;
    bool growing = review_is_growing(review);
    bool still = head->paused || (head->time >= review_length(review) && !growing);
    if (ui_button(ui, cut_left(row, 58), TONE_PLAIN, still ? "Play" : "Pause"))
        playhead_toggle(head, review_length(review), growing);
    cut_left(row, 6);
    if (ui_button(ui, cut_left(row, 22), TONE_QUIET, "−")) playhead_shift_gear(head, -1);
    ui_label(ui, cut_left(row, 42), TEXT_BODY, CENTRE, head->gear ? INK : SOFT,
             head->gear < 0 ? "1/%g×" : "%g×", ldexp(1, head->gear < 0 ? -head->gear : head->gear));
    if (ui_button(ui, cut_left(row, 22), TONE_QUIET, "+")) playhead_shift_gear(head, 1);
    cut_left(row, 8);
    ClockText whole = clock_text(review_length(review), 2);
    double width = text_width(ui->text, TEXT_CODE, whole.text) + 2;
    text_draw(ui->text, cut_left(row, width), TEXT_CODE, RIGHT, INK,
              clock_text(head->time, 2).text);
    ui_label(ui, cut_left(row, width), TEXT_SMALL, LEFT, FAINT, " / %s",
             clock_text(review_length(review), 0).text);
    if (review->grew_at > -AIM_HUGE &&
        ui_button(ui, cut_left(row, 52), head->live ? TONE_PRIMARY : TONE_PLAIN, "Live"))
        playhead_go_live(head);
}

/* From the right, for as long as there is room. 0 sides is a bar. */
static void legend_entry(Ui *ui, Rect *row, MarkLook look) {
    double width = text_width(ui->text, TEXT_SMALL, look.name);
    if (row->w < width + 26) return;
    text_draw(ui->text, cut_right(row, width), TEXT_SMALL, LEFT, FAINT, look.name);
    Rect sign = cut_right(row, 14);
    if (look.sides > 0)
        draw_polygon(&ui->canvas, centre_of(sign), 4.5, look.sides, -PI / 2, look.colour);
    else
        draw_box(&ui->canvas, inset(sign, 4, sign.h / 2 - 5), 0, look.colour);
    cut_right(row, 10);
}

static void legend(Viewer *viewer, Rect row, unsigned kinds) {
    Ui *ui = &viewer->app.ui;
    if (!viewer->hides_now) legend_entry(ui, &row, (MarkLook){"hits now", ACCENT, 0});
    legend_entry(ui, &row, (MarkLook){"hits", INK, 0});
    legend_entry(ui, &row, (MarkLook){"shots", SHOT_BAR, 0});
    if (viewer->review.rates.all.held > 0) legend_entry(ui, &row, (MarkLook){"holds", CAUTION, 0});
    for (mark_kind kind = MARK_ERROR; kind <= MARK_PRESET; kind++)
        if (kinds & 1u << kind) legend_entry(ui, &row, look_of(kind));
}

/* Shots and their hits stand on the line, and the hits as now hang from it. */
static void draw_bars(Viewer *viewer, Rect lanes) {
    Canvas *canvas = &viewer->app.ui.canvas;
    const Strip *strip = &viewer->strip;
    Rect holds = cut_top(&lanes, HOLD_LANE);
    double unit = (viewer->hides_now ? lanes.h : lanes.h / 2 - 0.5) / strip->tallest;
    double line = lanes.y + unit * strip->tallest;
    for (int i = 0; i < strip->bar_count; i++) {
        const Bar *bar = &strip->bars[i];
        double x = strip_x(strip, strip->first_bar + i * strip->bar_seconds);
        double width = strip->bar_seconds / strip->span * strip->place.w;
        if (width > LEAST_SPACED_BAR) width -= 1;
        draw_box(canvas, (Rect){x, line - bar->shots * unit, width, bar->shots * unit}, 0,
                 SHOT_BAR);
        draw_box(canvas, (Rect){x, line - bar->hits * unit, width, bar->hits * unit}, 0,
                 fade(INK, 0.85));
        if (!viewer->hides_now)
            draw_box(canvas, (Rect){x, line + 1, width, bar->hits_now * unit}, 0,
                     fade(ACCENT, 0.8));
        if (bar->holds > 0)
            draw_box(canvas, (Rect){x, holds.y, width, 3}, 0,
                     fade(CAUTION, 0.35 + (double)bar->holds / (bar->holds + bar->shots)));
    }
}

/* Errors go on last, so that nothing hides one. Returns a bit for each kind that there is. */
static unsigned draw_marks(Viewer *viewer) {
    Canvas *canvas = &viewer->app.ui.canvas;
    const Fight *fight = viewer->review.fight;
    Rect place = viewer->strip.place;
    unsigned kinds = 0;
    for (int kind = MARK_PRESET; kind >= MARK_ERROR; kind--) {
        MarkLook look = look_of((mark_kind)kind);
        double last = place.x - 4;
        for (uint32_t i = 0; i < fight->marks.count; i++) {
            if ((int)fight->marks.items[i].kind != kind) continue;
            kinds |= 1u << kind;
            double x = strip_x(&viewer->strip, fight->marks.items[i].time);
            if (x < last + 3 || x > place.x + place.w + 1) continue;
            last = x;
            draw_box(canvas, (Rect){x - 0.5, place.y + 8, 1, place.h - 8 - AXIS_LANE}, 0,
                     fade(look.colour, 0.45));
            draw_disc(canvas, xy(x, place.y + 7), 5.5, WELL);
            draw_polygon(canvas, xy(x, place.y + 7), 5, look.sides, -PI / 2, look.colour);
        }
    }
    return kinds;
}

static void draw_axis(Ui *ui, const Strip *strip, Rect lane) {
    double step = strip_round_step(strip, 70), first = ceil(strip->start / step) * step;
    for (int i = 0; i * step <= strip->span; i++) {
        double time = first + i * step, x = strip_x(strip, time);
        if (x > lane.x + lane.w - 44) break;
        draw_box(&ui->canvas, (Rect){x, lane.y + 2, 1, 12}, 0, EDGE);
        text_draw(ui->text, (Rect){x + 4, lane.y, 66, lane.h}, TEXT_SMALL, LEFT, FAINT,
                  clock_text(time + step / 1000, step < 1).text);
    }
}

static const fight_mark *mark_under_mouse(const Viewer *viewer) {
    const Fight *fight = viewer->review.fight;
    const Ui *ui = &viewer->app.ui;
    const fight_mark *nearest = NULL;
    double least = MARK_REACH;
    if (ui->mouse.y > viewer->strip.place.y + MARK_LANE) return NULL;
    for (uint32_t i = 0; i < fight->marks.count; i++) {
        const fight_mark *mark = &fight->marks.items[i];
        double off = fabs(strip_x(&viewer->strip, mark->time) - ui->mouse.x);
        if (off < MARK_REACH && mark->kind == MARK_ERROR) off -= MARK_REACH;
        if (off < least) nearest = mark;
        least = fmin(least, off);
    }
    return nearest;
}

static void point_at_strip(Viewer *viewer) {
    Ui *ui = &viewer->app.ui;
    Strip *strip = &viewer->strip;
    Rect grip = inset(strip->place, -8, 0);
    if (ui_hovers(ui, grip) && ui->wheel != 0) strip_zoom(strip, ui->mouse.x, pow(1.5, ui->wheel));
    if (!ui_drag(ui, HOLD_TIMELINE, ui_clicks(ui, grip)).held) return;
    const fight_mark *mark = mark_under_mouse(viewer);
    review_seek(&viewer->review, mark ? mark->time : strip_time(strip, ui->mouse.x));
}

void scrubber(Viewer *viewer, Rect *room) {
    Ui *ui = &viewer->app.ui;
    const Review *review = &viewer->review;
    Strip *strip = &viewer->strip;
    Rect area = cut_bottom(room, room->h < 480 ? 96 : 124);
    draw_box(&ui->canvas, area, 0, PANEL);
    draw_box(&ui->canvas, cut_top(&area, 1), 0, EDGE);
    area = inset(area, 14, 0);
    Rect row = inset(cut_top(&area, 34), 0, 5), lanes = area;
    play_buttons(viewer, &row);
    point_at_strip(viewer);
    strip_lay(strip, area, review);

    draw_axis(ui, strip, cut_bottom(&lanes, AXIS_LANE));
    draw_box(&ui->canvas, lanes, 4, WELL);
    canvas_clip(&ui->canvas, lanes);
    cut_top(&lanes, MARK_LANE);
    draw_bars(viewer, lanes);
    canvas_clip(&ui->canvas, ui->reach);
    legend(viewer, row, draw_marks(viewer));

    double x = strip_x(strip, review->head.time);
    if (x < area.x - 1 || x > area.x + area.w + 1) return;
    draw_box(&ui->canvas, (Rect){x - 2, area.y, 4, area.h - AXIS_LANE}, 0, fade(BACKDROP, 0.7));
    draw_box(&ui->canvas, (Rect){x - 1, area.y - 2, 2, area.h - AXIS_LANE + 4}, 0, INK);
    draw_polygon(&ui->canvas, xy(x, area.y - 1), 5, 3, PI / 2, INK);
}

static Path tip_text(const Viewer *viewer) {
    const Strip *strip = &viewer->strip;
    const fight_mark *mark = mark_under_mouse(viewer);
    if (mark)
        return path_of("%s  %s%s%s", clock_text(mark->time, 1).text, look_of(mark->kind).name,
                       mark->text[0] ? ": " : "", first_line(mark->text).text);
    double time = strip_time(strip, viewer->app.ui.mouse.x);
    Bar bar =
        strip->bars[(int)clamp((time - strip->first_bar) / strip->bar_seconds, 0, MOST_BARS - 1)];
    if (bar.shots + bar.holds + bar.hits_now == 0) return path_of("%s", clock_text(time, 1).text);
    return path_of("%s  %d of %d hit, %d now, %d held", clock_text(time, 1).text, bar.hits,
                   bar.shots, bar.hits_now, bar.holds);
}

void scrubber_tip(Viewer *viewer) {
    Ui *ui = &viewer->app.ui;
    Rect place = viewer->strip.place;
    if (!ui_hovers(ui, place)) return;
    Path text = tip_text(viewer);
    Rect card = {.w = fmin(text_width(ui->text, TEXT_SMALL, text.text) + 18, place.w)};
    card.h = prose_draw(ui, inset(card, 8, 0), TEXT_SMALL, fade(INK, 0), text.text) + 8;
    card.x = clamp(ui->mouse.x - card.w / 2, place.x, place.x + place.w - card.w);
    card.y = place.y - card.h - 6;
    draw_framed_box(&ui->canvas, card, 5, BACKDROP, WALL_EDGE);
    prose_draw(ui, inset(card, 8, 4), TEXT_SMALL, INK, text.text);
}
