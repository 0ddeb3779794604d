/* The panel that shows one level of a recorded fight from above. */
#include "cli/report/plot_fight.h"

#include <math.h>
#include <stdlib.h>

#include "cli/report/panel.h"
#include "math/vec.h"

typedef struct overhead {
    const Fight *fight;
    fight_level level;
    aim_vec3 right, top; /* The page's axes, in the world. */
    plot_view view;
} overhead;

static const Trail *trail_of(const overhead *o, uint32_t target) {
    return &o->fight->target_trails.items[target];
}

bool plot_next_level(const Fight *fight, fight_level *level) {
    bool found = false;
    for (; level->end < fight->target_trails.count; level->end++) {
        const Trail *trail = &fight->target_trails.items[level->end];
        if (trail->points.count == 0) continue;
        uint32_t number = fight->cast.targets.items[level->end].level;
        if (found && number != level->number) break;
        if (!found) *level = (fight_level){number, level->end, level->end};
        found = true;
    }
    return found;
}

static aim_vec3 flatten(const overhead *o, aim_vec3 at) {
    return ak_vec(ak_dot(at, o->right), ak_dot(at, o->top), 0);
}

static aim_vec3 to_page(const overhead *o, aim_vec3 at) {
    return plot_to_pixels(o->view, flatten(o, at));
}

/* +x is to the right, or +y if `up` is nearly along x. */
static overhead look_down(const Fight *fight, fight_level level) {
    aim_vec3 up = ak_unit_or(fight->world.up, ak_vec(0, 0, 1));
    overhead o = {fight, level, .right = ak_any_across(up)};
    o.top = ak_cross(up, o.right);
    plot_box box = PLOT_EMPTY_BOX;
    double radius = 0;
    for (uint32_t target = level.first; target < level.end; target++) {
        const Trail *trail = trail_of(&o, target);
        radius = fmax(radius, fight->cast.targets.items[target].def.radius);
        for (uint32_t i = 0; i < trail->points.count; i++)
            plot_include(&box, flatten(&o, trail->points.items[i].at));
    }
    enum { SURROUNDINGS = 6 }; /* radii, to show the walls beside the paths */
    o.view = plot_fit(box, SURROUNDINGS * radius);
    return o;
}

/* At most one dot for each pixel, however many spots there are. */
static void put_walls(FILE *out, const overhead *o) {
    const KnownWalls *walls = &o->fight->walls;
    bool *drawn = cli_allocate((size_t)PLOT_PANEL * PLOT_PANEL, sizeof *drawn);
    size_t dots = 0;
    fprintf(out, "<path class='wall' stroke-width='%.1f' d='",
            ak_clamp(walls->cell * o->view.scale, 1.5, 6));
    for (uint32_t i = 0; i < walls->spots.count; i++) {
        aim_vec3 at = to_page(o, walls->spots.items[i].at);
        bool inside = at.x >= PLOT_LEFT / 2.0 && at.x <= PLOT_RIGHT && at.y >= PLOT_TOP &&
                      at.y <= PLOT_BOTTOM;
        if (!inside || walls->spots.items[i].level != o->level.number) continue;
        bool *pixel = &drawn[(int)at.y * PLOT_PANEL + (int)at.x];
        if (!*pixel) fprintf(out, "M%.1f %.1fh.1%s", at.x, at.y, ++dots % 8 ? "" : "\n");
        *pixel = true;
    }
    fputs("'/>\n", out);
    free(drawn);
}

static void put_paths(FILE *out, const overhead *o) {
    size_t points = 0;
    for (uint32_t target = o->level.first; target < o->level.end; target++)
        points += trail_of(o, target)->points.count;
    plot_pen pen = plot_begin_path(out, points);
    for (uint32_t target = o->level.first; target < o->level.end; target++) {
        const Trail *trail = trail_of(o, target);
        for (uint32_t i = 0; i < trail->points.count; i++)
            plot_draw_to(&pen, to_page(o, trail->points.items[i].at),
                         i == 0 || trail->points.items[i].jumped);
    }
    fputs("'/>\n", out);
}

static void put_marks(FILE *out, const overhead *o, const fight_results *results,
                      const duel_result *shots, aim_outcome outcome) {
    for (size_t i = 0; i < shots->fired; i += 1 + shots->fired / PLOT_MAX_MARKS) {
        const duel_shot *shot = &shots->shots[i];
        const Trail *trail = trail_of(o, results->shots->items[shot->id].target);
        if (shot->fate.outcome != outcome || trail->points.count == 0) continue;
        aim_vec3 at = to_page(o, trail->points.items[shot->fate.pass_row].at);
        plot_mark(out, outcome == AIM_HIT, at.x, at.y);
    }
}

void plot_fight(FILE *out, const fight_results *results, const duel_result *shots,
                fight_level level) {
    overhead o = look_down(results->fight, level);
    duel_result here = {.shots = cli_allocate(shots->fired, sizeof(duel_shot))};
    for (size_t i = 0; i < shots->fired; i++) {
        uint32_t target = results->shots->items[shots->shots[i].id].target;
        if (target >= level.first && target < level.end) here.shots[here.fired++] = shots->shots[i];
    }
    put_walls(out, &o);
    put_paths(out, &o);
    put_marks(out, &o, results, &here, AIM_MISS);
    put_marks(out, &o, results, &here, AIM_HIT);
    plot_footer(out, o.view, report_score(&here, 1));
    duel_result_free(&here);
}
