/* The panel that shows a trace from above, with its hits and misses. */
#include "cli/report/plot_path.h"

#include <math.h>

#include "cli/report/panel.h"

/* A longer trace is thinned evenly, so that the file stays small enough to open. */
enum { MAX_POINTS = 20000, MAX_MARKS = 3000 };

typedef struct view {
    double centre_x, centre_y;
    double scale; /* Pixels to a unit of length, the same on both axes. */
} view;

static view fit(const trace *recording, double radius) {
    aim_vec3 low = recording->rows[0].position, high = low;
    for (size_t i = 1; i < recording->count; i++) {
        aim_vec3 p = recording->rows[i].position;
        low = (aim_vec3){fmin(low.x, p.x), fmin(low.y, p.y), 0};
        high = (aim_vec3){fmax(high.x, p.x), fmax(high.y, p.y), 0};
    }
    double scale = fmin((PLOT_RIGHT - PLOT_LEFT) / (high.x - low.x + 2 * radius),
                        (PLOT_BOTTOM - PLOT_TOP) / (high.y - low.y + 2 * radius));
    return (view){(low.x + high.x) / 2, (low.y + high.y) / 2, scale};
}

static aim_vec3 to_pixels(view v, aim_vec3 p) {
    return (aim_vec3){PLOT_PANEL / 2.0 + (p.x - v.centre_x) * v.scale,
                      (PLOT_TOP + PLOT_BOTTOM) / 2.0 - (p.y - v.centre_y) * v.scale, 0};
}

static void put_path(FILE *out, const duel_setup *duel, const trace *recording, view v) {
    size_t stride = 1 + recording->count / MAX_POINTS, points = 0;
    bool pen_up = true;
    fputs("<path class='path' d='", out);
    for (size_t i = 0; i < recording->count; i++) {
        if (i > 0 && duel_is_jump(duel, recording, i - 1)) pen_up = true;
        if (i % stride != 0) continue;
        aim_vec3 at = to_pixels(v, recording->rows[i].position);
        fprintf(out, "%c%.1f %.1f%s", pen_up ? 'M' : 'L', at.x, at.y, ++points % 8 ? "" : "\n");
        pen_up = false;
    }
    fputs("'/>\n", out);
}

static void put_marks(FILE *out, const trace *recording, const duel_result *result, view v,
                      aim_outcome outcome) {
    size_t stride = 1 + result->fired / MAX_MARKS;
    for (size_t i = 0; i < result->fired; i += stride) {
        const shot_fate *shot = &result->shots[i].fate;
        if (shot->outcome != outcome) continue;
        aim_vec3 at = to_pixels(v, recording->rows[shot->pass_row].position);
        plot_mark(out, outcome == AIM_HIT, at.x, at.y);
    }
}

static void put_footer(FILE *out, const duel_result *result, view v) {
    enum { LONGEST_BAR = 100, BASELINE = PLOT_PANEL - 16 };
    double length = plot_round_step(LONGEST_BAR / v.scale), pixels = length * v.scale;
    fprintf(out, "<path class='rule' d='M14.5 %d.5v5h%.1fv-5'/>\n", BASELINE - 7, pixels);
    fprintf(out, "<text x='%.1f' y='%d'>%g units</text>\n", 22 + pixels, BASELINE, length);
    score s = report_score(result, 1);
    if (s.shots == 0) return;
    fprintf(out, "<text class='end' x='%d' y='%d'>%zu of %zu hit: %.1f%%</text>\n", PLOT_PANEL - 14,
            BASELINE, s.hits, s.shots, 100 * s.hit_rate);
}

void plot_path(FILE *out, const duel_setup *duel, const trace *recording,
               const duel_result *result) {
    view v = fit(recording, duel->radius);
    put_path(out, duel, recording, v);
    put_marks(out, recording, result, v, AIM_MISS);
    put_marks(out, recording, result, v, AIM_HIT);
    put_footer(out, result, v);
}
