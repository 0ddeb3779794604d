/* Eval's results as an SVG page. Each behaviour has a heading and a grid of square charts: one
 * histogram of its closest passes, and a map of each trace or of each level of each recording. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/escape.h"
#include "cli/report.h"
#include "math/vec.h"

/* ---- What the charts share ---- */

/* Each chart is drawn from its own origin, in pixels. Its data stays within the four edges, clear
 * of its title and its labels. */
enum {
    CHART_SIZE = 420,
    DATA_LEFT = 44,
    DATA_RIGHT = CHART_SIZE - 24,
    DATA_TOP = 48,
    DATA_BOTTOM = CHART_SIZE - 52
};

/* The largest of 1, 2 or 5 times a power of ten that is no more than `limit`. */
static double round_step(double limit) {
    double power = pow(10, floor(log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

/* A hit is a dot and a miss is a cross, so that they differ in shape as well as in colour. */
static void put_mark(FILE *out, bool hit, double x, double y) {
    if (hit) {
        fprintf(out, "<circle class='hit' cx='%.1f' cy='%.1f' r='2.8'/>\n", x, y);
    } else {
        fprintf(out, "<path class='miss' d='M%.1f %.1fl4 4m0 -4l-4 4'/>\n", x - 2, y - 2);
    }
}

/* ---- The histogram of closest passes ---- */

/* Every histogram has the same axis, so that behaviours can be compared. The last bin holds all the
 * passes beyond RADII. */
enum { RADII = 12, BINS_PER_RADIUS = 2, BINS = RADII * BINS_PER_RADIUS + 1, LABEL_EVERY = 2 };

static const double bin_width = (double)(DATA_RIGHT - DATA_LEFT) / BINS;

typedef struct histogram {
    double hits[BINS], misses[BINS]; /* As percentages of the scored shots. */
    double tallest;
} histogram;

static histogram count_passes(const run_set *runs, size_t scored) {
    histogram h = {.tallest = 1};
    for (const shot_log *log = runs->logs; log < runs->logs + runs->count; log++) {
        for (uint32_t i = 0; i < log->count; i++) {
            const run_shot *shot = &log->items[i];
            if (!shot_is_scored(shot)) continue;
            int bin = (int)fmin(shot->pass.radii * BINS_PER_RADIUS, BINS - 1);
            (shot->outcome == AIM_HIT ? h.hits : h.misses)[bin] += 100 / (double)scored;
            h.tallest = fmax(h.tallest, h.hits[bin] + h.misses[bin]);
        }
    }
    return h;
}

static double height_of(const histogram *h, double percent) {
    return percent / h->tallest * (DATA_BOTTOM - DATA_TOP);
}

static void put_axes(FILE *out, const histogram *h) {
    double step = round_step(h->tallest / 3);
    for (int line = 0; line * step <= h->tallest; line++) {
        double y = DATA_BOTTOM - height_of(h, line * step);
        fprintf(out, "<path class='grid' d='M%d %.1fH%d'/>\n", DATA_LEFT, y, DATA_RIGHT);
        fprintf(out, "<text class='end' x='%d' y='%.1f'>%g%%</text>\n", DATA_LEFT - 5, y + 4,
                line * step);
    }
    for (int radii = 0; radii <= RADII; radii += LABEL_EVERY) {
        double x = DATA_LEFT + radii * BINS_PER_RADIUS * bin_width;
        fprintf(out, "<path class='rule' d='M%.1f %dv4'/>\n", x, DATA_BOTTOM);
        fprintf(out, "<text class='middle' x='%.1f' y='%d'>%d%s</text>\n", x, DATA_BOTTOM + 17,
                radii, radii == RADII ? "+" : "");
    }
    fprintf(out,
            "<text class='middle' x='%d' y='%d'>closest pass between centres, in radii</text>\n",
            (DATA_LEFT + DATA_RIGHT) / 2, CHART_SIZE - 16);
}

static void put_bar(FILE *out, const char *style, int bin, double base, double height) {
    if (height == 0) return;
    fprintf(out, "<rect class='%s' x='%.1f' y='%.1f' width='%.1f' height='%.1f'/>\n", style,
            DATA_LEFT + bin * bin_width + 0.5, DATA_BOTTOM - base - height, bin_width - 1, height);
}

static void put_histogram(FILE *out, const run_set *runs, size_t scored) {
    if (scored == 0) return;
    histogram h = count_passes(runs, scored);
    put_axes(out, &h);
    for (int bin = 0; bin < BINS; bin++) {
        double hits = height_of(&h, h.hits[bin]);
        put_bar(out, "hit", bin, 0, hits);
        put_bar(out, "missed", bin, hits, height_of(&h, h.misses[bin]));
    }
}

/* ---- Maps: the targets' paths from above, with a mark for each hit and miss ---- */

/* A map with more points or marks than these is thinned evenly, to keep the file small. */
enum { MAX_POINTS = 20000, MAX_MARKS = 3000 };

typedef struct map {
    const position_trail *trails; /* Indexed by target. */
    uint32_t first, end;          /* The map shows the targets from `first` up to `end` - 1. */
    uint32_t level;               /* In a recording, the level that those targets were in. */
    aim_vec3 right, top;          /* The directions in the world that are right and up the page. */
    aim_vec3 centre;              /* The middle of the chart, measured along `right` and `top`. */
    double scale;                 /* Pixels to a unit of length. */
} map;

static aim_vec3 flatten(const map *m, aim_vec3 at) {
    return ak_vec(ak_dot(at, m->right), ak_dot(at, m->top), 0);
}

static aim_vec3 to_pixels(const map *m, aim_vec3 at) {
    aim_vec3 flat = flatten(m, at);
    return ak_vec(CHART_SIZE / 2.0 + (flat.x - m->centre.x) * m->scale,
                  (DATA_TOP + DATA_BOTTOM) / 2.0 - (flat.y - m->centre.y) * m->scale, 0);
}

/* Sets the centre and the scale so that the paths fit, with `margin` units spare on each side. */
static void fit_map(map *m, double margin) {
    aim_vec3 low = {AIM_HUGE, AIM_HUGE, 0}, high = {-AIM_HUGE, -AIM_HUGE, 0};
    for (const position_trail *trail = m->trails + m->first; trail < m->trails + m->end; trail++) {
        for (uint32_t i = 0; i < trail->points.count; i++) {
            aim_vec3 flat = flatten(m, trail->points.items[i].at);
            low = ak_vec(fmin(low.x, flat.x), fmin(low.y, flat.y), 0);
            high = ak_vec(fmax(high.x, flat.x), fmax(high.y, flat.y), 0);
        }
    }
    m->centre = ak_vec((low.x + high.x) / 2, (low.y + high.y) / 2, 0);
    m->scale = fmin((DATA_RIGHT - DATA_LEFT) / (high.x - low.x + 2 * margin),
                    (DATA_BOTTOM - DATA_TOP) / (high.y - low.y + 2 * margin));
}

static void put_paths(FILE *out, const map *m) {
    size_t points = 0, seen = 0, drawn = 0;
    for (uint32_t target = m->first; target < m->end; target++)
        points += m->trails[target].points.count;
    bool pen_up = true;
    fputs("<path class='path' d='", out);
    for (const position_trail *trail = m->trails + m->first; trail < m->trails + m->end; trail++) {
        for (uint32_t i = 0; i < trail->points.count; i++) {
            pen_up |= i == 0 || trail->points.items[i].teleported;
            if (seen++ % (1 + points / MAX_POINTS) != 0) continue;
            aim_vec3 at = to_pixels(m, trail->points.items[i].at);
            fprintf(out, "%c%.1f %.1f%s", pen_up ? 'M' : 'L', at.x, at.y, ++drawn % 8 ? "" : "\n");
            pen_up = false;
        }
    }
    fputs("'/>\n", out);
}

static bool is_on_map(const void *user, const run_shot *shot) {
    const map *m = user;
    return shot->target >= m->first && shot->target < m->end;
}

/* Each mark is where the target was at the shot's closest pass. `fired` counts the map's shots. */
static void put_marks(FILE *out, const map *m, const shot_log *log, size_t fired,
                      aim_outcome outcome) {
    size_t seen = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        const run_shot *shot = &log->items[i];
        if (!shot->aim.fire || !is_on_map(m, shot)) continue;
        if (seen++ % (1 + fired / MAX_MARKS) != 0) continue;
        if (shot->outcome != outcome || m->trails[shot->target].points.count == 0) continue;
        aim_vec3 at = to_pixels(m, shot->pass.target_at);
        put_mark(out, outcome == AIM_HIT, at.x, at.y);
    }
}

/* Draws a scale bar, and writes the score. */
static void put_footer(FILE *out, const map *m, const score *total) {
    enum { LONGEST_BAR = 100, BASELINE = CHART_SIZE - 16 };
    double length = round_step(LONGEST_BAR / m->scale), pixels = length * m->scale;
    fprintf(out, "<path class='rule' d='M14.5 %d.5v5h%.1fv-5'/>\n", BASELINE - 7, pixels);
    fprintf(out, "<text x='%.1f' y='%d'>%g units</text>\n", 22 + pixels, BASELINE, length);
    if (total->scored == 0) return;
    fprintf(out, "<text class='end' x='%d' y='%d'>%zu of %zu hit: %.1f%%</text>\n", CHART_SIZE - 14,
            BASELINE, total->hits, total->scored, 100 * score_hit_rate(total));
}

static void put_map(FILE *out, const map *m, const shot_log *log) {
    shot_selection on_map = every_shot();
    on_map.accepts = is_on_map;
    on_map.user = m;
    score total;
    if (!score_logs(&log, 1, &on_map, &total)) cli_out_of_memory();
    put_paths(out, m);
    put_marks(out, m, log, total.fired, AIM_MISS);
    put_marks(out, m, log, total.fired, AIM_HIT);
    put_footer(out, m, &total);
}

static void put_trace_map(FILE *out, const duel_setup *duel, const trace *movement,
                          const shot_log *log) {
    position_trail trail = {0};
    for (size_t i = 0; i < movement->count; i++) {
        const trace_row *row = &movement->rows[i];
        bool teleported = i > 0 && duel_is_teleport(duel, movement, i - 1);
        if (!LIST_ADD(trail.points,
                      (trail_point){row->time, row->position, .teleported = teleported}))
            cli_out_of_memory();
    }
    map m = {&trail, .end = 1, .right = {1, 0, 0}, .top = {0, 1, 0}};
    fit_map(&m, duel->radius);
    put_map(out, &m, log);
    free(trail.points.items);
}

/* Moves the map on to the recording's next level in which any target was observed. Start with a
 * zeroed map. Returns false after the last level. */
static bool next_level(const recorded_game *recording, map *m) {
    bool found = false;
    for (; m->end < recording->target_trails.count; m->end++) {
        if (recording->target_trails.items[m->end].points.count == 0) continue;
        uint32_t level = recording->roster.targets.items[m->end].level;
        if (found && level != m->level) break;
        if (!found) *m = (map){recording->target_trails.items, m->end, m->end, .level = level};
        found = true;
    }
    return found;
}

/* However many spots of wall are known, each pixel gets one dot at most. */
static void put_walls(FILE *out, const map *m, const known_walls *walls) {
    bool *drawn = cli_allocate((size_t)CHART_SIZE * CHART_SIZE, sizeof *drawn);
    size_t dots = 0;
    fprintf(out, "<path class='wall' stroke-width='%.1f' d='",
            ak_clamp(walls->cell * m->scale, 1.5, 6));
    for (uint32_t i = 0; i < walls->spots.count; i++) {
        aim_vec3 at = to_pixels(m, walls->spots.items[i].at);
        bool inside = at.x >= DATA_LEFT / 2.0 && at.x <= DATA_RIGHT && at.y >= DATA_TOP &&
                      at.y <= DATA_BOTTOM;
        if (!inside || walls->spots.items[i].level != m->level) continue;
        bool *pixel = &drawn[(int)at.y * CHART_SIZE + (int)at.x];
        if (!*pixel) fprintf(out, "M%.1f %.1fh.1%s", at.x, at.y, ++dots % 8 ? "" : "\n");
        *pixel = true;
    }
    fputs("'/>\n", out);
    free(drawn);
}

/* The map looks down the game's `up`, with +x to the right, or +y if `up` is nearly along x. */
static void put_level_map(FILE *out, const recorded_game *recording, map m, const shot_log *log) {
    enum { MARGIN_RADII = 6 }; /* Leaves room to show the walls beside the paths. */
    aim_vec3 up = ak_unit_or(recording->world.up, ak_vec(0, 0, 1));
    m.right = ak_any_across(up);
    m.top = ak_cross(up, m.right);
    double radius = 0;
    for (uint32_t target = m.first; target < m.end; target++)
        radius = fmax(radius, recording->roster.targets.items[target].def.radius);
    fit_map(&m, MARGIN_RADII * radius);
    put_walls(out, &m, &recording->walls);
    put_map(out, &m, log);
}

/* ---- The page ---- */

/* In pixels. The pitch is the distance from one chart's origin to the next. */
enum { MARGIN = 16, LEGEND = 56, HEADING = 56, PITCH = CHART_SIZE + MARGIN };
enum { MAX_COLUMNS = 3 };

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
    put_mark(out, true, MARGIN + 4, 38);
    fprintf(out, "<text x='%d' y='42'>hit</text>\n", MARGIN + 12);
    put_mark(out, false, MARGIN + 50, 38);
    fprintf(
        out,
        "<text x='%d' y='42'>miss, each drawn where the target was at the closest pass</text>\n",
        MARGIN + 58);
}

static void put_heading(FILE *out, const char *label, const score *total, size_t top) {
    fprintf(out, "<text class='heading' x='%d' y='%zu'>", MARGIN, top + 24);
    escape_xml(out, label);
    fprintf(out, "</text>\n<text x='%d' y='%zu'>", MARGIN, top + 44);
    if (total->scored == 0) {
        fputs("No shot was scored.", out);
    } else {
        rate_interval interval = score_interval(total);
        fprintf(out, "%zu of %zu shots hit: %.1f%% (95%% interval %.1f to %.1f%%). ", total->hits,
                total->scored, 100 * score_hit_rate(total), 100 * interval.low,
                100 * interval.high);
        fprintf(out, "Median pass %.1f radii.", total->median_pass);
    }
    fputs("</text>\n", out);
}

typedef struct chart_grid {
    size_t top, columns;
    size_t used; /* How many charts have been placed. */
} chart_grid;

/* Starts a chart in the grid's next place. It is a nested <svg>, which clips a long title. */
static void open_chart(FILE *out, chart_grid *grid, const char *title) {
    size_t x = MARGIN + grid->used % grid->columns * PITCH;
    size_t y = grid->top + grid->used / grid->columns * PITCH;
    grid->used++;
    fprintf(out, "<svg x='%zu' y='%zu' width='%d' height='%d'>\n", x, y, CHART_SIZE, CHART_SIZE);
    fprintf(out, "<rect class='panel' x='0.5' y='0.5' width='%d' height='%d' rx='6'/>\n",
            CHART_SIZE - 1, CHART_SIZE - 1);
    fputs("<text class='title' x='14' y='24'>", out);
    escape_xml(out, title);
    fputs("</text>\n", out);
}

static void close_chart(FILE *out) {
    fputs("</svg>\n", out);
}

static void put_maps(FILE *out, chart_grid *grid, const report *all, size_t source,
                     const shot_log *log) {
    const char *label = all->given->sources.items[source].label;
    if (all->duel) {
        open_chart(out, grid, label);
        put_trace_map(out, all->duel, &all->given->traces[source], log);
        close_chart(out);
        return;
    }
    const recorded_game *recording = all->given->recordings[source];
    for (map m = {0}; next_level(recording, &m);) {
        short_text title = formatted("%s, level %u", label, m.level + 1);
        open_chart(out, grid, recording->roster.level > 0 ? title.text : label);
        put_level_map(out, recording, m, log);
        close_chart(out);
    }
}

static void put_section(FILE *out, const report *all, const run_set *runs, size_t top,
                        size_t columns) {
    score total = run_set_total(runs);
    put_heading(out, runs->behaviour->label, &total, top);
    chart_grid grid = {top + HEADING, columns, 0};
    open_chart(out, &grid, "How near the shots came");
    put_histogram(out, runs, total.scored);
    close_chart(out);
    for (size_t i = 0; i < runs->count; i++) put_maps(out, &grid, all, i, &runs->logs[i]);
}

static size_t count_maps(const arguments *given) {
    if (given->traces) return given->sources.count;
    size_t maps = 0;
    for (size_t i = 0; i < given->sources.count; i++)
        for (map m = {0}; next_level(given->recordings[i], &m);) maps++;
    return maps;
}

#define PAGE_START "<?xml version='1.0' encoding='UTF-8'?>\n<svg xmlns='http://www.w3.org/2000/svg'"
#define PAGE_TITLE "<title>aimkit eval</title>\n"

static bool is_plot(file_bytes start) {
    return strncmp(start.data, PAGE_START, strlen(PAGE_START)) == 0 &&
           strstr(start.data, PAGE_TITLE);
}

const output_kind plot_output = {"a plot that eval drew", is_plot};

/* For recordings, the first section shows the shots as played. */
void report_plot(FILE *out, const void *user) {
    const report *all = user;
    size_t charts = count_maps(all->given) + 1;
    size_t rows = (charts + MAX_COLUMNS - 1) / MAX_COLUMNS, columns = (charts + rows - 1) / rows;
    size_t first = all->played ? 1 : 0, sections = first + all->count;
    size_t section_height = HEADING + rows * PITCH;
    size_t width = MARGIN + columns * PITCH, height = LEGEND + sections * section_height;
    fprintf(out,
            PAGE_START " width='%zu' height='%zu' viewBox='0 0 %zu %zu'>\n" PAGE_TITLE
                       "%s<rect width='%zu' height='%zu' fill='#fff'/>\n",
            width, height, width, height, style, width, height);
    put_legend(out, all->duel);
    for (size_t i = 0; i < sections; i++) {
        const run_set *runs = i < first ? all->played : &all->sets[i - first];
        put_section(out, all, runs, LEGEND + i * section_height, columns);
    }
    fputs("</svg>\n", out);
}
