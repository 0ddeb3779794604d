/* Tells whether a walker is on the ground or in the air, and learns from each sample: the walker's
 * gravity, the floors and stairs that it stands on, and how it hops. */
#include "predict/track/walker.h"

#include <string.h>

/* The speed of a walker that had the upward speed `rate`, once it is `drop` lower. */
static double speed_after_drop(double rate, double gravity, double drop) {
    return sqrt(ak_max(rate * rate + 2 * gravity * drop, 0));
}

/* Whether the walker is in a run of quick hops, and the last hop gained about this much height. */
static bool hops_climb_by(const ak_walker *walker, double height) {
    return walker->hops.rests[0] < AK_QUICK_HOP && walker->tread_count > 0 &&
           ak_are_similar(walker->treads[0].height, height);
}

/* Whether a fit found a downward gravity, with an error of under this share of that gravity. */
static bool has_gravity_within(const ak_height_fit *fit, double share) {
    return fit->samples > 0 && fit->gravity_error < share * fit->gravity;
}

/* ---- On the ground or in the air? ---- */

typedef enum contact { ON_GROUND, IN_AIR, CONTACT_UNSURE } contact;

static ak_height_fits fit_walker_heights(const ak_walker *walker, const ak_heights *heights) {
    static const double per_cell = 0.29; /* The standard deviation that rounding to a grid adds. */
    static const double caution = 1.2;   /* Fitted to recorded play. */
    double noise = ak_max(caution * walker->height_noise.level, per_cell * heights->grid);
    return ak_fit_heights(&heights->history, heights->up, noise,
                          ak_walker_gravity(walker, heights));
}

/* Chooses the parabola that stands for a fall. Many games make a player fall faster than they rise,
 * so a precise fit with a gravity of its own is preferred if it explains more samples. */
static const ak_height_fit *best_fall(const ak_walker *walker, const ak_heights *heights,
                                      const ak_height_fits *fits) {
    static const double precise = 0.02; /* The error allowed in that gravity, as a share of it. */
    static const double weakest = 0.4;  /* Under this share of the usual gravity is a hilltop. */
    const ak_height_fit *any_gravity = &fits->any_gravity;
    bool own = heights->gravity == 0 && has_gravity_within(any_gravity, precise) &&
               any_gravity->samples > fits->fall.samples &&
               any_gravity->gravity > weakest * walker->gravities[0].gravity;
    return own ? any_gravity : &fits->fall;
}

/* The curve that explains more samples wins, and a tie goes to the smaller misfit. */
static bool seems_airborne(const ak_walker *walker, const ak_height_fit *line,
                           const ak_height_fit *fall) {
    /* Over a short time, noise hides the bend of a fall. So a walker that was in the air, and is
     * still rising or dropping fast, is taken to be in the air even if the line fits one sample
     * more. */
    if (walker->airborne && fall->samples > 0 && fall->samples + 1 >= line->samples &&
        fabs(line->rate) > fall->gravity * line->span / 2) {
        return true;
    }
    return fall->samples == line->samples ? fall->misfit < line->misfit
                                          : fall->samples > line->samples;
}

/* Judges by the fits alone, and stores the curve that the walker is on. Just after a takeoff, a
 * landing or a stair, only two samples agree. Any curve fits two, so the answer is CONTACT_UNSURE.
 */
static contact judge_contact(const ak_walker *walker, const ak_heights *heights,
                             const ak_height_fits *fits, ak_height_fit *curve) {
    const ak_height_fit *line = &fits->line, *fall = best_fall(walker, heights, fits);
    const ak_sample *at = ak_history_at(&heights->history, 0),
                    *before = ak_history_at(&heights->history, 1);
    bool at_top = fall->samples > line->samples && fabs(fall->rate) < fall->gravity * line->span;
    *curve = *line;
    if (ak_rise(before->position, at->position, heights->up) == 0 && !at_top) {
        /* A level step means level ground, unless rounding to a grid is hiding a gentle slope. */
        if (line->samples < 3 || heights->grid == 0 || walker->airborne) curve->rate = 0;
        return ON_GROUND;
    }
    if (line->samples < 3 && fall->samples < 3) return CONTACT_UNSURE;
    if (!seems_airborne(walker, line, fall)) return ON_GROUND;
    *curve = *fall;
    return IN_AIR;
}

/* Whether a single step could be the start of a jump like the walker's last jump. `height` is
 * above where the walker last stood. */
static bool starts_jump(const ak_walker *walker, double time, double height,
                        const ak_height_fit *step) {
    static const double least = 0.7, most = 1.2; /* Shares of the last jump's speed. */
    const ak_hops *hops = &walker->hops;
    if (walker->airborne) {
        return hops->rests[0] < AK_QUICK_HOP && walker->air_rate < 0 && height > 0 &&
               height < hops->speed * step->span;
    }
    bool due = fabs(time - hops->landed - hops->rests[0]) < 2 * step->span;
    return step->rate > (due ? 0 : least * hops->speed) && step->rate < most * hops->speed;
}

/* Decides a contact that judge_contact was unsure of. One step cannot tell a jump from a stair or
 * from the foot of a ramp, so this goes by what the walker has done before. */
static contact guess_contact(const ak_walker *walker, const ak_heights *heights,
                             const ak_height_fits *fits, ak_height_fit *curve) {
    /* A walker that rises at over this share of the speed at which it fell has jumped, not landed.
     */
    static const double rebound = 0.3;
    const ak_sample *at = ak_history_at(&heights->history, 0);
    double g = ak_walker_gravity(walker, heights), rate = fits->line.rate;
    double height = ak_rise(walker->stood.position, at->position, heights->up);
    if (heights->history.count == 2) return ON_GROUND;
    curve->rate = 0;
    if (!(g > 0)) return ON_GROUND;
    if (starts_jump(walker, at->time, height, &fits->line)) {
        *curve =
            (ak_height_fit){.rate = speed_after_drop(walker->hops.speed, g, -height), .gravity = g};
        return IN_AIR;
    }
    bool fall_slowed = walker->airborne && walker->air_rate < 0 && rate > walker->air_rate;
    /* No jump is this much faster than the last jump. The walker struck the edge of a ledge, and
     * the game set it on top. */
    bool stepped = walker->hops.speed > 0 && rate > AK_SIMILAR_RATIO * walker->hops.speed;
    if (walker->airborne && stepped ? walker->hops.rests[0] < AK_QUICK_HOP
                                    : fall_slowed && hops_climb_by(walker, height)) {
        *curve = (ak_height_fit){.rate = walker->hops.speed, .gravity = g};
        return IN_AIR;
    }
    bool landed = rate > walker->air_rate && rate < -rebound * walker->air_rate;
    if (!walker->airborne || landed || stepped) return ON_GROUND;
    *curve = fits->fall;
    return IN_AIR;
}

bool ak_walker_is_airborne(const ak_walker *walker, const ak_heights *heights,
                           ak_height_fit *curve) {
    ak_height_fits fits = fit_walker_heights(walker, heights);
    contact found = judge_contact(walker, heights, &fits, curve);
    if (found == CONTACT_UNSURE) found = guess_contact(walker, heights, &fits, curve);
    return found == IN_AIR;
}

/* ---- Learning the noise and the gravity ---- */

static void add_jitter_reading(ak_height_noise *noise, double value) {
    /* The median waits for this many readings, since fewer might all be of one takeoff or landing.
     */
    static const uint32_t enough = 7;
    /* The level falls only to this share at a reading: rounded heights can look smooth for a while.
     */
    static const double fade = 0.97;
    noise->values[noise->next] = value;
    noise->next = (noise->next + 1) % AK_JITTER_READINGS;
    noise->count += noise->count < AK_JITTER_READINGS;
    double sorted[AK_JITTER_READINGS] = {0};
    for (uint32_t i = 0; i < noise->count; i++) {
        uint32_t at = i;
        for (; at > 0 && sorted[at - 1] > noise->values[i]; at--) sorted[at] = sorted[at - 1];
        sorted[at] = noise->values[i];
    }
    if (noise->count < enough) return;
    noise->level = ak_max(sorted[noise->count / 2], fade * noise->level - AK_TINY_SQUARE);
}

/* If the fit shows a clear gravity, adds it to the entry of `gravities` that is like it, or else
 * puts it in place of the rarest entry. */
static void learn_gravity(ak_walker *walker, const ak_height_fit *any_gravity, double time) {
    /* Seconds between sightings, so that they span several falls. */
    static const double spacing = 0.1;
    static const double clear = 0.1; /* The error allowed in the fit's gravity, as a share of it. */
    static const double alike = 0.15; /* Gravities that differ by under this share are the same. */
    static const double kept = 0.99;  /* The share of each weight that is kept at a sighting. */
    static const double forgotten = 1e-3; /* A smaller weight becomes 0. */
    if (time < walker->next_gravity_time || !has_gravity_within(any_gravity, clear)) return;
    ak_gravity_seen *gravities = walker->gravities, *like = NULL,
                    *rarest = &gravities[AK_GRAVITIES - 1];
    double gravity = ak_min(any_gravity->gravity, AIM_HUGE);
    for (ak_gravity_seen *seen = gravities; seen < gravities + AK_GRAVITIES; seen++) {
        seen->weight = seen->weight > forgotten ? seen->weight * kept : 0;
        if (!like && fabs(seen->gravity - gravity) < alike * gravity) like = seen;
        if (seen->weight < rarest->weight) rarest = seen;
    }
    if (!like) *(like = rarest) = (ak_gravity_seen){0};
    like->weight += 1;
    like->gravity += (gravity - like->gravity) / like->weight;
    if (like->weight > gravities[0].weight) {
        ak_gravity_seen commonest = *like;
        *like = gravities[0];
        gravities[0] = commonest;
    }
    walker->next_gravity_time = time + spacing;
}

/* ---- A sample on the ground ---- */

#define FARTHEST_FLOOR 1e6 /* cells from the origin: a float could not place a farther floor */

/* The index of the cell along one axis. The odd offset keeps the round numbers at which levels are
 * built away from the edges of cells, where rounding would decide the cell. */
static uint32_t floor_cell(double cells) {
    return (uint32_t)(cells + (FARTHEST_FLOOR + 0.4637));
}

static void remember_floor(ak_floors *floors, aim_vec3 up, aim_vec3 position) {
    if (floors->cell == 0) return;
    if (!floors->used) floors->origin = position;
    floors->used = true;
    aim_vec3 place = ak_floors_measure(floors, up, ak_sub(position, floors->origin));
    if (!(ak_size(place) < FARTHEST_FLOOR)) return;
    floors->uneven = floors->uneven || fabs(place.z) > AK_SAME_FLOOR;
    /* The multipliers are odd, with no pattern in their bits. The slot is taken from the hash's top
     * bits, which are the best mixed. */
    uint32_t hash = floor_cell(place.x) * 0x9E3779B1U + floor_cell(place.y) * 0xC13FA9A9U +
                    floor_cell(place.z) * 0x91E10DA5U;
    uint32_t slot = (uint32_t)((uint64_t)hash * AK_FLOORS >> 32);
    floors->x[slot] = (float)place.x;
    floors->y[slot] = (float)place.y;
    floors->z[slot] = (float)place.z;
}

static void add_tread(ak_walker *walker, double time, double rise) {
    memmove(walker->treads + 1, walker->treads, sizeof walker->treads - sizeof *walker->treads);
    walker->treads[0] = (ak_tread){time, rise};
    walker->tread_count += walker->tread_count < AK_TREADS;
}

/* Works out when the last arc in the air came down to the height of this sample. */
static void land(ak_walker *walker, aim_vec3 up, const ak_sample *at) {
    double drop = ak_rise(at->position, walker->in_air.position, up), g = walker->air_gravity;
    double seconds = (walker->air_rate + speed_after_drop(walker->air_rate, g, drop)) / g;
    walker->hops.landed = ak_clamp(walker->in_air.time + seconds, walker->in_air.time, at->time);
    walker->airborne = false;
}

/* Notes that the walker is on the ground at this sample, and is climbing at `rate`. */
static void stand(ak_walker *walker, aim_vec3 up, const ak_sample *at, double rate) {
    static const double spacing = 0.1; /* seconds between the places that are remembered */
    static const double slight = 0.2;  /* A smaller share of the last rise is no new tread. */
    double rise = ak_rise(walker->stood.position, at->position, up);
    /* A walker that hops up broad ledges may land twice on one ledge, at heights that are only
     * nearly the same. That is still one tread. */
    bool same_tread = walker->airborne && walker->tread_count > 0 &&
                      walker->treads[0].arrived == walker->stood.time &&
                      fabs(rise) < slight * fabs(walker->treads[0].height);
    if (walker->airborne) {
        land(walker, up, at);
        walker->next_floor_time = at->time;
    }
    if (rate != 0) walker->tread_count = 0;
    if (rate == 0) walker->on_slope = false;
    if (rate == 0 && same_tread) {
        walker->treads[0].height += rise;
    } else if (rate == 0 && rise != 0 && walker->has_stood) {
        add_tread(walker, at->time, rise);
    }
    walker->stood = *at;
    walker->stood_rate = rate;
    walker->has_stood = true;
    walker->air_jump = (ak_tread){0};
    if (at->time < walker->next_floor_time) return;
    remember_floor(&walker->floors, up, at->position);
    walker->next_floor_time = at->time + spacing;
}

/* Whether the walker has landed where the slope that it jumped from leads, and has stayed on that
 * slope since. */
static bool keeps_to_slope(const ak_walker *walker, aim_vec3 up, const ak_sample *at,
                           const ak_height_fit *line) {
    static const double alike = 0.1;
    if (line->rate == 0) return false;
    double rise = line->rate * (at->time - walker->stood.time);
    return (walker->airborne || walker->on_slope) &&
           fabs(ak_rise(walker->stood.position, at->position, up) - rise) < alike * fabs(rise);
}

/* ---- A sample in the air ---- */

/* Traces the arc back to the ground, to learn the jump's speed and the rest that came before it. A
 * walker that is rising no faster than it was on the ground has not jumped, but walked off an edge.
 */
static void take_off(ak_walker *walker, aim_vec3 up, const ak_sample *at,
                     const ak_height_fit *arc) {
    static const double news = 0.1; /* The weight of one hop in stop_share. */
    double height = ak_rise(walker->stood.position, at->position, up);
    double speed = speed_after_drop(arc->rate, arc->gravity, height);
    double left = at->time - (speed - arc->rate) / arc->gravity;
    ak_hops *hops = &walker->hops;
    if (arc->rate <= ak_max(walker->stood_rate, 0)) return;
    hops->rests[1] = hops->rests[0];
    hops->rests[0] = hops->speed > 0 ? ak_max(left - hops->landed, 0) : AIM_HUGE;
    if (hops->rests[1] < AK_QUICK_HOP)
        hops->stop_share += news * ((hops->rests[0] >= AK_QUICK_HOP) - hops->stop_share);
    hops->speed = ak_min(speed, AIM_HUGE);
}

/* Hops up a steep slope are cut short by the ground, so each looks like a jump in mid-air. They are
 * known for hops when a second such push gains the same height in the same time as the first. */
static bool repeats_air_jump(const ak_walker *walker, ak_tread push) {
    static const double alike = 0.25;
    ak_tread first = walker->air_jump;
    double seconds = first.arrived - walker->stood.time;
    return first.height > 0 && fabs(push.height - 2 * first.height) < alike * first.height &&
           fabs(push.arrived - first.arrived - seconds) < alike * seconds;
}

/* Finds where the walker left its last arc for this new arc, which is faster upward by `gained`. */
static ak_sample find_corner(const ak_walker *walker, aim_vec3 up, const ak_sample *at,
                             const ak_height_fit *arc, double gained) {
    static const double slack = 1.2;
    double seconds = at->time - walker->in_air.time, g = walker->air_gravity;
    double rise = ak_rise(walker->in_air.position, at->position, up);
    /* The two arcs move apart at the speed gained, so their present distance says when they met. */
    double ago = (rise - (walker->air_rate - g * seconds / 2) * seconds) / gained;
    /* If that was before the last sample on the old arc, the arcs never met: the walker struck the
     * edge of a ledge, and the game set it on top. */
    bool stepped = ago > slack * seconds && arc->span < seconds;
    ago = stepped ? arc->span : ak_clamp(ago, 0, seconds);
    double since = seconds - ago;
    double height = stepped ? rise - (arc->rate + arc->gravity * ago / 2) * ago
                            : (walker->air_rate - g * since / 2) * since;
    aim_vec3 between = ak_lerp(walker->in_air.position, at->position, since / seconds);
    return (ak_sample){
        at->time - ago,
        ak_along(between, up, height - ak_rise(walker->in_air.position, between, up))};
}

/* Looks for a sudden gain of upward speed between two samples in the air. Such a push is a landing
 * and a new jump between frames if it ends a full fall, or if it continues a run of hops. Otherwise
 * it is a jump in mid-air. */
static void take_mid_air_push(ak_walker *walker, aim_vec3 up, const ak_sample *at,
                              const ak_height_fit *arc) {
    static const double full = 0.7; /* A full fall ends at this share of the new takeoff speed. */
                                    /* A push supplies at least this share of the new arc's rate. */
    static const double least = 0.8;
    double g = walker->air_gravity;
    double gained = arc->rate - (walker->air_rate - g * (at->time - walker->in_air.time));
    if (!(arc->rate > 0 && gained > least * arc->rate)) return;
    ak_sample corner = find_corner(walker, up, at, arc, gained);
    double fell = g * (corner.time - walker->in_air.time) - walker->air_rate;
    double leaves = arc->rate + arc->gravity * (at->time - corner.time);
    ak_tread push = {corner.time, ak_rise(walker->stood.position, corner.position, up)};
    if (fell >= full * leaves || hops_climb_by(walker, push.height)) {
        stand(walker, up, &corner, 0);
    } else if (repeats_air_jump(walker, push)) {
        ak_tread first = walker->air_jump;
        add_tread(walker, first.arrived, first.height);
        walker->stood.position = ak_along(walker->stood.position, up, first.height);
        stand(walker, up, &corner, 0);
    } else {
        walker->air_jump = push;
    }
}

/* Notes that the walker is in the air at this sample, on this arc. */
static void stay_in_air(ak_walker *walker, aim_vec3 up, const ak_sample *at,
                        const ak_height_fit *arc) {
    /* A takeoff speed that differs from the last by over this share belongs to another jump. */
    static const double same_jump = 0.2;
    if (walker->airborne && at->time > walker->in_air.time) take_mid_air_push(walker, up, at, arc);
    if (!walker->airborne) take_off(walker, up, at, arc);
    /* More samples of the arc give a better measure of the speed at takeoff. */
    double speed = speed_after_drop(arc->rate, arc->gravity,
                                    ak_rise(walker->stood.position, at->position, up));
    if (arc->rate > 0 && fabs(speed - walker->hops.speed) < same_jump * speed)
        walker->hops.speed = speed;
    walker->airborne = true;
    walker->in_air = *at;
    walker->air_rate = arc->rate;
    walker->air_gravity = arc->gravity;
}

/* ---- Taking a sample ---- */

/* After a teleport or a gap, forgets what the walker was doing. Its gravity, its speed of jumping
 * and its floors are kept. */
static void start_afresh(ak_walker *walker, const ak_sample *at) {
    walker->airborne = walker->has_stood = walker->level = walker->on_slope = false;
    walker->stood = *at;
    walker->stood_rate = 0;
    walker->tread_count = 0;
    walker->air_jump = (ak_tread){0};
    walker->hops.rests[0] = walker->hops.rests[1] = AIM_HUGE;
    walker->hops.landed = -AIM_HUGE;
}

void ak_walker_observe(ak_walker *walker, const ak_heights *heights) {
    const ak_sample *at = ak_history_at(&heights->history, 0);
    if (heights->history.count < 2) {
        start_afresh(walker, at);
        return;
    }
    bool level =
        ak_rise(ak_history_at(&heights->history, 1)->position, at->position, heights->up) == 0;
    if (level && walker->level) {
        stand(walker, heights->up, at, 0);
        return;
    }
    double jitter = ak_height_jitter(&heights->history, heights->up);
    if (jitter >= 0) add_jitter_reading(&walker->height_noise, jitter);
    ak_height_fits fits = fit_walker_heights(walker, heights);
    ak_height_fit curve;
    contact found = judge_contact(walker, heights, &fits, &curve);
    learn_gravity(walker, &fits.any_gravity, at->time);
    if (found == ON_GROUND) {
        walker->on_slope = keeps_to_slope(walker, heights->up, at, &curve);
        stand(walker, heights->up, at, curve.rate);
    }
    if (found == IN_AIR) stay_in_air(walker, heights->up, at, &curve);
    walker->level = level && found == ON_GROUND;
}

/* ---- Shifting and saving ---- */

void ak_walker_shift(ak_walker *walker, aim_vec3 offset) {
    aim_vec3 *positions[] = {&walker->stood.position, &walker->in_air.position,
                             &walker->floors.origin};
    for (int i = 0; i < 3; i++) *positions[i] = ak_add(*positions[i], offset);
}

static void serialize_height_noise(ak_height_noise *noise, ak_serializer *io) {
    ak_serialize_u32(io, &noise->next, AK_JITTER_READINGS - 1);
    ak_serialize_u32(io, &noise->count, AK_JITTER_READINGS);
    ak_serialize_double(io, &noise->level);
    ak_serializer_require(io, ak_sane_size(noise->level));
    for (uint32_t i = 0; i < noise->count; i++) {
        ak_serialize_double(io, &noise->values[i]);
        ak_serializer_require(io, ak_sane_size(noise->values[i]));
    }
}

static void serialize_floors(ak_floors *floors, ak_serializer *io) {
    ak_serialize_double(io, &floors->cell);
    ak_serialize_bool(io, &floors->used);
    ak_serializer_require(io, ak_sane_size(floors->cell) && (floors->cell > 0 || !floors->used));
    if (!floors->used) return;
    ak_serialize_bool(io, &floors->uneven);
    ak_serialize_vec(io, &floors->origin);
    ak_serialize_floats(io, floors->x, AK_FLOORS);
    ak_serialize_floats(io, floors->y, AK_FLOORS);
    ak_serialize_floats(io, floors->z, AK_FLOORS);
}

void ak_walker_serialize(ak_walker *walker, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "BODY", 2);
    bool *flags[] = {&walker->level, &walker->airborne, &walker->has_stood};
    double *numbers[] = {
        &walker->next_floor_time,   &walker->stood.time,    &walker->stood_rate,
        &walker->in_air.time,       &walker->air_rate,      &walker->air_gravity,
        &walker->next_gravity_time, &walker->hops.speed,    &walker->hops.landed,
        &walker->hops.stop_share,   &walker->hops.rests[0], &walker->hops.rests[1]};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) ak_serialize_bool(io, flags[i]);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        ak_serialize_double(io, numbers[i]);
    ak_serializer_require(io, !walker->airborne || walker->air_gravity > 0);
    ak_serialize_vec(io, &walker->stood.position);
    ak_serialize_vec(io, &walker->in_air.position);
    serialize_height_noise(&walker->height_noise, io);
    for (ak_gravity_seen *seen = walker->gravities; seen < walker->gravities + AK_GRAVITIES;
         seen++) {
        ak_serialize_double(io, &seen->gravity);
        ak_serialize_double(io, &seen->weight);
        ak_serializer_require(io, ak_sane_size(seen->gravity) && ak_sane_size(seen->weight));
    }
    ak_serialize_u32(io, &walker->tread_count, AK_TREADS);
    for (uint32_t i = 0; i < walker->tread_count; i++) {
        ak_serialize_double(io, &walker->treads[i].arrived);
        ak_serialize_double(io, &walker->treads[i].height);
    }
    serialize_floors(&walker->floors, io);
    if (section.version >= 2) {
        ak_serialize_bool(io, &walker->on_slope);
        ak_serialize_double(io, &walker->air_jump.arrived);
        ak_serialize_double(io, &walker->air_jump.height);
    }
    ak_section_end(io, section);
}
