/* The tuning panel's frame and parts: Write, lists of hit rates, before and after, and sliders. */
#include "tuning/tuning.h"

#define PANEL_WIDTH 320.
#define NARROW_PANEL_WIDTH 280. /* For a window in which the panel would take over a third. */
#define MARGIN 14.
#define ROW 19.
#define BUTTON_HEIGHT 28.
#define RATE_COLUMN 48.

/* With more sliders than this, each doc is cut to its slider's row, so that "Why the last shot"
 * stays on a 720p screen. */
enum { MOST_WITH_WHOLE_DOCS = 3 };

/* ---- The frame, and the box with Write ---- */

ui_rect panel_cut(ui_rect *room) {
    return cut_right(room, room->w < 3 * PANEL_WIDTH ? NARROW_PANEL_WIDTH : PANEL_WIDTH);
}

static write_click write_buttons(ui_state *ui, ui_rect row, const write_offer *offer) {
    bool can_reset = offer->tuned->count > 0;
    bool can_write = tuned_changes(offer->tuned).count > 0 && !offer->refusal.text[0];
    bool reset = ui_button(ui, cut_right(&row, 64), can_reset ? TONE_PLAIN : TONE_OFF, "Reset");
    cut_right(&row, 8);
    short_text label = {"Write"};
    if (offer->path)
        label = formatted("Write to %s%s%s", offer->preset, *offer->preset ? " in " : "",
                          path_name(offer->path));
    ui_name(ui, "Write", row);
    if (ui_button(ui, row, can_write ? TONE_PRIMARY : TONE_OFF, label.text)) return CLICKED_WRITE;
    return reset && can_reset ? CLICKED_RESET : CLICKED_NOTHING;
}

/* The box does not scroll, so Write stays in view however many sliders a script has. */
static void write_box(ui_state *ui, tuning_panel *panel, const write_offer *offer) {
    bool refused = offer->refusal.text[0];
    const char *text = refused ? offer->refusal.text : offer->shows_whole_path ? offer->path : "";
    double words = wrapped_height(ui, panel->view.w - 2 * MARGIN, TEXT_SMALL, ALL_LINES, text);
    double height = (words > 0 ? words + 5 : 0) + BUTTON_HEIGHT + 17;
    bool fits = height <= panel->view.h;
    ui_rect box = cut_bottom(&panel->view, fmin(height, panel->view.h));
    draw_box(&ui->canvas, box, 0, WELL);
    draw_box(&ui->canvas, cut_top(&box, 1), 0, EDGE);
    box = inset(box, MARGIN, 8);
    panel->clicked = write_buttons(ui, cut_bottom(&box, BUTTON_HEIGHT), offer);
    if (fits) draw_wrapped(ui, &box, TEXT_SMALL, ALL_LINES, refused ? CAUTION : SOFT, text);
    panel->showed_path = fits && !refused && offer->shows_whole_path;
}

ui_rect panel_begin(ui_state *ui, tuning_panel *panel, ui_rect place, const write_offer *offer) {
    *panel = (tuning_panel){.scroll = panel->scroll, .view = place};
    draw_box(&ui->canvas, cut_left(&panel->view, 1), 0, EDGE);
    draw_box(&ui->canvas, panel->view, 0, PANEL);
    if (offer) write_box(ui, panel, offer);
    return inset(ui_scroll_begin(ui, &panel->scroll, panel->view), MARGIN, 8);
}

void panel_end(ui_state *ui, tuning_panel *panel, ui_rect rest) {
    cut_top(&rest, 6);
    ui_scroll_end(ui, &panel->scroll, "panel", panel->view, rest);
}

/* ---- Hits and damage ---- */

short_text rate_text(const score *total) {
    return total->scored ? formatted("%.0f%%", 100 * score_hit_rate(total)) : formatted("–");
}

short_text damage_text(const score *total) {
    if (!total->scored) return (short_text){""};
    bool is_whole = total->damage >= 100 && total->damage < 1e7;
    return formatted(is_whole ? "%.0f dmg" : "%.3g dmg", total->damage);
}

static short_text count_text(const score *total) {
    return formatted("%zu/%zu%s%s", total->hits, total->scored, total->scored ? " · " : "",
                     damage_text(total).text);
}

/* Cuts as much off the right of the row as the text needs, and draws the text there. */
static void draw_on_right(ui_state *ui, ui_rect *row, text_style style, ui_colour colour,
                          const char *text) {
    double width = fmin(text_width(ui, style, text) + 6, row->w / 2);
    draw_text(ui, cut_right(row, width), style, RIGHT, colour, text);
}

bool panel_title(ui_state *ui, ui_rect *room, score_line line) {
    ui_rect row = cut_top(room, 28);
    draw_emblem(&ui->canvas, centre_of(cut_left(&row, 20)), 10, line.emblem, line.colour);
    cut_left(&row, 8);
    bool closed = ui_button(ui, inset(cut_right(&row, 44), 0, 2), TONE_PLAIN, "‹ All");
    cut_right(&row, 8);
    if (line.total) draw_on_right(ui, &row, TEXT_LARGE, line.colour, rate_text(line.total).text);
    if (line.total) draw_on_right(ui, &row, TEXT_SMALL, SOFT, damage_text(line.total).text);
    draw_text(ui, row, TEXT_LARGE, LEFT, INK, line.name);
    return closed;
}

bool panel_list_row(ui_state *ui, ui_rect *room, score_line line, const score *now) {
    ui_rect row = cut_top(room, 35), reach = inset(row, -6, 0);
    if (row.y + row.h < ui->reach.y || row.y > ui->reach.y + ui->reach.h) return false;
    if (ui_hovers(ui, reach)) draw_box(&ui->canvas, reach, 6, fade(CONTROL, 0.6));
    aim_vec3 sign = centre_of(cut_left(&row, 18));
    if (line.emblem < 0) draw_disc(&ui->canvas, sign, 5, line.colour);
    if (line.emblem >= 0) draw_emblem(&ui->canvas, sign, 9, line.emblem, line.colour);
    cut_left(&row, 10);

    ui_rect words = cut_top(&row, 23);
    if (now)
        draw_text(ui, cut_right(&words, RATE_COLUMN), TEXT_BOLD, RIGHT, ACCENT,
                  rate_text(now).text);
    draw_text(ui, cut_right(&words, RATE_COLUMN), TEXT_BOLD, RIGHT, INK,
              rate_text(line.total).text);
    /* Beside two rates there is room for only one more figure. */
    short_text counts = now ? damage_text(line.total) : count_text(line.total);
    draw_on_right(ui, &words, TEXT_SMALL, FAINT, counts.text);
    double width = fmin(text_width(ui, TEXT_BODY, line.name) + 8, words.w);
    draw_text(ui, cut_left(&words, width), TEXT_BODY, LEFT, INK, line.name);
    if (line.detail && words.w > 20) draw_text(ui, words, TEXT_SMALL, LEFT, FAINT, line.detail);

    ui_bar(ui, cut_top(&row, now ? 3 : 4), score_hit_rate(line.total), now ? SOFT : line.colour);
    cut_top(&row, 1);
    if (now) ui_bar(ui, cut_top(&row, 3), score_hit_rate(now), ACCENT);
    ui_name(ui, line.name, reach);
    return ui_clicks(ui, reach);
}

void panel_comparison(ui_state *ui, ui_rect *room, const char *remark, ui_colour remark_colour,
                      const score_line *lines, int count) {
    ui_rect heading = ui_heading(ui, cut_top(room, 28), "Before and after");
    draw_text(ui, heading, TEXT_SMALL, RIGHT, remark_colour, remark);
    for (const score_line *line = lines; line < lines + count; line++) {
        ui_rect row = cut_top(room, ROW);
        draw_text(ui, cut_left(&row, 70), TEXT_BODY, LEFT, line->total ? SOFT : FAINT, line->name);
        if (!line->total) {
            draw_text(ui, row, TEXT_SMALL, LEFT, FAINT, line->detail);
            continue;
        }
        draw_text(ui, cut_right(&row, RATE_COLUMN), TEXT_BOLD, RIGHT, INK,
                  rate_text(line->total).text);
        draw_text(ui, cut_right(&row, 124), TEXT_SMALL, RIGHT, FAINT, count_text(line->total).text);
        ui_bar(ui, inset(row, 0, ROW / 2 - 4), score_hit_rate(line->total), line->colour);
    }
    cut_top(room, 8);
}

/* ---- Sliders ---- */

/* Shows the whole doc on a card above its row. */
static void doc_card(ui_state *ui, ui_rect row, const char *doc) {
    double height = wrapped_height(ui, row.w - 12, TEXT_SMALL, ALL_LINES, doc) + 8;
    ui_rect card = {row.x, row.y - height, row.w, height}, words = inset(card, 6, 4);
    draw_framed_box(&ui->canvas, card, 5, CONTROL, WALL_EDGE);
    draw_wrapped(ui, &words, TEXT_SMALL, ALL_LINES, INK, doc);
}

typedef struct slider_look {
    ui_colour colour;
    bool is_compact;
} slider_look;

/* Draws the param's name, its doc, and its value unless there will be buttons to show that. */
static void slider_heading(ui_state *ui, ui_rect *room, const param_slider *slider,
                           bool shows_value, slider_look look) {
    ui_rect whole = cut_top(room, ROW), row = whole;
    bool moved = !value_same(slider->value, slider->in_script);
    if (shows_value)
        draw_on_right(ui, &row, TEXT_BOLD, moved ? look.colour : INK,
                      value_text(slider->value).text);
    double name_width = text_width(ui, TEXT_BOLD, slider->name) + 8;
    draw_text(ui, cut_left(&row, fmin(name_width, row.w)), TEXT_BOLD, LEFT, INK, slider->name);

    /* Whether the doc fits on this row must not depend on the value's width. The slider would
     * otherwise jump a line in the middle of a drag. */
    bool fits = text_width(ui, TEXT_SMALL, slider->doc) <= room->w - name_width - 48;
    if (fits || look.is_compact)
        draw_text(ui, row, TEXT_SMALL, LEFT, FAINT, slider->doc);
    else
        draw_wrapped(ui, room, TEXT_SMALL, 2, FAINT, slider->doc);
    if (!fits && look.is_compact && ui_hovers(ui, whole)) doc_card(ui, whole, slider->doc);
}

static slider_change number_row(ui_state *ui, ui_rect *room, const param_slider *slider,
                                slider_look look) {
    slider_heading(ui, room, slider, true, look);
    double span = slider->high > slider->low ? slider->high - slider->low : 1;
    double share = (slider->value.number - slider->low) / span;
    double mark = (slider->in_script.number - slider->low) / span;
    ui_drag drag = ui_slider(ui, formatted("slider %s", slider->name).text, cut_top(room, 20),
                             &share, mark, look.colour);
    double number = slider_value_at(slider, share);
    return (slider_change){.began = drag.began,
                           .moved = drag.held && number != slider->value.number,
                           .ended = drag.ended,
                           .value = number_value(number)};
}

/* A boolean or a string has a button for each value. A string with no choices is only shown. */
static slider_change choice_row(ui_state *ui, ui_rect *room, const param_slider *slider,
                                slider_look look) {
    bool is_boolean = slider->value.kind == AIM_BOOLEAN;
    int count = is_boolean ? 2 : slider->choice_count;
    slider_heading(ui, room, slider, count == 0, look);
    slider_change change = {0};
    ui_flow flow = {.area = *room, .row_height = 26, .gap = 5};
    for (int i = 0; i < count; i++) {
        param_value choice = is_boolean ? boolean_value(i) : string_value(slider->choices[i]);
        short_text label = value_text(choice);
        bool current = value_same(choice, slider->value);
        double width = fmin(text_width(ui, TEXT_BODY, label.text) + 20, room->w);
        ui_rect place = inset(flow_place(&flow, width), 0, 2);
        if (ui_button(ui, place, current ? TONE_PRIMARY : TONE_PLAIN, label.text) && !current)
            change = (slider_change){.began = true, .moved = true, .ended = true, .value = choice};
    }
    cut_top(room, flow_height(&flow));
    return change;
}

slider_change panel_sliders(ui_state *ui, ui_rect *room, const param_slider *sliders, int count,
                            ui_colour colour) {
    slider_change result = {0};
    slider_look look = {colour, count > MOST_WITH_WHOLE_DOCS};
    for (int i = 0; i < count; i++) {
        const param_slider *slider = &sliders[i];
        slider_change change =
            (slider->value.kind == AIM_NUMBER ? number_row : choice_row)(ui, room, slider, look);
        change.index = i;
        if (change.began || change.moved || change.ended) result = change;
        for (int note = 0; note < COUNT(slider->cautions); note++)
            if (slider->cautions[note]) draw_note(ui, room, CAUTION, "%s", slider->cautions[note]);
        cut_top(room, look.is_compact ? 0 : 5);
    }
    if (count == 0) draw_note(ui, room, FAINT, "Give the script params, to get sliders.");
    cut_top(room, 4);
    return result;
}
