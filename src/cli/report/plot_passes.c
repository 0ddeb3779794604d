/* The panel that shows the spread of closest passes. */
#include "cli/report/plot_passes.h"

#include <math.h>

#include "cli/report/panel.h"

/* The axis is the same for every behaviour, so that panels compare. One more bin holds the rest. */
enum { RADII = 12, BINS_PER_RADIUS = 2, BINS = RADII * BINS_PER_RADIUS + 1, LABEL_EVERY = 2 };

static const double bin_width = (double)(PLOT_RIGHT - PLOT_LEFT) / BINS;

typedef struct histogram {
    double hits[BINS], misses[BINS]; /* As percentages of the scored shots. */
    double tallest;
} histogram;

static histogram count_passes(const behaviour_results *b, size_t scored) {
    histogram h = {.tallest = 1};
    for (const duel_result *r = b->results; r < b->results + b->count; r++) {
        for (const duel_shot *shot = r->shots; shot < r->shots + r->fired; shot++) {
            if (shot->fate.outcome == AIM_VOID) continue;
            int bin = (int)fmin(shot->fate.pass * BINS_PER_RADIUS, BINS - 1);
            (shot->fate.outcome == AIM_HIT ? h.hits : h.misses)[bin] += 100 / (double)scored;
            h.tallest = fmax(h.tallest, h.hits[bin] + h.misses[bin]);
        }
    }
    return h;
}

static double height_of(const histogram *h, double percent) {
    return percent / h->tallest * (PLOT_BOTTOM - PLOT_TOP);
}

static void put_axes(FILE *out, const histogram *h) {
    double step = plot_round_step(h->tallest / 3);
    for (int line = 0; line * step <= h->tallest; line++) {
        double y = PLOT_BOTTOM - height_of(h, line * step);
        fprintf(out, "<path class='grid' d='M%d %.1fH%d'/>\n", PLOT_LEFT, y, PLOT_RIGHT);
        fprintf(out, "<text class='end' x='%d' y='%.1f'>%g%%</text>\n", PLOT_LEFT - 5, y + 4,
                line * step);
    }
    for (int radii = 0; radii <= RADII; radii += LABEL_EVERY) {
        double x = PLOT_LEFT + radii * BINS_PER_RADIUS * bin_width;
        fprintf(out, "<path class='rule' d='M%.1f %dv4'/>\n", x, PLOT_BOTTOM);
        fprintf(out, "<text class='middle' x='%.1f' y='%d'>%d%s</text>\n", x, PLOT_BOTTOM + 17,
                radii, radii == RADII ? "+" : "");
    }
    fprintf(out,
            "<text class='middle' x='%d' y='%d'>closest pass between centres, in radii</text>\n",
            (PLOT_LEFT + PLOT_RIGHT) / 2, PLOT_PANEL - 16);
}

static void put_bar(FILE *out, const char *style, int bin, double base, double height) {
    if (height == 0) return;
    fprintf(out, "<rect class='%s' x='%.1f' y='%.1f' width='%.1f' height='%.1f'/>\n", style,
            PLOT_LEFT + bin * bin_width + 0.5, PLOT_BOTTOM - base - height, bin_width - 1, height);
}

void plot_passes(FILE *out, const behaviour_results *b) {
    size_t scored = report_score(b->results, b->count).shots;
    if (scored == 0) return;
    histogram h = count_passes(b, scored);
    put_axes(out, &h);
    for (int bin = 0; bin < BINS; bin++) {
        double hits = height_of(&h, h.hits[bin]);
        put_bar(out, "hit", bin, 0, hits);
        put_bar(out, "missed", bin, hits, height_of(&h, h.misses[bin]));
    }
}
