/* Each widget draws itself and reports what the mouse did to it. */
#include "ui.h"

#define CORNER 5.
#define WHEEL_STEP 48.

void ui_limit(Ui *ui, Rect reach) {
    ui->reach = reach;
    canvas_clip(&ui->canvas, reach);
}

bool ui_hovers(const Ui *ui, Rect rect) {
    return !ui->asleep && !ui->active && contains(ui->reach, ui->mouse) &&
           contains(rect, ui->mouse);
}

bool ui_clicks(Ui *ui, Rect rect) {
    bool clicked = ui->pressed && ui_hovers(ui, rect);
    if (clicked) ui->pressed = false;
    return clicked;
}

Drag ui_drag(Ui *ui, int id, bool grabbed) {
    if (grabbed) ui->active = id;
    bool held = ui->active == id;
    return (Drag){grabbed, held, held && !ui->down};
}

void ui_label(Ui *ui, Rect box, Style style, Align align, Colour colour, const char *format, ...) {
    Message label;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    text_draw(ui->text, box, style, align, colour, label.text);
}

void ui_heading(Ui *ui, Rect box, const char *title) {
    draw_box(&ui->canvas, cut_top(&box, 1), 0, EDGE);
    cut_top(&box, 4);
    text_draw(ui->text, box, TEXT_BOLD, LEFT, INK, title);
}

bool ui_button(Ui *ui, Rect rect, Tone tone, const char *label) {
    const struct {
        Colour rest, hovered, ink;
    } looks[] = {
        [TONE_PLAIN] = {CONTROL, HOVER, INK},
        [TONE_PRIMARY] = {ACCENT, {0x8FD0F5, 1}, BACKDROP},
        [TONE_QUIET] = {{0, 0}, CONTROL, SOFT},
        [TONE_OFF] = {fade(CONTROL, 0.6), fade(CONTROL, 0.6), FAINT},
    };
    draw_box(&ui->canvas, rect, CORNER,
             ui_hovers(ui, rect) ? looks[tone].hovered : looks[tone].rest);
    text_draw(ui->text, inset(rect, 4, 0), TEXT_BODY, CENTRE, looks[tone].ink, label);
    return ui_clicks(ui, rect);
}

bool ui_dropdown(Ui *ui, Rect rect, const char *label) {
    draw_box(&ui->canvas, rect, CORNER, ui_hovers(ui, rect) ? HOVER : CONTROL);
    Rect inside = inset(rect, 9, 0);
    draw_polygon(&ui->canvas, centre_of(cut_right(&inside, 10)), 5, 3, PI / 2, SOFT);
    text_draw(ui->text, inside, TEXT_BODY, LEFT, INK, label);
    return ui_clicks(ui, rect);
}

void ui_bar(Ui *ui, Rect rect, double share, Colour colour) {
    draw_box(&ui->canvas, rect, rect.h / 2, CONTROL);
    rect.w *= clamp(share, 0, 1);
    draw_box(&ui->canvas, rect, rect.h / 2, colour);
}

Drag ui_slider(Ui *ui, int id, Rect rect, double *share, double mark, Colour colour) {
    Rect track = inset(rect, 8, rect.h / 2 - 2), grip = inset(rect, -4, -4);
    Drag drag = ui_drag(ui, id, ui_clicks(ui, grip));
    ui_bar(ui, track, *share, colour);
    draw_box(&ui->canvas, (Rect){track.x + track.w * clamp(mark, 0, 1) - 1, track.y - 4, 2, 12}, 0,
             SOFT);
    Vec thumb = xy(track.x + track.w * clamp(*share, 0, 1), centre_of(rect).y);
    if (drag.held || ui_hovers(ui, grip)) draw_disc(&ui->canvas, thumb, 12, fade(colour, 0.3));
    draw_disc(&ui->canvas, thumb, 7.5, INK);
    if (drag.held) *share = clamp((ui->mouse.x - track.x) / track.w, 0, 1);
    return drag;
}

static double cap_width(Ui *ui, const char *key) {
    return fmax(text_width(ui->text, TEXT_SMALL, key) + 10, 19);
}

double ui_key_width(Ui *ui, const char *key, const char *label) {
    return cap_width(ui, key) + 6 + text_width(ui->text, TEXT_SMALL, label);
}

bool ui_key(Ui *ui, Rect rect, const char *key, const char *label, bool lit) {
    bool hovered = ui_hovers(ui, rect);
    Rect rest = inset(rect, 0, rect.h / 2 - 9.5), cap = cut_left(&rest, cap_width(ui, key));
    draw_box(&ui->canvas, cap, 4, lit ? ACCENT : hovered ? HOVER : CONTROL);
    text_draw(ui->text, cap, TEXT_SMALL, CENTRE, lit ? BACKDROP : INK, key);
    cut_left(&rest, 6);
    text_draw(ui->text, rest, TEXT_SMALL, LEFT, lit || hovered ? INK : SOFT, label);
    return ui_clicks(ui, rect);
}

Rect ui_scroll_begin(Ui *ui, Scroll *scroll, Rect view) {
    ui_limit(ui, view);
    if (ui_hovers(ui, view)) scroll->offset -= ui->wheel * WHEEL_STEP;
    scroll->offset = clamp(scroll->offset, 0, fmax(scroll->content - view.h, 0));
    view.y -= scroll->offset;
    return view;
}

void ui_scroll_end(Ui *ui, Scroll *scroll, int id, Rect view, Rect rest) {
    scroll->content = rest.y - view.y + scroll->offset;
    if (scroll->content > view.h + 1) {
        Rect gutter = cut_right(&view, 10);
        double shown = view.h / scroll->content;
        if (ui_drag(ui, id, ui_clicks(ui, gutter)).held)
            scroll->offset =
                clamp((ui->mouse.y - view.y) / shown - view.h / 2, 0, scroll->content - view.h);
        Rect thumb = {gutter.x, view.y + scroll->offset * shown, gutter.w, view.h * shown};
        draw_box(&ui->canvas, inset(thumb, 3, 3), 2, WALL_EDGE);
    }
    ui_limit(ui, canvas_bounds(&ui->canvas));
}

Rect flow_place(Flow *flow, double width) {
    if (flow->next.x > 0 && flow->next.x + width > flow->area.w)
        flow->next = xy(0, flow->next.y + flow->row_height);
    Rect place = {flow->area.x + flow->next.x, flow->area.y + flow->next.y, width,
                  flow->row_height};
    flow->next.x += width + flow->gap;
    return place;
}
