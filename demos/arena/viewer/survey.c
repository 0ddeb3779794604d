/* Measures a fight's levels as it grows. */
#include "survey.h"

#include <stdlib.h>

void extent_add(Extent *extent, Vec place) {
    Vec low = extent->known ? extent->low : place, high = extent->known ? extent->high : place;
    extent->low = (Vec){fmin(low.x, place.x), fmin(low.y, place.y), fmin(low.z, place.z)};
    extent->high = (Vec){fmax(high.x, place.x), fmax(high.y, place.y), fmax(high.z, place.z)};
    extent->known = true;
}

bool extent_has_heights(Extent extent) {
    return extent.high.z - extent.low.z > extent.radius / 2;
}

/* A trail's last point may yet be moved on, so it is looked at again. */
static void survey_trail(Survey *survey, const Fight *fight, const Trail *trail, TrailSurvey *done,
                         double radius) {
    if (trail->points.count == 0) return;
    Ground above = ground_from_above(fight->world.up);
    Extent *extent = &survey->levels.items[done->level];
    extent->radius = fmax(extent->radius, radius);
    for (uint32_t i = done->seen - (done->seen > 0); i < trail->points.count; i++)
        extent_add(extent, ground_place(&above, trail->points.items[i].at));
    done->seen = trail->points.count;
}

static bool take_newcomers(Survey *survey, const Fight *fight) {
    const Cast *cast = &fight->cast;
    while (survey->levels.count <= cast->level)
        if (!LIST_ADD(survey->levels, (Extent){0})) return false;
    for (uint32_t i = survey->targets.count; i < fight->target_trails.count; i++)
        if (!LIST_ADD(survey->targets, (TrailSurvey){.level = cast->targets.items[i].level}))
            return false;
    for (uint32_t i = survey->shooters.count; i < fight->shooter_trails.count; i++)
        if (!LIST_ADD(survey->shooters, (TrailSurvey){.level = cast->shooters.items[i].level}))
            return false;
    return true;
}

static void find_bodies(Survey *survey, const Cast *cast) {
    Table owned = {0};
    for (uint32_t i = 0; i < survey->shooters.count; i++)
        table_put(&owned,
                  table_key(cast->shooters.items[i].body.id, survey->shooters.items[i].level), i);
    for (uint32_t i = 0; i < survey->targets.count; i++) {
        TrailSurvey *target = &survey->targets.items[i];
        uint64_t key = table_key(cast->targets.items[i].handle.id, target->level);
        target->is_body = table_get(&owned, key) != NOWHERE;
    }
    table_free(&owned);
}

bool survey_update(Survey *survey, const Fight *fight) {
    const Cast *cast = &fight->cast;
    if (!take_newcomers(survey, fight)) return false;
    for (uint32_t i = 0; i < survey->targets.count; i++)
        survey_trail(survey, fight, &fight->target_trails.items[i], &survey->targets.items[i],
                     cast->targets.items[i].def.radius);
    for (uint32_t i = 0; i < survey->shooters.count; i++)
        survey_trail(survey, fight, &fight->shooter_trails.items[i], &survey->shooters.items[i], 0);
    for (; survey->weapons_seen < cast->weapons.count; survey->weapons_seen++) {
        const aim_weapon *weapon = &cast->weapons.items[survey->weapons_seen].def;
        survey->longest_flight = fmax(survey->longest_flight, weapon->windup + weapon->lifetime);
    }
    find_bodies(survey, cast);
    return true;
}

void survey_free(Survey *survey) {
    free(survey->levels.items);
    free(survey->targets.items);
    free(survey->shooters.items);
    *survey = (Survey){0};
}

Extent survey_level(const Survey *survey, uint32_t level) {
    return level < survey->levels.count ? survey->levels.items[level] : (Extent){0};
}
