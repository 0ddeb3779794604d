/* Saves and restores a learner. Reading checks each index, and keeps each number in the range
 * that the arithmetic counts on. */
#include "predict/learn/serialize.h"

#include <string.h>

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

static void serialize_gait(ak_gait *gait, ak_serializer *io) {
    ak_serialize_u32(io, &gait->samples, 2);
    ak_serialize_double(io, &gait->time);
    serialize_learned_vec(io, &gait->position);
    serialize_learned_vec(io, &gait->heading);
    serialize_learned_vec(io, &gait->step);
    serialize_learned_vec(io, &gait->change);
    for (int i = 0; i < AK_AVERAGES; i++) serialize_learned_vec(io, &gait->averages[i]);
    ak_serialize_double(io, &gait->side);
    ak_serialize_double(io, &gait->turning);
    ak_serialize_double(io, &gait->turned);
    ak_serialize_double(io, &gait->calm);
}

static void serialize_description(ak_description *description, ak_serializer *io) {
    ak_moment *moment = &description->moment;
    serialize_learned_vec(io, &moment->position);
    serialize_learned_floats(io, moment->heading, 2);
    serialize_learned_floats(io, moment->spin, 3);
    for (int i = 0; i < AK_TERM_BEND; i++) serialize_learned_floats(io, moment->terms[i], 3);
    serialize_learned_floats(io, description->columns, AK_COLUMNS);
}

static void serialize_bounds(ak_bounds *bounds, ak_serializer *io) {
    serialize_learned_vec(io, &bounds->bearing);
    for (int i = 0; i < AK_OUTPOSTS; i++) serialize_learned_vec(io, &bounds->outposts[i]);
    serialize_learned_vec(io, &bounds->heading);
    serialize_learned_vec(io, &bounds->low);
    serialize_learned_vec(io, &bounds->high);
}

static void serialize_map(ak_map *map, ak_serializer *io) {
    for (int i = 0; i < AK_MAP_CELLS; i++) {
        float *cell = map->cells[i];
        bool used =
            cell[AK_MAP_VISITS] != 0 || cell[AK_MAP_GRAIN_X] != 0 || cell[AK_MAP_GRAIN_Y] != 0;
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

static void serialize_entry(ak_archive *archive, uint32_t slot, ak_serializer *io) {
    ak_description description = ak_archive_description(archive, slot);
    serialize_description(&description, io);
    if (io->in) ak_archive_set_description(archive, slot, &description);
    serialize_learned_vec(io, &archive->entries[slot].path);
    serialize_learned_floats(io, &archive->entries[slot].late, 1);
    serialize_learned_floats(io, &archive->blocks[slot / AK_BLOCK].known[slot % AK_BLOCK], 1);
}

static void serialize_archive(ak_archive *archive, ak_serializer *io) {
    if (io->in) memset(archive, 0, sizeof *archive);
    ak_serialize_u32(io, &archive->count, AK_MOMENTS);
    ak_serialize_u32(io, &archive->next, AK_MOMENTS - 1);
    ak_serialize_u32(io, &archive->run, AK_LONGEST_REPLAY + 1);
    ak_serializer_require(io, archive->count == AK_MOMENTS || archive->next == archive->count);
    ak_serializer_require(io, archive->run <= archive->count);
    for (uint32_t slot = 0; slot < archive->count && ak_serializer_ok(io); slot++) {
        serialize_entry(archive, slot, io);
    }
}

static void serialize_heights(ak_learner *learner, ak_serializer *io) {
    ak_serialize_bool(io, &learner->walks);
    serialize_learned_floats(io, &learner->height, 1);
    for (uint32_t slot = 0; slot < learner->archive.count; slot++) {
        serialize_learned_floats(io, &learner->archive.entries[slot].height, 1);
    }
}

void ak_learner_serialize(ak_learner *learner, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "LERN", 2);
    serialize_within(io, &learner->unit, 0, AIM_HUGE);
    ak_serialize_vec(io, &learner->origin);
    ak_serialize_bool(io, &learner->flies);
    serialize_within(io, &learner->pace_squared, 0, 4 * AK_LEARNER_MOST * AK_LEARNER_MOST);
    ak_serialize_u32(io, &learner->ticks, UINT32_MAX);
    serialize_within(io, &learner->due, 0, 1 / AK_TICK_RATE);
    serialize_gait(&learner->settled, io);
    serialize_gait(&learner->newest, io);
    serialize_description(&learner->pending, io);
    serialize_bounds(&learner->bounds, io);
    serialize_map(&learner->map, io);
    for (int i = 0; i < AK_FACTORS; i++) {
        serialize_within(io, &learner->factors[i], 1.0 / AK_FACTOR_RANGE, AK_FACTOR_RANGE);
    }
    for (int i = 0; i < AK_HORIZONS; i++) serialize_regression(&learner->regressions[i], io);
    serialize_archive(&learner->archive, io);
    if (section.version >= 2) serialize_heights(learner, io);
    ak_section_end(io, section);
}
