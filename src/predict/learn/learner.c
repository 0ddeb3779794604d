/* Makes a learner, teaches it from each observation, and saves it. */
#include "predict/learn/learner.h"

#include <string.h>

#include "base/memory.h"
#include "predict/learn/model.h"

_Static_assert(sizeof(ak_learner) / 1000 < 1000, "a learner is promised to fit in 1 MB");

ak_learner *ak_learner_create(const aim_allocator *allocator, double radius) {
    ak_learner *learner = ak_allocate_zeroed(allocator, sizeof *learner);
    if (!learner) return NULL;
    learner->unit = radius * radius > AK_TINY_SQUARE ? radius : 0;
    for (int i = 0; i < AK_FACTORS; i++) learner->factors[i] = 1;
    return learner;
}

void ak_learner_destroy(ak_learner *learner, const aim_allocator *allocator) {
    if (learner) ak_free(allocator, learner, sizeof *learner);
}

void ak_learner_shift(ak_learner *learner, aim_vec3 offset) {
    /* Every other position in the learner is measured from the origin. */
    learner->origin = ak_add(learner->origin, offset);
}

/* ---- Learning at each tick ---- */

/* Gives each horizon's regression the moment whose outcome at that horizon has just become known.
 * Only one regression is solved at each tick, to spread the cost. */
static void teach_regressions(ak_learner *learner) {
    const ak_past *past = &learner->past;
    double usual_speed = ak_learner_usual_speed(learner);
    for (uint32_t horizon = 0; horizon < AK_HORIZONS; horizon++) {
        double seconds = ak_horizon_ticks(horizon) / AK_TICK_RATE;
        uint32_t age = ak_ticks_needed(seconds), slot = ak_past_slot(past, age);
        if (age >= past->run || !ak_entry_on_time(&past->entries[slot])) continue;
        const ak_moment *moment = &past->entries[slot].moment;
        aim_vec3 moved =
            ak_sub(ak_past_state_after(past, slot, seconds).position, moment->position);
        ak_regression_add(&learner->regressions[horizon], moment, seconds, moved, usual_speed);
    }
    ak_regression_solve(&learner->regressions[learner->ticks % AK_HORIZONS], usual_speed);
}

/* The map is given each moment half a second late, so that the target's own fresh trail is not
 * taken for an old path. */
static void teach_map(ak_learner *learner) {
    static const uint32_t lag = 8; /* ticks */
    const ak_past *past = &learner->past;
    if (past->count <= lag) return;
    const ak_moment *moment = &past->entries[ak_past_slot(past, lag)].moment;
    ak_map_visit(&learner->map, learner->bounds.bearing, moment, ak_learner_usual_speed(learner));
    ak_map_fade(&learner->map, learner->ticks);
}

/* Stores the moment for one tick, and learns from the past. `late` is the seconds from the tick to
 * the newest observation. */
static void take_tick(ak_learner *learner, double late) {
    const ak_movement *movement = &learner->newest;
    ak_past_add(&learner->past, &learner->pending,
                ak_along(movement->position, movement->step, -late), late * AK_TICK_RATE);
    learner->past.entries[ak_past_slot(&learner->past, 0)].height = learner->height;
    aim_vec3 velocity = ak_from_floats(learner->pending.moment.terms[AK_TERM_VELOCITY]);
    learner->usual_speed_squared +=
        (ak_dot(velocity, velocity) - learner->usual_speed_squared) / learner->past.count;
    if (learner->usual_speed_squared < AK_LEARNER_LEAST * AK_LEARNER_LEAST)
        learner->usual_speed_squared = 0;
    learner->ticks++;
    teach_map(learner);
    teach_regressions(learner);
    if (learner->ticks % (uint32_t)AK_TRAINING_TICKS == 0) ak_learner_train_likeness(learner);
}

/* ---- Taking an observation ---- */

/* The seconds from the next tick to the newest observation; negative if that tick is still to come.
 */
static double seconds_overdue(const ak_learner *learner) {
    double step = ak_clamp(learner->newest.time - learner->settled.time, 0, AK_LONGEST_STEP);
    return step - learner->due;
}

/* Learns from the newest observation. Call this when a later observation comes, since the host can
 * then no longer correct it. */
static void settle_newest(ak_learner *learner) {
    ak_extent_include(&learner->bounds, learner->newest.position);
    if (learner->newest.samples < 2) {
        learner->past.run = 0;
        learner->due = 1 / AK_TICK_RATE;
    } else {
        double late = seconds_overdue(learner);
        while (late >= 0) {
            take_tick(learner, late);
            late -= 1 / AK_TICK_RATE;
        }
        learner->due = -late;
    }
    learner->settled = learner->newest;
}

/* The unit is the target's radius. For a target with no radius, it is the distance that the
 * target's first move would cover in a tick. Returns false while there is no unit. */
static bool find_unit(ak_learner *learner, aim_tracker *tracker) {
    if (learner->unit > 0) return true;
    aim_vec3 velocity = ak_tracker_raw_velocity(tracker);
    if (ak_is_direction(velocity)) learner->unit = ak_length(velocity) / AK_TICK_RATE;
    return learner->unit > 0;
}

void ak_learner_observe(ak_learner *learner, aim_tracker *tracker) {
    if (tracker->stored == 0 || !find_unit(learner, tracker)) return;
    const ak_sample *sample = ak_tracker_newest(tracker);
    learner->flies = tracker->def.flies;
    learner->walks = tracker->walker.air_gravity > 0;
    if (learner->newest.samples > 0 && sample->time - learner->newest.time > AK_SAME_TIME) {
        settle_newest(learner);
    }
    if (learner->settled.samples == 0) learner->origin = sample->position;
    aim_vec3 position =
        ak_learner_from_host(learner, tracker, ak_sub(sample->position, learner->origin));
    learner->height = ak_learner_float(ak_rise(learner->origin, sample->position, tracker->def.up) /
                                       learner->unit);
    double seconds = sample->time - learner->settled.time;
    if (learner->settled.samples == 0 || tracker->run < 2 || seconds <= AK_SAME_TIME ||
        seconds > AK_LONGEST_STEP) {
        learner->newest = (ak_movement){1, sample->time, position, .heading = ak_vec(1, 0, 0)};
        return;
    }
    learner->newest = ak_movement_after(&learner->settled, sample->time, position,
                                        ak_learner_usual_speed(learner));
    if (seconds_overdue(learner) >= 0) learner->pending = ak_learner_describe_now(learner, tracker);
}

/* ---- Saving. Reading refuses an index or a number outside the range that the arithmetic counts
 * on. ---- */

static void serialize_within(ak_serializer *io, double *value, double low, double high) {
    ak_serialize_double(io, value);
    if (io->in && !ak_serializer_require(io, *value >= low && *value <= high)) *value = low;
}

static void serialize_learned_floats(ak_serializer *io, float *values, size_t count) {
    ak_serialize_floats(io, values, count);
    for (size_t i = 0; io->in && i < count; i++) {
        if (!ak_serializer_require(io, fabsf(values[i]) <= AK_LEARNER_MOST)) values[i] = 0;
    }
}

static void serialize_learned_vec(ak_serializer *io, aim_vec3 *v) {
    serialize_within(io, &v->x, -AIM_HUGE, AIM_HUGE);
    serialize_within(io, &v->y, -AIM_HUGE, AIM_HUGE);
    serialize_within(io, &v->z, -AIM_HUGE, AIM_HUGE);
}

static void serialize_movement(ak_movement *movement, ak_serializer *io) {
    ak_serialize_u32(io, &movement->samples, 2);
    ak_serialize_double(io, &movement->time);
    serialize_learned_vec(io, &movement->position);
    serialize_learned_vec(io, &movement->heading);
    serialize_learned_vec(io, &movement->step);
    serialize_learned_vec(io, &movement->change);
    for (int i = 0; i < AK_AVERAGES; i++) serialize_learned_vec(io, &movement->averages[i]);
    ak_serialize_double(io, &movement->side);
    ak_serialize_double(io, &movement->turning);
    ak_serialize_double(io, &movement->turned);
    ak_serialize_double(io, &movement->since_impact);
}

static void serialize_description(ak_description *description, ak_serializer *io) {
    ak_moment *moment = &description->moment;
    serialize_learned_vec(io, &moment->position);
    serialize_learned_floats(io, moment->heading, 2);
    serialize_learned_floats(io, moment->spin, 3);
    for (int i = 0; i < AK_TERM_BEND; i++) serialize_learned_floats(io, moment->terms[i], 3);
    serialize_learned_floats(io, description->columns, AK_COLUMNS);
}

static void serialize_bounds(ak_extent *bounds, ak_serializer *io) {
    serialize_learned_vec(io, &bounds->bearing);
    for (int i = 0; i < AK_EXTREMES; i++) serialize_learned_vec(io, &bounds->extremes[i]);
    serialize_learned_vec(io, &bounds->heading);
    serialize_learned_vec(io, &bounds->low);
    serialize_learned_vec(io, &bounds->high);
}

static void serialize_map(ak_map *map, ak_serializer *io) {
    for (int i = 0; i < AK_MAP_CELLS; i++) {
        float *cell = map->cells[i];
        bool used = cell[AK_MAP_VISITS] != 0 || cell[AK_MAP_DIRECTION_X] != 0 ||
                    cell[AK_MAP_DIRECTION_Y] != 0;
        ak_serialize_bool(io, &used);
        if (io->in) memset(cell, 0, sizeof map->cells[i]);
        if (used) serialize_learned_floats(io, cell, AK_MAP_LAYERS);
    }
}

static void serialize_regression(ak_regression *regression, ak_serializer *io) {
    for (int axis = 0; axis < 3; axis++) {
        for (int j = 0; j < AK_TERMS; j++) {
            serialize_within(io, &regression->solved.gains[j][axis], -AK_LEARNER_MOST,
                             AK_LEARNER_MOST);
            for (int i = 0; i <= AK_TERMS; i++) {
                ak_serialize_double(io, &regression->products[axis][i][j]);
            }
        }
    }
}

static void serialize_entry(ak_past *past, uint32_t slot, ak_serializer *io) {
    ak_description description = ak_past_description(past, slot);
    serialize_description(&description, io);
    if (io->in) ak_past_set_description(past, slot, &description);
    serialize_learned_vec(io, &past->entries[slot].path);
    serialize_learned_floats(io, &past->entries[slot].late, 1);
    serialize_learned_floats(io, &past->blocks[slot / AK_BLOCK].known[slot % AK_BLOCK], 1);
}

static void serialize_past(ak_past *past, ak_serializer *io) {
    if (io->in) memset(past, 0, sizeof *past);
    ak_serialize_u32(io, &past->count, AK_MOMENTS);
    ak_serialize_u32(io, &past->next, AK_MOMENTS - 1);
    ak_serialize_u32(io, &past->run, AK_LONGEST_REPLAY + 1);
    ak_serializer_require(io, past->count == AK_MOMENTS || past->next == past->count);
    ak_serializer_require(io, past->run <= past->count);
    for (uint32_t slot = 0; slot < past->count && ak_serializer_ok(io); slot++) {
        serialize_entry(past, slot, io);
    }
}

static void serialize_heights(ak_learner *learner, ak_serializer *io) {
    ak_serialize_bool(io, &learner->walks);
    serialize_learned_floats(io, &learner->height, 1);
    for (uint32_t slot = 0; slot < learner->past.count; slot++) {
        serialize_learned_floats(io, &learner->past.entries[slot].height, 1);
    }
}

void ak_learner_serialize(ak_learner *learner, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "LERN", 2);
    serialize_within(io, &learner->unit, 0, AIM_HUGE);
    ak_serialize_vec(io, &learner->origin);
    ak_serialize_bool(io, &learner->flies);
    serialize_within(io, &learner->usual_speed_squared, 0, 4 * AK_LEARNER_MOST * AK_LEARNER_MOST);
    ak_serialize_u32(io, &learner->ticks, UINT32_MAX);
    serialize_within(io, &learner->due, 0, 1 / AK_TICK_RATE);
    serialize_movement(&learner->settled, io);
    serialize_movement(&learner->newest, io);
    serialize_description(&learner->pending, io);
    serialize_bounds(&learner->bounds, io);
    serialize_map(&learner->map, io);
    for (int i = 0; i < AK_FACTORS; i++) {
        serialize_within(io, &learner->factors[i], 1.0 / AK_FACTOR_RANGE, AK_FACTOR_RANGE);
    }
    for (int i = 0; i < AK_HORIZONS; i++) serialize_regression(&learner->regressions[i], io);
    serialize_past(&learner->past, io);
    if (section.version >= 2) serialize_heights(learner, io);
    ak_section_end(io, section);
}
