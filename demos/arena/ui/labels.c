/* Places labels on a map so that none covers another, by trying rings of places round a point. */
#include "ui/ui.h"

enum { DIRECTIONS = 8, RINGS = 3 };
#define RING_GAP 19.      /* Points from one ring to the next: a little over a label's height. */
#define WIDEST_LABEL 220. /* Points. */

void labels_begin(ui_state *ui, ui_rect area) {
    ui->label_area = inset(area, 3, 3);
    ui->label_count = 0;
}

static void take(ui_state *ui, ui_rect box) {
    if (ui->label_count < MAX_LABELS) ui->labels[ui->label_count++] = box;
}

void labels_avoid(ui_state *ui, aim_vec3 centre, double radius) {
    take(ui, rect_around(centre, radius, radius));
}

static bool is_free(const ui_state *ui, ui_rect box) {
    for (const ui_rect *other = ui->labels; other < ui->labels + ui->label_count; other++)
        if (box.x < other->x + other->w && other->x < box.x + box.w &&
            box.y < other->y + other->h && other->y < box.y + box.h)
            return false;
    return ui->label_count < MAX_LABELS;
}

static ui_rect place_towards(ui_rect area, aim_vec3 at, double clear, double angle, aim_vec3 size) {
    double x = at.x + round(cos(angle)) * (clear + size.x / 2) - size.x / 2;
    double y = at.y + round(sin(angle)) * (clear + size.y / 2) - size.y / 2;
    return (ui_rect){clamp(x, area.x, area.x + area.w - size.x),
                     clamp(y, area.y, area.y + area.h - size.y), size.x, size.y};
}

ui_rect labels_place(ui_state *ui, aim_vec3 at, double clear, double angle, aim_vec3 size) {
    /* Eighths of a turn from `angle`: that way, the opposite way, the sides, then the diagonals. */
    static const int turns[DIRECTIONS] = {0, 4, 2, -2, 1, -1, 3, -3};
    if (!contains(inset(ui->label_area, -RING_GAP, -RING_GAP), at)) return (ui_rect){0};
    for (int ring = 0; ring < RINGS; ring++)
        for (int i = 0; i < DIRECTIONS; i++) {
            ui_rect box = place_towards(ui->label_area, at, clear + ring * RING_GAP,
                                        angle + 2 * PI * turns[i] / DIRECTIONS, size);
            if (!is_free(ui, box)) continue;
            take(ui, box);
            return box;
        }
    return (ui_rect){0};
}

void draw_label(ui_state *ui, aim_vec3 at, double clear, ui_colour colour, const char *text) {
    aim_vec3 size = xy(fmin(text_width(ui, TEXT_SMALL, text), WIDEST_LABEL) + 10, 17);
    ui_rect box = labels_place(ui, at, clear, -PI / 2, size);
    if (box.w == 0) return;
    draw_box(&ui->canvas, box, 4, fade(BACKDROP, 0.75));
    draw_text(ui, inset(box, 4, 0), TEXT_SMALL, CENTRE, colour, text);
}
