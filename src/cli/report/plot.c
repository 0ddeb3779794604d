/* Eval's results as an SVG page: for each behaviour, a heading and a grid of panels. */
#include "cli/report/plot.h"

#include "cli/report/escape.h"
#include "cli/report/panel.h"
#include "cli/report/plot_passes.h"
#include "cli/report/plot_path.h"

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

static void put_legend(FILE *out, const duel_setup *duel) {
    fprintf(out, "<text x='%d' y='22'>Ring duel:", MARGIN);
    for (int i = 0; i < DUEL_NUMBERS; i++) {
        duel_number number = report_number(duel, i);
        if (number.value > 0) fprintf(out, " --%s=%g", number.flag, number.value);
    }
    fputs("</text>\n", out);
    plot_mark(out, true, MARGIN + 4, 38);
    fprintf(out, "<text x='%d' y='42'>hit</text>\n", MARGIN + 12);
    plot_mark(out, false, MARGIN + 50, 38);
    fprintf(
        out,
        "<text x='%d' y='42'>miss, each drawn where the target was at the closest pass</text>\n",
        MARGIN + 58);
}

static void put_heading(FILE *out, const behaviour_results *b, size_t top) {
    score s = report_score(b->results, b->count);
    fprintf(out, "<text class='heading' x='%d' y='%zu'>", MARGIN, top + 24);
    escape_xml(out, b->behaviour->label);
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

void report_plot(FILE *out, const report *all) {
    size_t panels = all->behaviours->count + 1, pitch = PLOT_PANEL + MARGIN;
    size_t rows = (panels + MAX_COLUMNS - 1) / MAX_COLUMNS, columns = (panels + rows - 1) / rows;
    size_t section = HEADING + rows * pitch;
    size_t width = MARGIN + columns * pitch, height = LEGEND + all->count * section;
    fprintf(
        out,
        "<?xml version='1.0' encoding='UTF-8'?>\n"
        "<svg xmlns='http://www.w3.org/2000/svg' width='%zu' height='%zu' viewBox='0 0 %zu %zu'>\n"
        "<title>aimkit eval</title>\n%s<rect width='%zu' height='%zu' fill='#fff'/>\n",
        width, height, width, height, style, width, height);
    put_legend(out, all->duel);

    for (size_t i = 0; i < all->count; i++) {
        const behaviour_results *b = &all->behaviours[i];
        size_t top = LEGEND + i * section;
        put_heading(out, b, top);
        for (size_t panel = 0; panel < panels; panel++) {
            open_panel(out, MARGIN + panel % columns * pitch,
                       top + HEADING + panel / columns * pitch,
                       panel == 0 ? "How near the shots came" : b->traces[panel - 1].label);
            if (panel == 0) {
                plot_passes(out, b);
            } else {
                plot_path(out, all->duel, &b->recordings[panel - 1], &b->results[panel - 1]);
            }
            fputs("</svg>\n", out);
        }
    }
    fputs("</svg>\n", out);
}
