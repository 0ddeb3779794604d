/* Debug drawing, through the host's lines, circles and text. */
#include <string.h>

#include "aim/lead.h"
#include "world/world.h"

enum {
    PATH_PIECES = 32, /* straight lines in a predicted path */
    MOST_PLACES = 96  /* circles for the learner's guesses */
};

/* ---- Targets -------------------------------------------------------------------------------- */

static void draw_line(const aim_draw *draw, aim_layer layer, aim_vec3 from, aim_vec3 to) {
    if (draw->line && (draw->layers & layer)) draw->line(draw->user, layer, from, to);
}

static void draw_circle(const aim_draw *draw, aim_layer layer, aim_vec3 centre, double radius) {
    if (draw->circle && (draw->layers & layer)) draw->circle(draw->user, layer, centre, radius);
}

/* A box is drawn as its outline at the height of its centre. */
static void draw_body(const aim_draw *draw, const ak_shape *shape, aim_vec3 centre) {
    if (!shape->is_box) {
        draw_circle(draw, AIM_LAYER_BODY, centre, shape->radius);
        return;
    }
    aim_vec3 length = ak_scale(shape->axes[0], shape->half.x);
    aim_vec3 across = shape->half.y > 0 ? ak_scale(shape->axes[1], shape->half.y)
                                        : ak_scale(shape->axes[2], shape->half.z);
    for (int side = -1; side <= 1; side += 2) {
        aim_vec3 end = ak_along(centre, length, side), flank = ak_along(centre, across, side);
        draw_line(draw, AIM_LAYER_BODY, ak_sub(end, across), ak_add(end, across));
        draw_line(draw, AIM_LAYER_BODY, ak_sub(flank, length), ak_add(flank, length));
    }
}

static void draw_course(const aim_draw *draw, aim_layer layer, ak_course course,
                        const ak_shot_context *ctx, double seconds) {
    if (!(draw->layers & layer)) return;
    ak_fit_to_level(ctx, &course, seconds);
    aim_vec3 from = ak_course_at(&course, 0).position;
    for (int i = 1; i <= PATH_PIECES; i++) {
        aim_vec3 to = ak_course_at(&course, seconds * i / PATH_PIECES).position;
        draw_line(draw, layer, from, to);
        from = to;
    }
}

/* Draws a circle at each place where the learner thinks the target may be after `seconds`. The
 * learner guesses only across `up`, so the heights come from the course. */
static void draw_learner(const aim_draw *draw, const ak_shot_context *ctx, ak_course course,
                         double seconds) {
    static const double likeliest = 0.4, least = 0.08; /* sizes of circles, in the target's radii */
    ak_target *target = ctx->target;
    if (!target->learner || !(draw->layers & AIM_LAYER_LEARNER)) return;
    ak_fit_to_level(ctx, &course, seconds);
    const ak_sample *seen = ak_tracker_newest(&target->tracker);
    aim_vec3 up = target->tracker.def.up;
    double rise =
        course.walks ? ak_rise(seen->position, ak_course_at(&course, seconds).position, up) : 0;
    ak_likely_place places[MOST_PLACES];
    int count = ak_learner_likely_places(target->learner, &target->tracker,
                                         seconds + (ctx->now - seen->time), places, MOST_PLACES);
    for (int i = 0; i < count; i++) {
        double size = ak_max(likeliest * sqrt(places[i].weight), least);
        draw_circle(draw, AIM_LAYER_LEARNER, ak_along(places[i].position, up, rise),
                    size * target->body.shape.radius);
    }
}

static void draw_target(aim_world *world, ak_target *target, double seconds, const aim_draw *draw) {
    static const double arrow = 0.25; /* seconds of motion that a velocity's line shows */
    if (target->tracker.stored == 0 || !target->body.present) return;
    ak_level_callbacks callbacks;
    ak_bind_callbacks(&callbacks, world, (aim_target){target->body.id}, NULL);
    ak_shot_context ctx = {.target = target, .level = &callbacks.level, .now = world->state.now};
    ak_course course;
    ak_true_course(&ctx, &course);
    aim_vec3 at = course.motion.position;
    draw_body(draw, &target->body.shape, at);
    draw_learner(draw, &ctx, course, seconds);
    draw_line(draw, AIM_LAYER_RAW, at,
              ak_along(at, ak_tracker_raw_velocity(&target->tracker), arrow));
    draw_line(draw, AIM_LAYER_VELOCITY, at, ak_along(at, course.motion.velocity, arrow));
    ak_course straight = course;
    straight.motion.turn_rate = 0;
    straight.rails = NULL;
    draw_course(draw, AIM_LAYER_STRAIGHT, straight, &ctx, seconds);
    draw_course(draw, AIM_LAYER_TURNING, course, &ctx, seconds);
}

aim_status aim_target_draw(aim_world *world, aim_target handle, double seconds,
                           const aim_draw *draw) {
    ak_target_entry *found = NULL;
    aim_status status = ak_enter_target(world, __func__, handle, &found);
    if (status != AIM_OK) return status;
    if (!draw || !ak_sane_size(seconds)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "draw must not be NULL, nor seconds negative");
    }
    draw_target(world, found->target, seconds, draw);
    return ak_leave(world, AIM_OK);
}

/* ---- Shots ---------------------------------------------------------------------------------- */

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

static bool copy_into(aim_world *world, ak_array *array, const void *items, int count,
                      size_t size) {
    if (!ak_array_reserve(array, ak_allocator(world), size, (size_t)count)) return false;
    array->count = (uint32_t)count;
    if (count > 0) memcpy(array->items, items, size * (size_t)count);
    return true;
}

void ak_keep_for_drawing(aim_world *world, ak_shooter *shooter, const ak_call *call,
                         aim_vec3 origin) {
    ak_latest_shot *latest = &shooter->latest;
    latest->origin = origin;
    latest->radius = ak_target_shape(&call->context)->radius;
    latest->verbs = call->plan.verbs;
    if (!copy_into(world, &latest->stages, call->decision.stages, call->decision.stage_count,
                   sizeof(aim_vec3)) ||
        !copy_into(world, &latest->marks, call->marks, call->mark_count, sizeof(aim_mark)))
        latest->stages.count = 0;
}

void ak_shift_drawing(ak_latest_shot *latest, aim_vec3 offset) {
    aim_vec3 *stages = latest->stages.items;
    aim_mark *marks = latest->marks.items;
    latest->origin = ak_add(latest->origin, offset);
    for (uint32_t i = 0; i < latest->stages.count; i++) stages[i] = ak_add(stages[i], offset);
    for (uint32_t i = 0; i < latest->marks.count; i++)
        marks[i].point = ak_add(marks[i].point, offset);
}

static void draw_latest_shot(const aim_draw *draw, const ak_latest_shot *latest) {
    static const double size = 0.25; /* of a stage's circle, in the target's radii */
    const aim_vec3 *points = latest->stages.items;
    aim_explanation why = {
        1, {{"target", .point = points[0]}}, .mark_count = (int)latest->marks.count};
    for (ak_verb verb = 0; verb < AK_VERB_COUNT; verb++) {
        if (!(latest->verbs >> verb & 1)) continue;
        aim_vec3 point =
            ak_sane_vec(points[why.count]) ? points[why.count] : why.stages[why.count - 1].point;
        why.stages[why.count++] = (aim_stage){ak_verb_name(verb), .point = point};
    }
    for (int i = 0; i < why.mark_count; i++)
        why.marks[i] = ((const aim_mark *)latest->marks.items)[i];
    draw_line(draw, AIM_LAYER_EXPLANATION, latest->origin, why.stages[why.count - 1].point);
    aim_explanation_draw(&why, size * latest->radius, draw);
}

/* ---- The whole world ------------------------------------------------------------------------ */

aim_status aim_world_draw(aim_world *world, const aim_draw *draw) {
    static const double seconds = 1;
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if (!draw) return ak_refuse(world, AIM_BAD_ARGUMENT, "draw must not be NULL");
    AK_EACH_TARGET(&world->state, target) draw_target(world, target, seconds, draw);
    for (uint32_t i = 0; i < world->state.shooters.slots.count; i++) {
        const ak_shooter *shooter = ak_pool_at(&world->state.shooters, i);
        if (shooter && shooter->latest.stages.count > 0) draw_latest_shot(draw, &shooter->latest);
    }
    return ak_leave(world, AIM_OK);
}
