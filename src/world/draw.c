/* Debug drawing, through the host's lines, circles and text. */
#include "aim/lead.h"
#include "predict/learn/guess.h"
#include "world/level.h"

enum { PATH_PIECES = 32, MOST_PLACES = 96 };

static void draw_line(const aim_draw *draw, aim_layer layer, aim_vec3 from, aim_vec3 to) {
    if (draw->line && (draw->layers & layer)) draw->line(draw->user, layer, from, to);
}

static void draw_circle(const aim_draw *draw, aim_layer layer, aim_vec3 centre, double radius) {
    if (draw->circle && (draw->layers & layer)) draw->circle(draw->user, layer, centre, radius);
}

static void draw_course(const aim_draw *draw, aim_layer layer, ak_course course,
                        const ak_situation *situation, double seconds) {
    if (!(draw->layers & layer)) return;
    ak_foresee(situation, &course, seconds);
    aim_vec3 from = ak_course_at(&course, 0).position;
    for (int i = 1; i <= PATH_PIECES; i++) {
        aim_vec3 to = ak_course_at(&course, seconds * i / PATH_PIECES).position;
        draw_line(draw, layer, from, to);
        from = to;
    }
}

static void draw_learner(const aim_draw *draw, const ak_situation *situation, ak_course course,
                         double seconds) {
    static const double likeliest = 0.4, least = 0.08; /* sizes, in radii */
    ak_target *state = situation->target;
    if (!state->learner || !(draw->layers & AIM_LAYER_LEARNER)) return;
    ak_foresee(situation, &course, seconds);
    const ak_sample *seen = ak_tracker_newest(&state->tracker);
    aim_vec3 up = state->tracker.def.up;
    double rise =
        course.walks ? ak_rise(seen->position, ak_course_at(&course, seconds).position, up) : 0;
    ak_whereabouts places[MOST_PLACES];
    int count = ak_learner_spread(state->learner, &state->tracker,
                                  seconds + (situation->now - seen->time), places, MOST_PLACES);
    for (int i = 0; i < count; i++) {
        double size = ak_max(likeliest * sqrt(places[i].weight), least);
        draw_circle(draw, AIM_LAYER_LEARNER, ak_along(places[i].position, up, rise),
                    size * state->radius);
    }
}

static void draw_target(aim_world *world, aim_target handle, ak_target *state, double seconds,
                        const aim_draw *draw) {
    static const double arrow = 0.25; /* seconds */
    ak_bound_level bound;
    ak_bind_level(&bound, world, handle, NULL);
    ak_situation situation = {.target = state, .level = &bound.level, .now = world->fight.now};
    ak_course course;
    ak_true_course(&situation, &course);
    aim_vec3 at = course.motion.position;
    draw_circle(draw, AIM_LAYER_BODY, at, state->radius);
    draw_learner(draw, &situation, course, seconds);
    draw_line(draw, AIM_LAYER_RAW, at,
              ak_along(at, ak_tracker_raw_velocity(&state->tracker), arrow));
    draw_line(draw, AIM_LAYER_VELOCITY, at, ak_along(at, course.motion.velocity, arrow));
    ak_course straight = course;
    straight.motion.turn_rate = 0;
    straight.rails = NULL;
    draw_course(draw, AIM_LAYER_STRAIGHT, straight, &situation, seconds);
    draw_course(draw, AIM_LAYER_TURNING, course, &situation, seconds);
}

aim_status aim_target_draw(aim_world *world, aim_target target, double seconds,
                           const aim_draw *draw) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, target, &found);
    if (status != AIM_OK) return status;
    if (!draw || !ak_sane_size(seconds)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "draw must not be NULL, nor seconds negative");
    }
    if (found->state->tracker.stored > 0) draw_target(world, target, found->state, seconds, draw);
    return ak_leave(world, AIM_OK);
}

void aim_explanation_draw(const aim_explanation *explanation, double radius, const aim_draw *draw) {
    const aim_layer layer = AIM_LAYER_EXPLANATION;
    if (!explanation || !draw || !(draw->layers & layer)) return;
    const aim_stage *stages = explanation->stages;
    int capacity = (int)(sizeof explanation->stages / sizeof *stages);
    int count = explanation->count < capacity ? explanation->count : capacity;
    for (int i = 0; i < count; i++) {
        if (i > 0) draw_line(draw, layer, stages[i - 1].point, stages[i].point);
        draw_circle(draw, layer, stages[i].point, radius);
        if (draw->text) draw->text(draw->user, layer, stages[i].point, stages[i].verb);
    }
    capacity = (int)(sizeof explanation->marks / sizeof *explanation->marks);
    for (int i = 0; count > 0 && i < explanation->mark_count && i < capacity; i++) {
        const aim_mark *mark = &explanation->marks[i];
        draw_circle(draw, layer, mark->point, radius);
        if (draw->text) draw->text(draw->user, layer, mark->point, mark->label);
    }
}
