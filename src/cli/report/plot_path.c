/* The panel that shows a trace from above, with its hits and misses. */
#include "cli/report/plot_path.h"

#include "cli/report/panel.h"

static void put_path(FILE *out, const duel_setup *duel, const trace *movement, plot_view v) {
    plot_pen pen = plot_begin_path(out, movement->count);
    for (size_t i = 0; i < movement->count; i++)
        plot_draw_to(&pen, plot_to_pixels(v, movement->rows[i].position),
                     i > 0 && duel_is_jump(duel, movement, i - 1));
    fputs("'/>\n", out);
}

static void put_marks(FILE *out, const trace *movement, const duel_result *result, plot_view v,
                      aim_outcome outcome) {
    size_t stride = 1 + result->fired / PLOT_MAX_MARKS;
    for (size_t i = 0; i < result->fired; i += stride) {
        const shot_fate *shot = &result->shots[i].fate;
        if (shot->outcome != outcome) continue;
        aim_vec3 at = plot_to_pixels(v, movement->rows[shot->pass_row].position);
        plot_mark(out, outcome == AIM_HIT, at.x, at.y);
    }
}

void plot_path(FILE *out, const duel_setup *duel, const trace *movement,
               const duel_result *result) {
    plot_box box = PLOT_EMPTY_BOX;
    for (size_t i = 0; i < movement->count; i++) plot_include(&box, movement->rows[i].position);
    plot_view v = plot_fit(box, duel->radius);
    put_path(out, duel, movement, v);
    put_marks(out, movement, result, v, AIM_MISS);
    put_marks(out, movement, result, v, AIM_HIT);
    plot_footer(out, v, report_score(result, 1));
}
