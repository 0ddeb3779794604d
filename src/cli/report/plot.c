/* Eval's results as an SVG page: for each behaviour, a heading and a grid of panels. */
#include "cli/report/plot.h"

#include "cli/report/escape.h"
#include "cli/report/panel.h"
#include "cli/report/plot_fight.h"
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
                            ".wall { stroke: #555; fill: none; stroke-linecap: square }\n"
                            ".hit { fill: #d55e00 }\n"
                            ".miss { stroke: #0072b2; fill: none }\n"
                            ".missed { fill: #0072b2 }\n"
                            "</style>\n";

static void put_legend(FILE *out, const duel_setup *duel) {
    fprintf(out, "<text x='%d' y='22'>%s", MARGIN,
            duel ? "Ring duel:"
                 : "The game from above. Dark spots are walls, as far as they are known.");
    for (int i = 0; duel && i < DUEL_NUMBERS; i++) {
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

typedef struct grid {
    FILE *out;
    size_t top, columns, used;
} grid;

static void next_panel(grid *g, const char *title) {
    size_t pitch = PLOT_PANEL + MARGIN, panel = g->used++;
    open_panel(g->out, MARGIN + panel % g->columns * pitch, g->top + panel / g->columns * pitch,
               title);
}

static void put_levels(grid *g, const behaviour_results *b, size_t which) {
    const Fight *fight = b->fights[which].fight;
    for (fight_level level = {0}; plot_next_level(fight, &level);) {
        Message title;
        print_to(title.text, sizeof title.text, "%s, level %u", b->traces[which].label,
                 level.number + 1);
        next_panel(g, fight->cast.level > 0 ? title.text : b->traces[which].label);
        plot_fight(g->out, &b->fights[which], &b->results[which], level);
        fputs("</svg>\n", g->out);
    }
}

static void put_panels(grid *g, const duel_setup *duel, const behaviour_results *b) {
    next_panel(g, "How near the shots came");
    plot_passes(g->out, b);
    fputs("</svg>\n", g->out);
    for (size_t i = 0; i < b->count; i++) {
        if (b->fights) {
            put_levels(g, b, i);
            continue;
        }
        next_panel(g, b->traces[i].label);
        plot_path(g->out, duel, &b->movements[i], &b->results[i]);
        fputs("</svg>\n", g->out);
    }
}

static size_t count_maps(const report *all) {
    if (!all->played) return all->behaviours->count;
    size_t maps = 0;
    for (size_t i = 0; i < all->played->count; i++)
        for (fight_level level = {0}; plot_next_level(all->played->fights[i].fight, &level);)
            maps++;
    return maps;
}

void report_plot(FILE *out, const report *all) {
    size_t panels = count_maps(all) + 1, pitch = PLOT_PANEL + MARGIN;
    size_t first = all->played ? 1 : 0, sections = first + all->count;
    size_t rows = (panels + MAX_COLUMNS - 1) / MAX_COLUMNS, columns = (panels + rows - 1) / rows;
    size_t section = HEADING + rows * pitch;
    size_t width = MARGIN + columns * pitch, height = LEGEND + sections * section;
    fprintf(
        out,
        "<?xml version='1.0' encoding='UTF-8'?>\n"
        "<svg xmlns='http://www.w3.org/2000/svg' width='%zu' height='%zu' viewBox='0 0 %zu %zu'>\n"
        "<title>aimkit eval</title>\n%s<rect width='%zu' height='%zu' fill='#fff'/>\n",
        width, height, width, height, style, width, height);
    put_legend(out, all->duel);

    for (size_t i = 0; i < sections; i++) {
        const behaviour_results *b = i < first ? all->played : &all->behaviours[i - first];
        size_t top = LEGEND + i * section;
        put_heading(out, b, top);
        put_panels(&(grid){out, top + HEADING, columns, 0}, all->duel, b);
    }
    fputs("</svg>\n", out);
}
