/* Pans, zooms, fits and follows. */
#include "lens.h"

#define MARGIN 36.      /* Points left round a fitted level. */
#define LEAST_RADII 24. /* Across the picture, where everyone stands in one spot. */
#define MOST_OUT 20.    /* Times the fitting zoom. */
#define MOST_IN 2000.

/* The level's box, as it lies in the picture. */
static Extent seen_extent(const Lens *lens, aim_vec3 up) {
    Ground above = ground_from_above(up);
    Vec low = lens->extent.low, high = lens->extent.high;
    Extent seen = {0};
    for (int i = 0; i < 8; i++) {
        Vec corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        extent_add(&seen, ground_place(&lens->ground, ground_to_game(&above, corner)));
    }
    return seen;
}

void lens_aim(Lens *lens, Rect frame, const Fight *fight, const Survey *survey, double time) {
    uint32_t level = fight_level_at(fight, time);
    if (level != lens->level) lens_fit(lens);
    lens->frame = frame;
    lens->level = level;
    lens->ground = ground_of(&fight->world, lens->from_side, lens->mirrored);
    lens->extent = survey_level(survey, level);

    Extent seen = seen_extent(lens, fight->world.up);
    double radius = lens->extent.radius > 0 ? lens->extent.radius : 1;
    Vec size = ak_sub(seen.high, seen.low);
    lens->fitting_zoom =
        fmin(fmax(frame.w - 2 * MARGIN, 1) / fmax(size.x + 2 * radius, LEAST_RADII * radius),
             fmax(frame.h - 2 * MARGIN, 1) / fmax(size.y + 2 * radius, LEAST_RADII * radius / 2));
    if (!lens->placed) {
        lens->zoom = lens->fitting_zoom;
        lens->centre = ground_to_game(&lens->ground, ak_lerp(seen.low, seen.high, 0.5));
    }
    aim_vec3 at;
    if (lens->followed < fight->target_trails.count &&
        trail_at(&fight->target_trails.items[lens->followed], time, &at))
        lens->centre = at;
}

Vec lens_show(const Lens *lens, aim_vec3 in_game) {
    Vec place = ak_scale(ground_place(&lens->ground, ak_sub(in_game, lens->centre)), lens->zoom);
    return ak_add(centre_of(lens->frame), xy(place.x, -place.y));
}

static void slide(Lens *lens, Vec by) {
    lens->centre = ak_add(lens->centre,
                          ground_to_game(&lens->ground, ak_scale(xy(-by.x, by.y), 1 / lens->zoom)));
    lens->placed = true;
}

void lens_pan(Lens *lens, Vec by) {
    slide(lens, by);
    lens->followed = NOWHERE;
}

void lens_zoom(Lens *lens, Vec about, double factor) {
    Vec off = lens->followed == NOWHERE ? ak_sub(about, centre_of(lens->frame)) : xy(0, 0);
    slide(lens, ak_scale(off, -1));
    lens->zoom =
        clamp(lens->zoom * factor, lens->fitting_zoom / MOST_OUT, lens->fitting_zoom * MOST_IN);
    slide(lens, off);
}

void lens_toggle_following(Lens *lens, uint32_t target) {
    lens->followed = lens->followed == target ? NOWHERE : target;
    lens->placed = true;
}

void lens_fit(Lens *lens) {
    lens->placed = false;
    lens->followed = NOWHERE;
}
