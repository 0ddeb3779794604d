/* The timeline under the map: the buttons that play the recording, bars of its shots and hits, and
 * marks for its errors, reloads and levels. Dragging along it seeks. */
#include "replay/replay_screen.h"

#include <string.h>

/* Sizes in points. The first three are the heights of the timeline's lanes. */
#define MARK_LANE 14.
#define HOLD_LANE 5.
#define AXIS_LANE 16.
#define MARK_REACH 6. /* The mouse is on a mark if it is this near. */
#define NARROWEST_BAR 2.5
#define NARROWEST_SPACED_BAR 7. /* Gaps between bars narrower than this would shimmer. */

#define SHORTEST_SPAN 1. /* Seconds. */
#define WHEEL_ZOOM 1.5
#define SHOT_BAR ((ui_colour){0x3C4966, 1})

/* ---- Which stretch is shown ---- */

double timeline_x(const timeline_view *view, double time) {
    return view->place.x + (time - view->start) / view->span * view->place.w;
}

static double time_at(const timeline_view *view, double x) {
    return view->start + (x - view->place.x) / view->place.w * view->span;
}

/* The shortest round length of time that takes up at least this many points. */
static double round_step(const timeline_view *view, double points) {
    static const double steps[] = {0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1,   2,   5,
                                   10,    15,   30,   60,   120, 300, 600, 900, 1800};
    double least = points / view->place.w * view->span;
    for (int i = 0; i < COUNT(steps); i++)
        if (steps[i] >= least) return steps[i];
    return 3600 * ceil(least / 3600);
}

static void count_into_bars(const timeline_view *view, const shot_log *log, score bars[MOST_BARS]) {
    memset(bars, 0, MOST_BARS * sizeof *bars);
    for (uint32_t i = first_shot_from(log, view->first_bar); i < log->count; i++) {
        double bar = (log->items[i].time - view->first_bar) / view->bar_seconds;
        if (!(bar < view->bar_count)) break;
        score_count(&bars[(int)bar], &log->items[i]);
    }
}

/* The shots are counted only when the bars or the scores have changed, so that scrubbing through an
 * hour counts nothing. */
static void count_bars(timeline_view *view, const replay_session *session) {
    const game_versions *versions = &session->versions;
    double seconds = round_step(view, fmax(NARROWEST_BAR, view->place.w / (MOST_BARS - 2)));
    double first = floor(view->start / seconds) * seconds;
    int count = (int)fmin(view->span / seconds + 2, MOST_BARS);
    if (seconds == view->bar_seconds && first == view->first_bar && count == view->bar_count &&
        view->scorings == session->scorings)
        return;
    view->bar_seconds = seconds;
    view->first_bar = first;
    view->bar_count = count;
    view->scorings = session->scorings;
    count_into_bars(view, versions_log(versions, AS_PLAYED), view->played);
    count_into_bars(view, versions_log(versions, versions_now(versions)), view->now);
    view->tallest = 1;
    for (int i = 0; i < count; i++)
        view->tallest = SDL_max(view->tallest, SDL_max(view->played[i].fired, view->now[i].hits));
}

/* If the playhead has moved, it is brought into view. */
static void lay_out(timeline_view *view, ui_rect place, const replay_session *session) {
    double whole = fmax(playback_length(session), SHORTEST_SPAN), time = session->head.time;
    view->place = place;
    view->place.w = fmax(place.w, 1);
    view->zoomed = view->zoomed && view->span < whole;
    if (!view->zoomed) view->span = whole;
    if (time != view->playhead) view->start = clamp(view->start, time - view->span, time);
    view->playhead = time;
    view->start = clamp(view->start, 0, whole - view->span);
    count_bars(view, session);
}

static void zoom(timeline_view *view, double about_x, double factor) {
    double time = time_at(view, about_x);
    view->span = fmax(view->span / factor, SHORTEST_SPAN);
    view->start += time - time_at(view, about_x);
    view->zoomed = true;
}

/* ---- Drawing ---- */

typedef struct mark_look {
    const char *name;
    ui_colour colour;
    int sides; /* In the legend, 0 stands for a bar. */
} mark_look;

static mark_look look_of(mark_kind kind) {
    const mark_look looks[] = {
        [MARK_ERROR] = {"error", DANGER, 3},      [MARK_RELOAD] = {"reload", GREEN, 4},
        [MARK_WARNING] = {"warning", CAUTION, 3}, [MARK_LEVEL] = {"level", SOFT, 12},
        [MARK_RESTORE] = {"restore", PINK, 6},    [MARK_PRESET] = {"preset", ORANGE, 5}};
    return looks[kind];
}

static void play_buttons(ui_state *ui, ui_rect *row, replay_session *session) {
    const replay_playhead *head = &session->head;
    double whole = playback_length(session);
    bool still = head->paused || (head->time >= whole && !playback_is_growing(session));
    if (ui_button(ui, cut_left(row, 58), TONE_PLAIN, still ? "Play" : "Pause"))
        playback_toggle(session);
    cut_left(row, 6);
    if (ui_button(ui, cut_left(row, 22), TONE_QUIET, "−")) playback_change_speed(session, -1);
    draw_formatted(ui, cut_left(row, 42), TEXT_BODY, CENTRE, head->speed_power ? INK : SOFT,
                   head->speed_power < 0 ? "1/%d×" : "%d×", 1 << SDL_abs(head->speed_power));
    if (ui_button(ui, cut_left(row, 22), TONE_QUIET, "+")) playback_change_speed(session, 1);
    cut_left(row, 8);
    double width = text_width(ui, TEXT_CODE, clock_text(whole, 2).text) + 2;
    draw_text(ui, cut_left(row, width), TEXT_CODE, RIGHT, INK, clock_text(head->time, 2).text);
    draw_formatted(ui, cut_left(row, width), TEXT_SMALL, LEFT, FAINT, " / %s",
                   clock_text(whole, 0).text);
    bool has_grown = session->grew_at > -AIM_HUGE;
    if (has_grown &&
        ui_button(ui, cut_left(row, 52), head->live ? TONE_PRIMARY : TONE_PLAIN, "Live"))
        playback_go_live(session);
}

/* Entries go in from the right, for as long as there is room. */
static void legend_entry(ui_state *ui, ui_rect *row, mark_look look) {
    double width = text_width(ui, TEXT_SMALL, look.name);
    if (row->w < width + 26) return;
    draw_text(ui, cut_right(row, width), TEXT_SMALL, LEFT, FAINT, look.name);
    aim_vec3 sign = centre_of(cut_right(row, 14));
    if (look.sides > 0)
        draw_polygon(&ui->canvas, sign, 4.5, look.sides, -PI / 2, look.colour);
    else
        draw_box(&ui->canvas, rect_around(sign, 3, 5), 0, look.colour);
    cut_right(row, 10);
}

static void legend(replay_screen *replay, ui_rect row, unsigned mark_kinds) {
    ui_state *ui = replay->ui;
    if (!replay->hides_now) legend_entry(ui, &row, (mark_look){"hits now", ACCENT, 0});
    legend_entry(ui, &row, (mark_look){"hits", INK, 0});
    legend_entry(ui, &row, (mark_look){"shots", SHOT_BAR, 0});
    if (playback_total(&replay->session).held > 0)
        legend_entry(ui, &row, (mark_look){"holds", CAUTION, 0});
    for (mark_kind kind = MARK_ERROR; kind <= MARK_PRESET; kind++)
        if (mark_kinds & 1u << kind) legend_entry(ui, &row, look_of(kind));
}

/* The shots and hits as played stand on a line, and the hits as now hang from that line. */
static void draw_bars(replay_screen *replay, ui_rect lanes) {
    ui_canvas *canvas = &replay->ui->canvas;
    const timeline_view *view = &replay->timeline;
    ui_rect holds = cut_top(&lanes, HOLD_LANE);
    double height = replay->hides_now ? lanes.h : lanes.h / 2 - 0.5;
    double per_shot = height / (double)view->tallest, line = lanes.y + height;
    double width = view->bar_seconds / view->span * view->place.w;
    if (width > NARROWEST_SPACED_BAR) width -= 1;
    for (int i = 0; i < view->bar_count; i++) {
        const score *played = &view->played[i];
        double x = timeline_x(view, view->first_bar + i * view->bar_seconds);
        double fired = (double)played->fired * per_shot, hits = (double)played->hits * per_shot;
        draw_box(canvas, (ui_rect){x, line - fired, width, fired}, 0, SHOT_BAR);
        draw_box(canvas, (ui_rect){x, line - hits, width, hits}, 0, fade(INK, 0.85));
        if (!replay->hides_now)
            draw_box(canvas, (ui_rect){x, line + 1, width, (double)view->now[i].hits * per_shot}, 0,
                     fade(ACCENT, 0.8));
        if (played->held == 0) continue;
        double held_share = (double)played->held / (double)(played->held + played->fired);
        draw_box(canvas, (ui_rect){x, holds.y, width, 3}, 0, fade(CAUTION, 0.35 + held_share));
    }
}

/* Errors are drawn last, so that no other mark hides them. Returns a bit for each kind of mark that
 * the recording has. */
static unsigned draw_timeline_marks(replay_screen *replay) {
    ui_canvas *canvas = &replay->ui->canvas;
    const recorded_game *recording = replay->session.recording;
    ui_rect place = replay->timeline.place;
    unsigned kinds = 0;
    for (int kind = MARK_PRESET; kind >= MARK_ERROR; kind--) {
        mark_look look = look_of((mark_kind)kind);
        double last_x = place.x - 4;
        for (uint32_t i = 0; i < recording->marks.count; i++) {
            if ((int)recording->marks.items[i].kind != kind) continue;
            kinds |= 1u << kind;
            double x = timeline_x(&replay->timeline, recording->marks.items[i].time);
            if (x < last_x + 3 || x > place.x + place.w + 1) continue;
            last_x = x;
            draw_box(canvas, (ui_rect){x - 0.5, place.y + 8, 1, place.h - 8 - AXIS_LANE}, 0,
                     fade(look.colour, 0.45));
            draw_disc(canvas, xy(x, place.y + 7), 5.5, WELL);
            draw_polygon(canvas, xy(x, place.y + 7), 5, look.sides, -PI / 2, look.colour);
        }
    }
    return kinds;
}

/* A thousandth of a step is added to each time, since clock_text rounds down. */
static void draw_axis(ui_state *ui, const timeline_view *view, ui_rect lane) {
    double step = round_step(view, 70), first = ceil(view->start / step) * step;
    for (int i = 0; i * step <= view->span; i++) {
        double time = first + i * step, x = timeline_x(view, time);
        if (x > lane.x + lane.w - 44) break;
        draw_box(&ui->canvas, (ui_rect){x, lane.y + 2, 1, 12}, 0, EDGE);
        draw_text(ui, (ui_rect){x + 4, lane.y, 66, lane.h}, TEXT_SMALL, LEFT, FAINT,
                  clock_text(time + step / 1000, step < 1).text);
    }
}

static void draw_playhead(ui_canvas *canvas, ui_rect area, double x) {
    if (x < area.x - 1 || x > area.x + area.w + 1) return;
    draw_box(canvas, (ui_rect){x - 2, area.y, 4, area.h - AXIS_LANE}, 0, fade(BACKDROP, 0.7));
    draw_box(canvas, (ui_rect){x - 1, area.y - 2, 2, area.h - AXIS_LANE + 4}, 0, INK);
    draw_polygon(canvas, xy(x, area.y - 1), 5, 3, PI / 2, INK);
}

/* ---- The mouse ---- */

/* An error within reach wins over any other kind of mark, however much nearer that is. */
static const timeline_mark *mark_under_mouse(const replay_screen *replay) {
    const recorded_game *recording = replay->session.recording;
    aim_vec3 mouse = replay->ui->mouse;
    const timeline_mark *nearest = NULL;
    double least = MARK_REACH;
    if (mouse.y > replay->timeline.place.y + MARK_LANE) return NULL;
    for (uint32_t i = 0; i < recording->marks.count; i++) {
        const timeline_mark *mark = &recording->marks.items[i];
        double apart = fabs(timeline_x(&replay->timeline, mark->time) - mouse.x);
        if (apart < MARK_REACH && mark->kind == MARK_ERROR) apart -= MARK_REACH;
        if (apart < least) nearest = mark;
        least = fmin(least, apart);
    }
    return nearest;
}

static void point_at_timeline(replay_screen *replay) {
    ui_state *ui = replay->ui;
    timeline_view *view = &replay->timeline;
    ui_rect grip = inset(view->place, -8, 0);
    if (ui_hovers(ui, grip) && ui->wheel != 0) zoom(view, ui->mouse.x, pow(WHEEL_ZOOM, ui->wheel));
    if (!ui_follow_drag(ui, "timeline", ui_clicks(ui, grip)).held) return;
    const timeline_mark *mark = mark_under_mouse(replay);
    playback_seek(&replay->session, mark ? mark->time : time_at(view, ui->mouse.x));
}

void draw_timeline(replay_screen *replay, ui_rect *room) {
    ui_state *ui = replay->ui;
    timeline_view *view = &replay->timeline;
    ui_rect area = cut_bottom(room, room->h < 480 ? 96 : 124);
    draw_box(&ui->canvas, area, 0, PANEL);
    draw_box(&ui->canvas, cut_top(&area, 1), 0, EDGE);
    area = inset(area, 14, 0);
    ui_rect row = inset(cut_top(&area, 34), 0, 5), lanes = area;
    play_buttons(ui, &row, &replay->session);
    point_at_timeline(replay);
    lay_out(view, area, &replay->session);
    ui_name(ui, "timeline", area);

    draw_axis(ui, view, cut_bottom(&lanes, AXIS_LANE));
    draw_box(&ui->canvas, lanes, 4, WELL);
    canvas_clip(&ui->canvas, lanes);
    cut_top(&lanes, MARK_LANE);
    draw_bars(replay, lanes);
    canvas_clip(&ui->canvas, ui->reach);
    legend(replay, row, draw_timeline_marks(replay));
    draw_playhead(&ui->canvas, area, timeline_x(view, replay->session.head.time));
}

static short_text tip_text(const replay_screen *replay) {
    const timeline_view *view = &replay->timeline;
    const timeline_mark *mark = mark_under_mouse(replay);
    if (mark)
        return formatted("%s  %s%s%s", clock_text(mark->time, 1).text, look_of(mark->kind).name,
                         mark->text[0] ? ": " : "", first_line(mark->text).text);
    double time = time_at(view, replay->ui->mouse.x);
    int bar = (int)clamp((time - view->first_bar) / view->bar_seconds, 0, MOST_BARS - 1);
    const score *played = &view->played[bar], *now = &view->now[bar];
    if (played->fired + played->held + now->hits == 0) return clock_text(time, 1);
    return formatted("%s  %zu of %zu hit, %zu now, %zu held", clock_text(time, 1).text,
                     played->hits, played->fired, now->hits, played->held);
}

void draw_timeline_tip(replay_screen *replay) {
    ui_state *ui = replay->ui;
    ui_rect place = replay->timeline.place;
    if (!ui_hovers(ui, place)) return;
    short_text text = tip_text(replay);
    ui_rect card = {.w = fmin(text_width(ui, TEXT_SMALL, text.text) + 18, place.w)};
    card.h = wrapped_height(ui, card.w - 16, TEXT_SMALL, ALL_LINES, text.text) + 8;
    card.x = clamp(ui->mouse.x - card.w / 2, place.x, place.x + place.w - card.w);
    card.y = place.y - card.h - 6;
    draw_framed_box(&ui->canvas, card, 5, BACKDROP, WALL_EDGE);
    card = inset(card, 8, 4);
    draw_wrapped(ui, &card, TEXT_SMALL, ALL_LINES, INK, text.text);
}
