/* Draws who is in the fight at the playhead, at their true size where that can be seen. */
#include "figures.h"

#include "viewer/wording.h"

#define WAKE 1.5 /* Seconds of a target's path that show behind it. */
#define LEAST_RADIUS 2.5
#define EMBLEM 7.
#define REACH 5. /* Points beyond a figure within which the mouse is on it. */
enum { WAKE_STEPS = 36 };

void map_label(Viewer *viewer, Vec at, double clear, Colour colour, const char *text) {
    Ui *ui = &viewer->app.ui;
    Vec size = xy(fmin(text_width(ui->text, TEXT_SMALL, text), 220) + 10, 17);
    Rect box = labels_place(&viewer->app.labels, at, clear, -PI / 2, size);
    if (box.w == 0) return;
    draw_box(&ui->canvas, box, 4, fade(BACKDROP, 0.72));
    text_draw(ui->text, inset(box, 4, 0), TEXT_SMALL, CENTRE, colour, text);
}

static bool is_pointed_at(const Viewer *viewer, Vec at, double radius) {
    const Ui *ui = &viewer->app.ui;
    return ui_hovers(ui, viewer->lens.frame) && distance(ui->mouse, at) < radius + REACH;
}

static void draw_wake(Viewer *viewer, const Trail *trail) {
    double now = viewer->review.head.time;
    aim_vec3 later, earlier;
    trail_at(trail, now, &later);
    uint32_t index = trail_index_at(trail, now);
    for (int i = 1; i <= WAKE_STEPS; i++, later = earlier) {
        double time = now - WAKE * i / WAKE_STEPS;
        if (!trail_at(trail, time, &earlier)) return;
        for (; index > 0 && trail->points.items[index].time > time; index--)
            if (trail->points.items[index].jumped) return;
        draw_line(&viewer->app.ui.canvas, lens_show(&viewer->lens, earlier),
                  lens_show(&viewer->lens, later), 1.5, fade(INK, 0.4 - 0.4 * i / WAKE_STEPS));
    }
}

static double shown_radius(const Viewer *viewer, uint32_t target) {
    return fmax(viewer->review.fight->cast.targets.items[target].def.radius * viewer->lens.zoom,
                LEAST_RADIUS);
}

/* From its centre to its top in the picture. */
static double shown_reach(const Viewer *viewer, uint32_t target) {
    double height = viewer->review.fight->cast.targets.items[target].def.height;
    return fmax(shown_radius(viewer, target),
                viewer->lens.ground.is_from_side ? height / 2 * viewer->lens.zoom : 0);
}

/* A tall one is a capsule, which shows as such from the side. */
static void draw_target(Viewer *viewer, uint32_t index, aim_vec3 at, Colour colour) {
    const Fight *fight = viewer->review.fight;
    const aim_target_def *def = &fight->cast.targets.items[index].def;
    Canvas *canvas = &viewer->app.ui.canvas;
    aim_vec3 half =
        ak_scale(ground_from_above(fight->world.up).out, fmax(def->height / 2 - def->radius, 0));
    Vec head = lens_show(&viewer->lens, ak_add(at, half));
    Vec foot = lens_show(&viewer->lens, ak_sub(at, half));
    double radius = shown_radius(viewer, index);
    draw_line(canvas, head, foot, 2 * radius, colour);
    draw_disc(canvas, head, radius, colour);
    if (distance(head, foot) > 0) draw_disc(canvas, foot, radius, colour);
}

void draw_targets(Viewer *viewer) {
    const Review *review = &viewer->review;
    viewer->hovered_target = NOWHERE;
    for (uint32_t i = 0; i < review->survey.targets.count; i++) {
        const Trail *trail = &review->fight->target_trails.items[i];
        const TrailSurvey *survey = &review->survey.targets.items[i];
        aim_vec3 at;
        if (survey->level != viewer->lens.level || !trail_at(trail, review->head.time, &at))
            continue;
        Vec centre = lens_show(&viewer->lens, at);
        double radius = shown_radius(viewer, i);
        if (!survey->is_body) draw_wake(viewer, trail);
        draw_target(viewer, i, at, survey->is_body ? HOVER : INK);
        labels_avoid(&viewer->app.labels, centre, shown_reach(viewer, i));
        if (!survey->is_body && is_pointed_at(viewer, centre, radius)) viewer->hovered_target = i;
        if (i == viewer->hovered_target || i == viewer->lens.followed)
            draw_ring(&viewer->app.ui.canvas, centre, radius + 4, 1.5, ACCENT);
    }
}

void draw_shooters(Viewer *viewer) {
    const Review *review = &viewer->review;
    Canvas *canvas = &viewer->app.ui.canvas;
    viewer->hovered_shooter = NOWHERE;
    for (uint32_t i = 0; i < review->survey.shooters.count; i++) {
        aim_vec3 at;
        if (review->survey.shooters.items[i].level != viewer->lens.level ||
            !trail_at(&review->fight->shooter_trails.items[i], review->head.time, &at))
            continue;
        Vec centre = lens_show(&viewer->lens, at);
        if (!contains(inset(viewer->lens.frame, -20, -20), centre)) continue;
        uint32_t behaviour = review->fight->cast.shooters.items[i].behaviour;
        if (is_pointed_at(viewer, centre, EMBLEM)) viewer->hovered_shooter = i;
        if (behaviour == review->behaviour || i == viewer->hovered_shooter)
            draw_glow(canvas, centre, 3 * EMBLEM, fade(behaviour_colour(behaviour), 0.6));
        behaviour_emblem(canvas, centre, EMBLEM, behaviour);
        labels_avoid(&viewer->app.labels, centre, EMBLEM);
    }
}

/* From above, a height cannot be seen, so it is written where heights differ. */
static void label_figure(Viewer *viewer, aim_vec3 at, double clear, Colour colour, Path name) {
    const Lens *lens = &viewer->lens;
    if (extent_has_heights(lens->extent) && !lens->ground.is_from_side) {
        int decimals = (int)clamp(1 - floor(log10(lens->extent.radius) + 0.5), 0, 6);
        name = path_of("%s  ↑ %.*f", name.text, decimals, ground_place(&lens->ground, at).z);
    }
    map_label(viewer, lens_show(lens, at), clear + 3, colour, name.text);
}

void label_figures(Viewer *viewer) {
    enum { MOST_NAMED = 12 };
    const Review *review = &viewer->review;
    const Fight *fight = review->fight;
    const fight_shot *picked = review_picked(review);
    uint32_t shooter = viewer->hovered_shooter;
    aim_vec3 at;
    if (shooter == NOWHERE && picked) shooter = picked->shooter;
    if (shooter != NOWHERE &&
        trail_at(&fight->shooter_trails.items[shooter], review->head.time, &at)) {
        uint32_t behaviour = fight->cast.shooters.items[shooter].behaviour;
        label_figure(viewer, at, EMBLEM, behaviour_colour(behaviour),
                     path_of("%s %u", printable(fight->cast.behaviours.items[behaviour].name).text,
                             (unsigned)shooter + 1));
    }
    for (uint32_t i = 0, named = 0; i < review->survey.targets.count; i++) {
        const TrailSurvey *survey = &review->survey.targets.items[i];
        if (survey->is_body || survey->level != viewer->lens.level ||
            !trail_at(&fight->target_trails.items[i], review->head.time, &at))
            continue;
        if (named++ < MOST_NAMED || i == viewer->hovered_target)
            label_figure(viewer, at, shown_reach(viewer, i), SOFT,
                         path_of("target %u", (unsigned)i + 1));
    }
}
