/* Saves and restores a learner. Reading checks each index, and keeps each number in the range
 * that the arithmetic counts on. */
#include <string.h>

#include "predict/learner_parts.h"

static void code_within(ak_codec *codec, double *value, double low, double high) {
    ak_code_double(codec, value);
    if (codec->in && !ak_code_require(codec, *value >= low && *value <= high)) *value = low;
}

static void code_learned_floats(ak_codec *codec, float *values, size_t count) {
    ak_code_floats(codec, values, count);
    for (size_t i = 0; codec->in && i < count; i++) {
        if (!ak_code_require(codec, fabsf(values[i]) <= AK_LEARNER_MOST)) values[i] = 0;
    }
}

static void code_learned_vec(ak_codec *codec, aim_vec3 *v) {
    code_within(codec, &v->x, -AIM_HUGE, AIM_HUGE);
    code_within(codec, &v->y, -AIM_HUGE, AIM_HUGE);
    code_within(codec, &v->z, -AIM_HUGE, AIM_HUGE);
}

static void code_gait(ak_gait *gait, ak_codec *codec) {
    ak_code_u32(codec, &gait->samples, 2);
    ak_code_double(codec, &gait->time);
    code_learned_vec(codec, &gait->position);
    code_learned_vec(codec, &gait->heading);
    code_learned_vec(codec, &gait->step);
    code_learned_vec(codec, &gait->change);
    for (int i = 0; i < AK_AVERAGES; i++) code_learned_vec(codec, &gait->averages[i]);
    ak_code_double(codec, &gait->side);
    ak_code_double(codec, &gait->turning);
    ak_code_double(codec, &gait->turned);
    ak_code_double(codec, &gait->calm);
}

static void code_portrait(ak_portrait *portrait, ak_codec *codec) {
    ak_moment *moment = &portrait->moment;
    code_learned_vec(codec, &moment->position);
    code_learned_floats(codec, moment->heading, 2);
    code_learned_floats(codec, moment->spin, 3);
    for (int i = 0; i < AK_TERM_BEND; i++) code_learned_floats(codec, moment->terms[i], 3);
    code_learned_floats(codec, portrait->columns, AK_COLUMNS);
}

static void code_bounds(ak_bounds *bounds, ak_codec *codec) {
    code_learned_vec(codec, &bounds->bearing);
    for (int i = 0; i < AK_OUTPOSTS; i++) code_learned_vec(codec, &bounds->outposts[i]);
    code_learned_vec(codec, &bounds->heading);
    code_learned_vec(codec, &bounds->low);
    code_learned_vec(codec, &bounds->high);
}

static void code_map(ak_map *map, ak_codec *codec) {
    for (int i = 0; i < AK_MAP_CELLS; i++) {
        float *cell = map->cells[i];
        bool used =
            cell[AK_MAP_VISITS] != 0 || cell[AK_MAP_GRAIN_X] != 0 || cell[AK_MAP_GRAIN_Y] != 0;
        ak_code_bool(codec, &used);
        if (codec->in) memset(cell, 0, sizeof map->cells[i]);
        if (used) code_learned_floats(codec, cell, AK_MAP_LAYERS);
    }
}

static void code_regression(ak_regression *regression, ak_codec *codec) {
    for (int axis = 0; axis < 3; axis++) {
        for (int j = 0; j < AK_TERMS; j++) {
            code_within(codec, &regression->solved.gains[j][axis], -AK_LEARNER_MOST,
                        AK_LEARNER_MOST);
            for (int i = 0; i <= AK_TERMS; i++) {
                ak_code_double(codec, &regression->products[axis][i][j]);
            }
        }
    }
}

static void code_entry(ak_archive *archive, uint32_t slot, ak_codec *codec) {
    ak_portrait portrait = ak_archive_portrait(archive, slot);
    code_portrait(&portrait, codec);
    if (codec->in) ak_archive_set_portrait(archive, slot, &portrait);
    code_learned_vec(codec, &archive->entries[slot].path);
    code_learned_floats(codec, &archive->entries[slot].late, 1);
    code_learned_floats(codec, &archive->shelves[slot / AK_SHELF].known[slot % AK_SHELF], 1);
}

static void code_archive(ak_archive *archive, ak_codec *codec) {
    if (codec->in) memset(archive, 0, sizeof *archive);
    ak_code_u32(codec, &archive->count, AK_MOMENTS);
    ak_code_u32(codec, &archive->next, AK_MOMENTS - 1);
    ak_code_u32(codec, &archive->run, AK_LONGEST_REPLAY + 1);
    ak_code_require(codec, archive->count == AK_MOMENTS || archive->next == archive->count);
    ak_code_require(codec, archive->run <= archive->count);
    for (uint32_t slot = 0; slot < archive->count && ak_codec_ok(codec); slot++) {
        code_entry(archive, slot, codec);
    }
}

void ak_learner_code(ak_learner *learner, ak_codec *codec) {
    code_within(codec, &learner->unit, 0, AIM_HUGE);
    ak_code_vec(codec, &learner->origin);
    ak_code_bool(codec, &learner->flies);
    code_within(codec, &learner->pace_squared, 0, 4 * AK_LEARNER_MOST * AK_LEARNER_MOST);
    ak_code_u32(codec, &learner->ticks, UINT32_MAX);
    code_within(codec, &learner->due, 0, 1 / AK_TICK_RATE);
    code_gait(&learner->settled, codec);
    code_gait(&learner->newest, codec);
    code_portrait(&learner->pending, codec);
    code_bounds(&learner->bounds, codec);
    code_map(&learner->map, codec);
    for (int i = 0; i < AK_TASTES; i++) {
        code_within(codec, &learner->tastes[i], 1.0 / AK_TASTE_RANGE, AK_TASTE_RANGE);
    }
    for (int i = 0; i < AK_HORIZONS; i++) code_regression(&learner->regressions[i], codec);
    code_archive(&learner->archive, codec);
}
