/* Draws the shots in the air: solid as they were played, and dashed where they would now differ. */
#include "tracers.h"

#include "figures.h"
#include "viewer/shots.h"
#include "viewer/wording.h"

#define LINGER 0.7 /* Seconds for which a shot shows after its end. */
#define REACH 7.   /* Points from its path within which the mouse is on a shot. */
#define STREAK 26. /* Points of its path that are bright. */
#define HOLD_RING 12.
enum { CURVE_STEPS = 20, MOST_DRAWN = 1500 };

/* A shot's path on the canvas, as far as it has flown. */
typedef struct Tracer {
    int last;
    Vec at[CURVE_STEPS + 1];
} Tracer;

/* A hold has no path, and stands at its shooter. */
static Tracer tracer_of(const Viewer *viewer, const Course *course, double until) {
    const fight_shot *shot = course->shot;
    aim_vec3 start = shot->shot.origin;
    if (!shot->shot.fire)
        trail_at(&viewer->review.fight->shooter_trails.items[shot->shooter], shot->time, &start);
    Tracer tracer = {!shot->shot.fire             ? 0
                     : course_is_straight(course) ? 1
                                                  : CURVE_STEPS,
                     {lens_show(&viewer->lens, start)}};
    double flown = fmin(until, course->end) - shot->launch;
    for (int i = 1; i <= tracer.last; i++)
        tracer.at[i] =
            lens_show(&viewer->lens, course_at(course, shot->launch + flown * i / tracer.last));
    return tracer;
}

static double reach_to(const Tracer *tracer, Vec mouse) {
    double least = distance(tracer->at[0], mouse);
    if (tracer->last == 0) return fabs(least - HOLD_RING);
    for (int i = 1; i <= tracer->last; i++) {
        Vec way = ak_sub(tracer->at[i], tracer->at[i - 1]), off = ak_sub(mouse, tracer->at[i - 1]);
        double share = (off.x * way.x + off.y * way.y) / fmax(length(way) * length(way), 1e-9);
        least = fmin(least, distance(off, ak_scale(way, clamp(share, 0, 1))));
    }
    return least;
}

static void draw_path(Canvas *canvas, const Tracer *tracer, bool dashed, double width,
                      Colour colour) {
    double travelled = 0;
    for (int i = 1; i <= tracer->last; i++) {
        if (dashed)
            travelled =
                draw_dashes(canvas, tracer->at[i - 1], tracer->at[i], width, travelled, colour);
        else
            draw_line(canvas, tracer->at[i - 1], tracer->at[i], width, colour);
    }
}

static void draw_head(Viewer *viewer, const Course *course, const Tracer *tracer, bool hollow,
                      Colour colour) {
    Canvas *canvas = &viewer->app.ui.canvas;
    Vec head = tracer->at[tracer->last], back = tracer->at[tracer->last - 1];
    double size = course->weapon->radius * viewer->lens.zoom;
    if (size > 4) draw_ring(canvas, head, size, 1, fade(colour, 0.5));
    if (hollow) {
        draw_ring(canvas, head, 3.5, 1.5, colour);
        return;
    }
    draw_line(canvas, ak_lerp(head, back, fmin(STREAK / fmax(distance(head, back), 1), 1)), head, 2,
              fade(colour, 0.7));
    draw_disc(canvas, head, 3, colour);
}

/* `age` runs from 0 at its end to 1 when it is gone. */
static void draw_ending(Canvas *canvas, const fight_shot *shot, Vec at, double age, Colour colour) {
    if (!shot->shot.fire) {
        draw_ring(canvas, at, HOLD_RING, 1.5, fade(CAUTION, colour.alpha));
    } else if (shot->outcome == AIM_HIT) {
        draw_ring(canvas, at, 6 + 12 * age, 2.5, colour);
    } else {
        draw_line(canvas, ak_add(at, xy(-3, -3)), ak_add(at, xy(3, 3)), 1.5, colour);
        draw_line(canvas, ak_add(at, xy(-3, 3)), ak_add(at, xy(3, -3)), 1.5, colour);
    }
}

static void draw_tracer(Viewer *viewer, const Course *course, const Tracer *tracer, Take take) {
    Canvas *canvas = &viewer->app.ui.canvas;
    const fight_shot *shot = course->shot;
    uint32_t chosen = viewer->review.behaviour;
    double age = (viewer->review.head.time - course->end) / LINGER;
    Colour colour = fade(behaviour_colour(shot->behaviour), 1 - age);
    if (chosen != NOWHERE && chosen != shot->behaviour) colour = fade(colour, 0.4);
    bool replayed = take != AS_PLAYED;
    draw_path(canvas, tracer, replayed, 1.2,
              fade(colour, replayed || course->weapon->hitscan ? 0.65 : 0.3));
    if (age < 0)
        draw_head(viewer, course, tracer, replayed, colour);
    else
        draw_ending(canvas, shot, tracer->at[tracer->last], age, colour);
}

/* The newest first, since those are the ones to keep if there are too many. */
static void draw_take(Viewer *viewer, Take take, double *nearest) {
    const Review *review = &viewer->review;
    const Ui *ui = &viewer->app.ui;
    const fight_shots *shots = takes_shots(&review->takes, take);
    double now = review->head.time;
    uint32_t oldest = shots_from(shots, now - review->survey.longest_flight - LINGER);
    int drawn = 0;
    for (uint32_t i = shots_from(shots, nextafter(now, AIM_HUGE));
         i-- > oldest && drawn < MOST_DRAWN;) {
        const fight_shot *shot = &shots->items[i];
        if (shot->ended + LINGER < now || shot->launch > now) continue;
        if (take != AS_PLAYED && shot->played != NOWHERE) continue;
        Course course = course_of(review->fight, shot);
        if (course.end + LINGER < now || shot->shooter >= review->survey.shooters.count ||
            review->survey.shooters.items[shot->shooter].level != viewer->lens.level)
            continue;
        Tracer tracer = tracer_of(viewer, &course, now);
        draw_tracer(viewer, &course, &tracer, take);
        drawn++;
        double reach = ui_hovers(ui, viewer->lens.frame) ? reach_to(&tracer, ui->mouse) : AIM_HUGE;
        if (reach < *nearest) viewer->hovered = (Pick){take, i};
        *nearest = fmin(*nearest, reach);
    }
}

void draw_tracers(Viewer *viewer) {
    const Review *review = &viewer->review;
    double nearest = REACH;
    viewer->hovered.shot = NOWHERE;
    draw_take(viewer, AS_PLAYED, &nearest);
    if (!viewer->hides_now) draw_take(viewer, takes_now(&review->takes), &nearest);
    if (viewer->hovered.shot == NOWHERE) return;
    const fight_shot *shot =
        &takes_shots(&review->takes, viewer->hovered.take)->items[viewer->hovered.shot];
    Course course = course_of(review->fight, shot);
    Tracer tracer = tracer_of(viewer, &course, review->head.time);
    draw_path(&viewer->app.ui.canvas, &tracer, viewer->hovered.take != AS_PLAYED, 2, INK);
}

static void draw_whole_flight(Viewer *viewer, const fight_shot *shot, bool replayed) {
    Canvas *canvas = &viewer->app.ui.canvas;
    Course course = course_of(viewer->review.fight, shot);
    Tracer tracer = tracer_of(viewer, &course, review_length(&viewer->review));
    Colour colour = behaviour_colour(shot->behaviour);
    draw_path(canvas, &tracer, replayed, 2, colour);
    if (shot->ended < AIM_HUGE) draw_ending(canvas, shot, tracer.at[tracer.last], 0, colour);
}

static void draw_stages(Viewer *viewer, const fight_shot *shot, const aim_explanation *why) {
    Canvas *canvas = &viewer->app.ui.canvas;
    const Lens *lens = &viewer->lens;
    Colour colour = behaviour_colour(shot->behaviour);
    double radius =
        fmax(viewer->review.fight->cast.targets.items[shot->target].def.radius * lens->zoom, 3);
    for (int i = 0; i < why->count; i++) {
        Vec at = lens_show(lens, why->stages[i].point);
        if (i > 0) draw_dashes(canvas, lens_show(lens, why->stages[i - 1].point), at, 1, 0, SOFT);
        draw_ring(canvas, at, radius, 1.3, i == 0 ? SOFT : colour);
        labels_avoid(&viewer->app.labels, at, radius);
    }
    for (int i = 0; i < why->count; i++)
        map_label(viewer, lens_show(lens, why->stages[i].point), radius + 3, i == 0 ? SOFT : colour,
                  i == 0 ? "seen" : why->stages[i].verb);
    for (int i = 0; i < why->mark_count; i++) {
        Vec at = lens_show(lens, why->marks[i].point);
        draw_polygon(canvas, at, 5, 4, 0, CAUTION);
        map_label(viewer, at, 8, CAUTION, printable(why->marks[i].label).text);
    }
}

void draw_picked_shot(Viewer *viewer) {
    const Review *review = &viewer->review;
    const fight_shot *shot = review_picked(review);
    if (!shot || fight_level_at(review->fight, shot->time) != viewer->lens.level) return;
    bool replayed = review->pick.take != AS_PLAYED;
    const fight_shot *other = shots_counterpart(
        takes_shots(&review->takes, replayed ? AS_PLAYED : takes_now(&review->takes)), shot);
    if (other && !viewer->hides_now && (replayed || other->played == NOWHERE))
        draw_whole_flight(viewer, other, !replayed);
    draw_whole_flight(viewer, shot, replayed);
    draw_stages(viewer, shot, &viewer->account.why);
}
