/* Eval's results as an SVG page: for each behaviour, a heading and a grid of panels. */
#include <math.h>

#include "cli/escape.h"
#include "cli/plot.h"

enum { MARGIN = 16, LEGEND = 56, HEADING = 56, MAX_COLUMNS = 3 };

/* Vermilion and blue are from Okabe and Ito's palette for colour-blind readers. */
static const char style[] = "<style>\n"
                            "text { font-family: sans-serif; font-size: 12px; fill: #444 }\n"
                            ".heading { font-size: 18px; font-weight: bold; fill: #111 }\n"
                            ".title { font-size: 13px; font-weight: bold; fill: #111 }\n"
                            ".middle { text-anchor: middle }\n"
                            ".end { text-anchor: end }\n"
                            ".panel { fill: #fafafa; stroke: #ddd }\n"
                            ".grid { stroke: #ddd; fill: none }\n"
                            ".rule { stroke: #444; fill: none }\n"
                            ".path { stroke: #aaa; fill: none; stroke-linejoin: round }\n"
                            ".hit { fill: #d55e00 }\n"
                            ".miss { stroke: #0072b2; fill: none }\n"
                            ".missed { fill: #0072b2 }\n"
                            "</style>\n";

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

static void put_legend(FILE *out, const rules *duel) {
    fprintf(out, "<text x='%d' y='22'>Ring duel:", MARGIN);
    for (const rule *number = duel->numbers; number < duel->numbers + RULE_COUNT; number++)
        if (number->value > 0) fprintf(out, " --%s=%g", number->flag, number->value);
    fputs("</text>\n", out);
    plot_mark(out, true, MARGIN + 4, 38);
    fprintf(out, "<text x='%d' y='42'>hit</text>\n", MARGIN + 12);
    plot_mark(out, false, MARGIN + 50, 38);
    fprintf(
        out,
        "<text x='%d' y='42'>miss, each drawn where the target was at the closest pass</text>\n",
        MARGIN + 58);
}

static void put_heading(FILE *out, const bout *bouts, size_t count, size_t top) {
    score s = score_of(bouts, count);
    fprintf(out, "<text class='heading' x='%d' y='%zu'>", MARGIN, top + 24);
    escape_xml(out, bouts->behaviour->label);
    fprintf(out, "</text>\n<text x='%d' y='%zu'>", MARGIN, top + 44);
    if (s.shots == 0) {
        fputs("No shot was scored.", out);
    } else {
        fprintf(out, "%zu of %zu shots hit: %.1f%% (95%% interval %.1f to %.1f%%). ", s.hits,
                s.shots, 100 * s.hit_rate, 100 * s.low, 100 * s.high);
        fprintf(out, "Median pass %.1f radii.", s.median_pass);
    }
    fputs("</text>\n", out);
}

/* A nested <svg> clips a long title to its own panel. */
static void open_panel(FILE *out, size_t x, size_t y, const char *title) {
    fprintf(out, "<svg x='%zu' y='%zu' width='%d' height='%d'>\n", x, y, PLOT_PANEL, PLOT_PANEL);
    fprintf(out, "<rect class='panel' x='0.5' y='0.5' width='%d' height='%d' rx='6'/>\n",
            PLOT_PANEL - 1, PLOT_PANEL - 1);
    fputs("<text class='title' x='14' y='24'>", out);
    escape_xml(out, title);
    fputs("</text>\n", out);
}

void report_plot(FILE *out, const report *results) {
    size_t panels = results->traces + 1, pitch = PLOT_PANEL + MARGIN;
    size_t rows = (panels + MAX_COLUMNS - 1) / MAX_COLUMNS, columns = (panels + rows - 1) / rows;
    size_t section = HEADING + rows * pitch;
    size_t width = MARGIN + columns * pitch, height = LEGEND + results->behaviours * section;
    fprintf(
        out,
        "<?xml version='1.0' encoding='UTF-8'?>\n"
        "<svg xmlns='http://www.w3.org/2000/svg' width='%zu' height='%zu' viewBox='0 0 %zu %zu'>\n"
        "<title>aimkit eval</title>\n%s<rect width='%zu' height='%zu' fill='#fff'/>\n",
        width, height, width, height, style, width, height);
    put_legend(out, results->duel);

    for (size_t i = 0; i < results->behaviours; i++) {
        const bout *bouts = results->bouts + i * results->traces;
        size_t top = LEGEND + i * section;
        put_heading(out, bouts, results->traces, top);
        for (size_t panel = 0; panel < panels; panel++) {
            open_panel(out, MARGIN + panel % columns * pitch,
                       top + HEADING + panel / columns * pitch,
                       panel == 0 ? "How near the shots came" : bouts[panel - 1].trace->label);
            if (panel == 0) {
                plot_passes(out, bouts, results->traces);
            } else {
                plot_path(out, results->duel, &bouts[panel - 1]);
            }
            fputs("</svg>\n", out);
        }
    }
    fputs("</svg>\n", out);
}
