/* The widgets. Each call draws one, and reports what the mouse did to it in this frame. */
#include "ui/ui.h"

#include <string.h>

#define CORNER 5.      /* The radius of a button's corners, in points. */
#define WHEEL_STEP 48. /* Points that one notch of the wheel scrolls. */
#define NOTICE_SECONDS 4.
#define COMPLAINT_SECONDS 8.

/* ---- The mouse ---- */

void ui_limit(ui_state *ui, ui_rect reach) {
    ui->reach = reach;
    canvas_clip(&ui->canvas, reach);
}

bool ui_hovers(const ui_state *ui, ui_rect rect) {
    return !ui->asleep && !ui->dragged[0] && contains(ui->reach, ui->mouse) &&
           contains(rect, ui->mouse);
}

bool ui_clicks(ui_state *ui, ui_rect rect) {
    bool clicked = ui->pressed && ui_hovers(ui, rect);
    if (clicked) ui->pressed = false;
    return clicked;
}

bool ui_is_dragging(const ui_state *ui, const char *name) {
    return strcmp(ui->dragged, name) == 0;
}

ui_drag ui_follow_drag(ui_state *ui, const char *name, bool grabbed) {
    if (grabbed) print_to(ui->dragged, sizeof ui->dragged, "%s", name);
    bool held = ui_is_dragging(ui, name);
    return (ui_drag){grabbed, held, held && !ui->down};
}

/* ---- Finding widgets by name ---- */

void ui_name(ui_state *ui, const char *name, ui_rect place) {
    if (ui->named_count == MAX_NAMED || !contains(ui->reach, centre_of(place))) return;
    named_widget *widget = &ui->named[ui->named_count++];
    print_to(widget->name, sizeof widget->name, "%s", name);
    widget->place = place;
}

/* Of two widgets with one name, the later is drawn on top, so that one is found. */
const ui_rect *ui_find(const ui_state *ui, const char *name) {
    for (int i = ui->named_count - 1; i >= 0; i--)
        if (strcmp(ui->named[i].name, name) == 0) return &ui->named[i].place;
    return NULL;
}

/* ---- Headings, buttons and sliders ---- */

ui_rect ui_heading(ui_state *ui, ui_rect row, const char *title) {
    draw_box(&ui->canvas, cut_top(&row, 1), 0, EDGE);
    cut_top(&row, 4);
    draw_text(ui, row, TEXT_BOLD, LEFT, INK, title);
    cut_left(&row, text_width(ui, TEXT_BOLD, title) + 8);
    return row;
}

bool ui_button(ui_state *ui, ui_rect rect, button_tone tone, const char *label) {
    const struct {
        ui_colour rest, hovered, ink;
    } looks[] = {
        [TONE_PLAIN] = {CONTROL, HOVER, INK},
        [TONE_PRIMARY] = {ACCENT, {0x8FD0F5, 1}, BACKDROP},
        [TONE_QUIET] = {{0, 0}, CONTROL, SOFT},
        [TONE_OFF] = {fade(CONTROL, 0.6), fade(CONTROL, 0.6), FAINT},
    };
    draw_box(&ui->canvas, rect, CORNER,
             ui_hovers(ui, rect) ? looks[tone].hovered : looks[tone].rest);
    draw_text(ui, inset(rect, 4, 0), TEXT_BODY, CENTRE, looks[tone].ink, label);
    ui_name(ui, label, rect);
    return ui_clicks(ui, rect);
}

bool ui_dropdown(ui_state *ui, ui_rect rect, const char *name, const char *choice) {
    draw_box(&ui->canvas, rect, CORNER, ui_hovers(ui, rect) ? HOVER : CONTROL);
    ui_rect inside = inset(rect, 9, 0);
    draw_polygon(&ui->canvas, centre_of(cut_right(&inside, 10)), 5, 3, PI / 2, SOFT);
    draw_text(ui, inside, TEXT_BODY, LEFT, INK, choice);
    ui_name(ui, name, rect);
    return ui_clicks(ui, rect);
}

void ui_bar(ui_state *ui, ui_rect rect, double share, ui_colour colour) {
    draw_box(&ui->canvas, rect, rect.h / 2, CONTROL);
    rect.w *= clamp(share, 0, 1);
    draw_box(&ui->canvas, rect, rect.h / 2, colour);
}

ui_drag ui_slider(ui_state *ui, const char *name, ui_rect rect, double *share, double mark,
                  ui_colour colour) {
    ui_rect groove = inset(rect, 8, rect.h / 2 - 2), grip = inset(rect, -4, -4);
    ui_drag drag = ui_follow_drag(ui, name, ui_clicks(ui, grip));
    ui_name(ui, name, groove);
    ui_bar(ui, groove, *share, colour);
    ui_rect tick = {groove.x + groove.w * clamp(mark, 0, 1) - 1, groove.y - 4, 2, 12};
    draw_box(&ui->canvas, tick, 0, SOFT);
    aim_vec3 thumb = xy(groove.x + groove.w * clamp(*share, 0, 1), centre_of(rect).y);
    if (drag.held || ui_hovers(ui, grip)) draw_disc(&ui->canvas, thumb, 12, fade(colour, 0.3));
    draw_disc(&ui->canvas, thumb, 7.5, INK);
    if (drag.held) *share = clamp((ui->mouse.x - groove.x) / groove.w, 0, 1);
    return drag;
}

/* ---- Scrolling and flowing ---- */

ui_rect ui_scroll_begin(ui_state *ui, ui_scroll *scroll, ui_rect view) {
    ui_limit(ui, view);
    if (ui_hovers(ui, view)) scroll->offset -= ui->wheel * WHEEL_STEP;
    scroll->offset = clamp(scroll->offset, 0, fmax(scroll->content_height - view.h, 0));
    view.y -= scroll->offset;
    return view;
}

void ui_scroll_end(ui_state *ui, ui_scroll *scroll, const char *name, ui_rect view, ui_rect rest) {
    scroll->content_height = rest.y - view.y + scroll->offset;
    if (scroll->content_height > view.h + 1) {
        ui_rect gutter = cut_right(&view, 10);
        double shown = view.h / scroll->content_height;
        if (ui_follow_drag(ui, name, ui_clicks(ui, gutter)).held)
            scroll->offset = clamp((ui->mouse.y - view.y) / shown - view.h / 2, 0,
                                   scroll->content_height - view.h);
        ui_rect thumb = {gutter.x, view.y + scroll->offset * shown, gutter.w, view.h * shown};
        draw_box(&ui->canvas, inset(thumb, 3, 3), 2, WALL_EDGE);
    }
    ui_limit(ui, canvas_bounds(&ui->canvas));
}

ui_rect flow_place(ui_flow *flow, double width) {
    if (flow->next.x > 0 && flow->next.x + width > flow->area.w)
        flow->next = xy(0, flow->next.y + flow->row_height);
    ui_rect place = {flow->area.x + flow->next.x, flow->area.y + flow->next.y, width,
                     flow->row_height};
    flow->next.x += width + flow->gap;
    return place;
}

double flow_height(const ui_flow *flow) {
    return flow->next.x > 0 ? flow->next.y + flow->row_height : 0;
}

/* ---- Banners and notices ---- */

/* The whole card is as opaque as its frame's colour. */
void ui_banner(ui_state *ui, ui_rect *room, bool at_top, ui_colour frame, const char *text) {
    double width = fmin(text_width(ui, TEXT_BODY, text) + 26, room->w);
    double height = wrapped_height(ui, width - 24, TEXT_BODY, ALL_LINES, text) + 14;
    ui_rect row = (at_top ? cut_top : cut_bottom)(room, height + 6);
    ui_rect card = inset(row, (row.w - width) / 2, 3), words = inset(card, 12, 7);
    draw_framed_box(&ui->canvas, card, 8, fade(CONTROL, frame.alpha), frame);
    draw_wrapped(ui, &words, TEXT_BODY, ALL_LINES, fade(INK, frame.alpha), text);
}

void ui_notice(ui_state *ui, ui_rect room, bool at_top, const ui_notices *notices) {
    double life = notices->is_complaint ? COMPLAINT_SECONDS : NOTICE_SECONDS;
    double seconds_left = life - (notices->clock - notices->given_at);
    if (!notices->latest.text[0] || seconds_left <= 0) return;
    ui_colour frame = fade(notices->is_complaint ? DANGER : WALL_EDGE, 3 * seconds_left);
    ui_banner(ui, &room, at_top, frame, notices->latest.text);
}
