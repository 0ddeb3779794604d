/* What the plot's panels share. */
#include "cli/report/panel.h"

#include <math.h>

double plot_round_step(double limit) {
    double power = pow(10, floor(log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

void plot_mark(FILE *out, bool hit, double x, double y) {
    if (hit) {
        fprintf(out, "<circle class='hit' cx='%.1f' cy='%.1f' r='2.8'/>\n", x, y);
    } else {
        fprintf(out, "<path class='miss' d='M%.1f %.1fl4 4m0 -4l-4 4'/>\n", x - 2, y - 2);
    }
}

void plot_include(plot_box *box, aim_vec3 p) {
    box->low = (aim_vec3){fmin(box->low.x, p.x), fmin(box->low.y, p.y), 0};
    box->high = (aim_vec3){fmax(box->high.x, p.x), fmax(box->high.y, p.y), 0};
}

plot_view plot_fit(plot_box box, double margin) {
    aim_vec3 low = box.low, high = box.high;
    double scale = fmin((PLOT_RIGHT - PLOT_LEFT) / (high.x - low.x + 2 * margin),
                        (PLOT_BOTTOM - PLOT_TOP) / (high.y - low.y + 2 * margin));
    return (plot_view){(low.x + high.x) / 2, (low.y + high.y) / 2, scale};
}

aim_vec3 plot_to_pixels(plot_view v, aim_vec3 p) {
    return (aim_vec3){PLOT_PANEL / 2.0 + (p.x - v.centre_x) * v.scale,
                      (PLOT_TOP + PLOT_BOTTOM) / 2.0 - (p.y - v.centre_y) * v.scale, 0};
}

plot_pen plot_begin_path(FILE *out, size_t points) {
    fputs("<path class='path' d='", out);
    return (plot_pen){out, 1 + points / PLOT_MAX_POINTS, .up = true};
}

void plot_draw_to(plot_pen *pen, aim_vec3 pixel, bool jumped) {
    pen->up |= jumped;
    if (pen->offered++ % pen->stride != 0) return;
    fprintf(pen->out, "%c%.1f %.1f%s", pen->up ? 'M' : 'L', pixel.x, pixel.y,
            ++pen->drawn % 8 ? "" : "\n");
    pen->up = false;
}

void plot_footer(FILE *out, plot_view v, score s) {
    enum { LONGEST_BAR = 100, BASELINE = PLOT_PANEL - 16 };
    double length = plot_round_step(LONGEST_BAR / v.scale), pixels = length * v.scale;
    fprintf(out, "<path class='rule' d='M14.5 %d.5v5h%.1fv-5'/>\n", BASELINE - 7, pixels);
    fprintf(out, "<text x='%.1f' y='%d'>%g units</text>\n", 22 + pixels, BASELINE, length);
    if (s.shots == 0) return;
    fprintf(out, "<text class='end' x='%d' y='%d'>%zu of %zu hit: %.1f%%</text>\n", PLOT_PANEL - 14,
            BASELINE, s.hits, s.shots, 100 * s.hit_rate);
}
