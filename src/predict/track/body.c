/* Tells air from ground by which curve explains more of the latest heights, and learns from each
 * takeoff and landing. */
#include "predict/track/body.h"

#include <string.h>

#define CLIMB_LASTS 2 /* times as long again as it has lasted, until it is steady */
#define QUICK_HOP 0.1 /* seconds: a shorter rest means that the jump key was held */

#define UNLIKE 2.2 /* times: a frame may take two stairs at once */

enum { FLIGHT = 6 /* treads that show a flight of stairs to go on */ };

typedef enum footing { FOOTING_GROUND, FOOTING_AIR, FOOTING_UNSURE } footing;

static void add_reading(ak_readings *readings, double value) {
    static const uint32_t enough = 7; /* Fewer may all be of one corner. */
    static const double fade = 0.97;  /* Rounded heights can look smooth for a while. */
    readings->values[readings->next] = value;
    readings->next = (readings->next + 1) % AK_READINGS;
    readings->count += readings->count < AK_READINGS;
    double sorted[AK_READINGS] = {0};
    for (uint32_t i = 0; i < readings->count; i++) {
        uint32_t at = i;
        for (; at > 0 && sorted[at - 1] > readings->values[i]; at--) sorted[at] = sorted[at - 1];
        sorted[at] = readings->values[i];
    }
    if (readings->count < enough) return;
    readings->level = ak_max(sorted[readings->count / 2], fade * readings->level - AK_TINY_SQUARE);
}

static double height_noise(const ak_body *body, const ak_sighting *s) {
    static const double per_cell = 0.29; /* a grid's own standard deviation */
    static const double caution = 1.2;   /* Fitted. */
    return ak_max(caution * body->jitters.level, per_cell * s->grid);
}

static double gravity_of(const ak_body *body, const ak_sighting *s) {
    return s->gravity > 0 ? s->gravity : body->pulls[0].gravity;
}

static bool falls_within(const ak_curve *free, double share) {
    return free->samples > 0 && free->doubt < share * free->gravity;
}

/* A precise fit has its own gravity, since many games fall faster than they rise. */
static const ak_curve *best_fall(const ak_body *body, const ak_sighting *s, const ak_curves *fits) {
    static const double precise = 0.02,
                        weakest = 0.4; /* of the usual: less is the brow of a hill */
    const ak_curve *free = &fits->free;
    bool own = s->gravity == 0 && falls_within(free, precise) &&
               free->samples > fits->fall.samples &&
               free->gravity > weakest * body->pulls[0].gravity;
    return own ? free : &fits->fall;
}

static bool seems_airborne(const ak_body *body, const ak_curve *line, const ak_curve *fall) {
    /* Over a short time noise hides the bend, so one in the air that moves fast is in it still. */
    if (body->airborne && fall->samples > 0 && fall->samples + 1 >= line->samples &&
        fabs(line->rate) > fall->gravity * line->span / 2) {
        return true;
    }
    return fall->samples == line->samples ? fall->misfit < line->misfit
                                          : fall->samples > line->samples;
}

/* Stores the curve that it is on. Just after a corner, two samples fit any curve. */
static footing judge_footing(const ak_body *body, const ak_sighting *s, const ak_curves *fits,
                             ak_curve *curve) {
    const ak_curve *line = &fits->line, *fall = best_fall(body, s, fits);
    const ak_sample *at = ak_history_at(&s->history, 0), *before = ak_history_at(&s->history, 1);
    bool at_top = fall->samples > line->samples && fabs(fall->rate) < fall->gravity * line->span;
    *curve = *line;
    if (ak_rise(before->position, at->position, s->up) == 0 && !at_top) {
        /* Only rounding can hide a slope in a level step. */
        if (line->samples < 3 || s->grid == 0 || body->airborne) curve->rate = 0;
        return FOOTING_GROUND;
    }
    if (line->samples < 3 && fall->samples < 3) return FOOTING_UNSURE;
    if (!seems_airborne(body, line, fall)) return FOOTING_GROUND;
    *curve = *fall;
    return FOOTING_AIR;
}

static void weigh(ak_body *body, const ak_curve *free, double time) {
    static const double spacing = 0.1; /* seconds: so that the readings are of several falls */
    static const double clear = 0.1, alike = 0.15;     /* of the acceleration */
    static const double kept = 0.99, forgotten = 1e-3; /* of a weight, at each reading */
    if (time < body->next_weighing || !falls_within(free, clear)) return;
    ak_pull *pulls = body->pulls, *like = NULL, *rarest = &pulls[AK_PULLS - 1];
    double gravity = ak_min(free->gravity, AIM_HUGE);
    for (ak_pull *pull = pulls; pull < pulls + AK_PULLS; pull++) {
        pull->weight = pull->weight > forgotten ? pull->weight * kept : 0;
        if (!like && fabs(pull->gravity - gravity) < alike * gravity) like = pull;
        if (pull->weight < rarest->weight) rarest = pull;
    }
    if (!like) *(like = rarest) = (ak_pull){0};
    like->weight += 1;
    like->gravity += (gravity - like->gravity) / like->weight;
    if (like->weight > pulls[0].weight) {
        ak_pull commonest = *like;
        *like = pulls[0];
        pulls[0] = commonest;
    }
    body->next_weighing = time + spacing;
}

static void add_tread(ak_body *body, double time, double rise) {
    memmove(body->treads + 1, body->treads, sizeof body->treads - sizeof *body->treads);
    body->treads[0] = (ak_tread){time, rise};
    body->tread_count += body->tread_count < AK_TREADS;
}

static bool are_like(double rise, double other) {
    return UNLIKE * rise / other > 1 && rise / other < UNLIKE;
}

double ak_body_riser(const ak_body *body) {
    for (uint32_t i = 1; i < body->tread_count; i++) {
        double rise = body->treads[i - 1].height, before = body->treads[i].height;
        if (are_like(rise, before)) return ak_min(fabs(rise), fabs(before));
    }
    return 0;
}

/* The speed of a body that left at `rate`, when it is `drop` lower. */
static double speed_after_drop(double rate, double gravity, double drop) {
    return sqrt(ak_max(rate * rate + 2 * gravity * drop, 0));
}

static void land(ak_body *body, aim_vec3 up, const ak_sample *at) {
    double drop = ak_rise(at->position, body->flown.position, up), g = body->flown_gravity;
    double seconds = (body->flown_rate + speed_after_drop(body->flown_rate, g, drop)) / g;
    body->hops.landed = ak_clamp(body->flown.time + seconds, body->flown.time, at->time);
    body->airborne = false;
}

static void stand(ak_body *body, aim_vec3 up, const ak_sample *at, double rate) {
    static const double spacing = 0.1 /* seconds */, slight = 0.2 /* of a ledge */;
    double rise = ak_rise(body->stood.position, at->position, up);
    /* Hops up broad ledges may come down twice on one, at heights that are only nearly the same. */
    bool same_tread = body->airborne && body->tread_count > 0 &&
                      body->treads[0].arrived == body->stood.time &&
                      fabs(rise) < slight * fabs(body->treads[0].height);
    if (body->airborne) {
        land(body, up, at);
        body->next_mark = at->time;
    }
    if (rate != 0) body->tread_count = 0;
    if (rate == 0) body->on_slope = false;
    if (rate == 0 && same_tread) {
        body->treads[0].height += rise;
    } else if (rate == 0 && rise != 0 && body->has_stood) {
        add_tread(body, at->time, rise);
    }
    body->stood = *at;
    body->stood_rate = rate;
    body->has_stood = true;
    body->pushed = (ak_tread){0};
    if (at->time < body->next_mark) return;
    ak_floors_add(&body->floors, up, at->position);
    body->next_mark = at->time + spacing;
}

static void take_off(ak_body *body, aim_vec3 up, const ak_sample *at, const ak_curve *arc) {
    double height = ak_rise(body->stood.position, at->position, up);
    double speed = speed_after_drop(arc->rate, arc->gravity, height);
    double left = at->time - (speed - arc->rate) / arc->gravity;
    static const double news = 0.1; /* The weight of one hop in the doubt. */
    ak_hops *hops = &body->hops;
    if (arc->rate <= ak_max(body->stood_rate, 0)) return;
    hops->rests[1] = hops->rests[0];
    hops->rests[0] = hops->speed > 0 ? ak_max(left - hops->landed, 0) : AIM_HUGE;
    if (hops->rests[1] < QUICK_HOP)
        hops->doubt += news * ((hops->rests[0] >= QUICK_HOP) - hops->doubt);
    hops->speed = ak_min(speed, AIM_HUGE);
}

/* Hops up a slope are cut short, like a second jump. Two that are cut alike are hops. */
static bool repeats_push(const ak_body *body, ak_tread push) {
    static const double alike = 0.25;
    ak_tread first = body->pushed;
    double seconds = first.arrived - body->stood.time;
    return first.height > 0 && fabs(push.height - 2 * first.height) < alike * first.height &&
           fabs(push.arrived - first.arrived - seconds) < alike * seconds;
}

/* Whether it is in a run of hops, and the last of them gained a like height. */
static bool climbs_by(const ak_body *body, double height) {
    return body->hops.rests[0] < QUICK_HOP && body->tread_count > 0 &&
           are_like(body->treads[0].height, height);
}

/* Where it left its last arc for this one, which is faster upward by `gained`. */
static ak_sample find_corner(const ak_body *body, aim_vec3 up, const ak_sample *at,
                             const ak_curve *arc, double gained) {
    static const double slack = 1.2;
    double seconds = at->time - body->flown.time, g = body->flown_gravity;
    double rise = ak_rise(body->flown.position, at->position, up);
    /* The two arcs have parted at the speed gained, so they met this long ago... */
    double ago = (rise - (body->flown_rate - g * seconds / 2) * seconds) / gained;
    /* ...unless it was set on a ledge whose edge it struck, and they never met. */
    bool stepped = ago > slack * seconds && arc->span < seconds;
    ago = stepped ? arc->span : ak_clamp(ago, 0, seconds);
    double since = seconds - ago;
    double height = stepped ? rise - (arc->rate + arc->gravity * ago / 2) * ago
                            : (body->flown_rate - g * since / 2) * since;
    aim_vec3 between = ak_lerp(body->flown.position, at->position, since / seconds);
    return (ak_sample){at->time - ago,
                       ak_along(between, up, height - ak_rise(body->flown.position, between, up))};
}

/* A push in mid-air is a bounce off a floor if it ends a full fall or is one of a run of hops, and
 * else a second jump. */
static void take_push(ak_body *body, aim_vec3 up, const ak_sample *at, const ak_curve *arc) {
    static const double full = 0.7, least = 0.8; /* of the speed that it leaves with */
    double g = body->flown_gravity;
    double gained = arc->rate - (body->flown_rate - g * (at->time - body->flown.time));
    if (!(arc->rate > 0 && gained > least * arc->rate)) return;
    ak_sample corner = find_corner(body, up, at, arc, gained);
    double fell = g * (corner.time - body->flown.time) - body->flown_rate;
    double leaves = arc->rate + arc->gravity * (at->time - corner.time);
    ak_tread push = {corner.time, ak_rise(body->stood.position, corner.position, up)};
    if (fell >= full * leaves || climbs_by(body, push.height)) {
        stand(body, up, &corner, 0);
    } else if (repeats_push(body, push)) {
        ak_tread first = body->pushed;
        add_tread(body, first.arrived, first.height);
        body->stood.position = ak_along(body->stood.position, up, first.height);
        stand(body, up, &corner, 0);
    } else {
        body->pushed = push;
    }
}

static void fly(ak_body *body, aim_vec3 up, const ak_sample *at, const ak_curve *arc) {
    static const double same_jump = 0.2; /* of its speed: a larger change is another push */
    if (body->airborne && at->time > body->flown.time) take_push(body, up, at, arc);
    if (!body->airborne) take_off(body, up, at, arc);
    /* The speed of takeoff shows more clearly as the arc goes on. */
    double speed =
        speed_after_drop(arc->rate, arc->gravity, ak_rise(body->stood.position, at->position, up));
    if (arc->rate > 0 && fabs(speed - body->hops.speed) < same_jump * speed)
        body->hops.speed = speed;
    body->airborne = true;
    body->flown = *at;
    body->flown_rate = arc->rate;
    body->flown_gravity = arc->gravity;
}

/* Whether it has landed where the slope that it left leads, and has kept to that since. */
static bool keeps_to_slope(const ak_body *body, aim_vec3 up, const ak_sample *at,
                           const ak_curve *line) {
    static const double alike = 0.1;
    if (line->rate == 0) return false;
    double rise = line->rate * (at->time - body->stood.time);
    return (body->airborne || body->on_slope) &&
           fabs(ak_rise(body->stood.position, at->position, up) - rise) < alike * fabs(rise);
}

static void start_afresh(ak_body *body, const ak_sample *at) {
    body->airborne = body->has_stood = body->level = body->on_slope = false;
    body->stood = *at;
    body->stood_rate = 0;
    body->tread_count = 0;
    body->pushed = (ak_tread){0};
    body->hops.rests[0] = body->hops.rests[1] = AIM_HUGE;
    body->hops.landed = -AIM_HUGE;
}

void ak_body_observe(ak_body *body, const ak_sighting *s) {
    const ak_sample *at = ak_history_at(&s->history, 0);
    if (s->history.count < 2) {
        start_afresh(body, at);
        return;
    }
    bool level = ak_rise(ak_history_at(&s->history, 1)->position, at->position, s->up) == 0;
    if (level && body->level) {
        stand(body, s->up, at, 0);
        return;
    }
    double jitter = ak_height_jitter(&s->history, s->up);
    if (jitter >= 0) add_reading(&body->jitters, jitter);
    ak_curves fits = ak_fit_heights(&s->history, s->up, height_noise(body, s), gravity_of(body, s));
    ak_curve curve;
    footing found = judge_footing(body, s, &fits, &curve);
    weigh(body, &fits.free, at->time);
    if (found == FOOTING_GROUND) {
        body->on_slope = keeps_to_slope(body, s->up, at, &curve);
        stand(body, s->up, at, curve.rate);
    }
    if (found == FOOTING_AIR) fly(body, s->up, at, &curve);
    body->level = level && found == FOOTING_GROUND;
}

/* Stairs are treads that came at a steady beat, each a like rise. */
static void find_stairs(const ak_body *body, const ak_sample *at, aim_vec3 up, ak_stance *stance) {
    static const double overdue = 1.5 /* beats */, slowest = 1 /* seconds a beat */;
    double time = at->time, tread = ak_rise(at->position, body->stood.position, up);
    uint32_t first = 0;
    while (first < body->tread_count && body->treads[first].arrived > time)
        tread -= body->treads[first++].height;
    const ak_tread *treads = body->treads + first;
    uint32_t count = body->tread_count - first, n = 1;
    if (count < 2) return;
    double beat = treads[0].arrived - treads[1].arrived, rise = 0, longest = 0;
    for (; n < count && n < FLIGHT; n++) {
        double seconds = treads[n - 1].arrived - treads[n].arrived;
        if (!are_like(treads[n].height, treads[0].height) || !are_like(seconds, beat)) break;
        rise += treads[n - 1].height;
        longest = ak_max(longest, seconds);
    }
    double span = treads[0].arrived - treads[n - 1].arrived, since = time - treads[0].arrived;
    if (!(span > 0)) return;
    beat = span / (n - 1);
    bool hops = stance->hop_speed > 0;
    if (since > overdue * (hops ? longest : beat) || beat > slowest * (1 + hops)) return;
    /* A walker is on a tread for a whole beat, but a hopper only touches it. */
    stance->climb = rise / span;
    stance->floor = tread + stance->climb * (hops ? since : since - beat / 2);
    stance->climb_for = n == FLIGHT || (hops && n > 2) ? AIM_HUGE : CLIMB_LASTS * span;
    stance->settle = beat / 2;
}

static void find_hops(const ak_body *body, double time, ak_stance *stance) {
    static const double trusted = 0.1; /* One broken run of hops costs this much doubt. */
    static const double longest = 4, alike = 0.04, overdue = 0.05; /* seconds of rest */
    const ak_hops *hops = &body->hops;
    double rest = hops->rests[0];
    bool quick = rest < QUICK_HOP && hops->doubt < trusted,
         steady = rest >= QUICK_HOP && rest < longest && fabs(rest - hops->rests[1]) < alike;
    if (!(quick || steady) || !(stance->gravity > 0)) return;
    double waited = stance->airborne ? 0 : time - hops->landed;
    if (waited < 0 || waited > rest + overdue) return;
    stance->hop_speed = hops->speed;
    stance->hop_rest = rest;
    stance->hop_in = ak_max(rest - waited, 0);
}

/* Whether a single rising step is the start of a jump like the last. */
static bool starts_jump(const ak_body *body, double time, double height, const ak_curve *step) {
    static const double least = 0.7, most = 1.2; /* of that one's speed */
    const ak_hops *hops = &body->hops;
    if (body->airborne) {
        return hops->rests[0] < QUICK_HOP && body->flown_rate < 0 && height > 0 &&
               height < hops->speed * step->span;
    }
    bool due = fabs(time - hops->landed - hops->rests[0]) < 2 * step->span;
    return step->rate > (due ? 0 : least * hops->speed) && step->rate < most * hops->speed;
}

/* One step cannot tell a jump from a stair or the foot of a ramp, so go by what came before. */
static footing settle_doubt(const ak_body *body, const ak_sighting *s, const ak_curves *fits,
                            ak_curve *curve) {
    static const double rebound = 0.3; /* of its falling speed: more is a push, and no landing */
    const ak_sample *at = ak_history_at(&s->history, 0);
    double g = gravity_of(body, s), rate = fits->line.rate;
    double height = ak_rise(body->stood.position, at->position, s->up);
    if (s->history.count == 2) return FOOTING_GROUND;
    curve->rate = 0;
    if (!(g > 0)) return FOOTING_GROUND;
    if (starts_jump(body, at->time, height, &fits->line)) {
        *curve = (ak_curve){.rate = speed_after_drop(body->hops.speed, g, -height), .gravity = g};
        return FOOTING_AIR;
    }
    bool checked = body->airborne && body->flown_rate < 0 && rate > body->flown_rate;
    /* No jump is so much faster than its last: it has struck a ledge's edge, and been set on top.
     */
    bool stepped = body->hops.speed > 0 && rate > UNLIKE * body->hops.speed;
    if (body->airborne && stepped ? body->hops.rests[0] < QUICK_HOP
                                  : checked && climbs_by(body, height)) {
        *curve = (ak_curve){.rate = body->hops.speed, .gravity = g};
        return FOOTING_AIR;
    }
    bool landed = rate > body->flown_rate && rate < -rebound * body->flown_rate;
    if (!body->airborne || landed || stepped) return FOOTING_GROUND;
    *curve = fits->fall;
    return FOOTING_AIR;
}

ak_stance ak_body_stance(const ak_body *body, const ak_sighting *s) {
    const ak_sample *at = ak_history_at(&s->history, 0);
    static const double steady_span = 0.45; /* seconds: nearly the longest fit */
    ak_stance stance = {.gravity = gravity_of(body, s)};
    if (s->history.count < 2) return stance;
    ak_curve curve = {0};
    footing found = FOOTING_GROUND;
    if (!body->level || at->time != body->stood.time || s->grid > 0) {
        ak_curves fits = ak_fit_heights(&s->history, s->up, height_noise(body, s), stance.gravity);
        found = judge_footing(body, s, &fits, &curve);
        if (found == FOOTING_UNSURE) found = settle_doubt(body, s, &fits, &curve);
    }
    stance.airborne = found == FOOTING_AIR;
    if (s->climb && (stance.airborne || curve.rate != 0)) curve.rate = *s->climb;
    stance.rate = curve.rate;
    if (stance.airborne) {
        stance.gravity = curve.gravity;
        stance.floor = ak_rise(at->position, body->stood.position, s->up);
    } else {
        stance.climb = curve.rate;
        bool steady = curve.samples == s->history.count || curve.span > steady_span;
        stance.climb_for = steady ? AIM_HUGE : CLIMB_LASTS * curve.span;
    }
    find_hops(body, at->time, &stance);
    /* Most who leave a slope do so at its end, but one who hops along it is on it still. */
    if (stance.airborne && stance.hop_speed > 0 && body->on_slope) {
        stance.climb = body->stood_rate;
        stance.climb_for = AIM_HUGE;
        stance.floor += stance.climb * (at->time - body->stood.time);
    }
    if (stance.climb == 0) find_stairs(body, at, s->up, &stance);
    return stance;
}

void ak_body_shift(ak_body *body, aim_vec3 offset) {
    aim_vec3 *positions[] = {&body->stood.position, &body->flown.position, &body->floors.origin};
    for (int i = 0; i < 3; i++) *positions[i] = ak_add(*positions[i], offset);
}

static void serialize_readings(ak_readings *readings, ak_serializer *io) {
    ak_serialize_u32(io, &readings->next, AK_READINGS - 1);
    ak_serialize_u32(io, &readings->count, AK_READINGS);
    ak_serialize_double(io, &readings->level);
    ak_serializer_require(io, ak_sane_size(readings->level));
    for (uint32_t i = 0; i < readings->count; i++) {
        ak_serialize_double(io, &readings->values[i]);
        ak_serializer_require(io, ak_sane_size(readings->values[i]));
    }
}

void ak_body_serialize(ak_body *body, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "BODY", 2);
    bool *flags[] = {&body->level, &body->airborne, &body->has_stood};
    double *numbers[] = {&body->next_mark,     &body->stood.time,    &body->stood_rate,
                         &body->flown.time,    &body->flown_rate,    &body->flown_gravity,
                         &body->next_weighing, &body->hops.speed,    &body->hops.landed,
                         &body->hops.doubt,    &body->hops.rests[0], &body->hops.rests[1]};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) ak_serialize_bool(io, flags[i]);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        ak_serialize_double(io, numbers[i]);
    ak_serializer_require(io, !body->airborne || body->flown_gravity > 0);
    ak_serialize_vec(io, &body->stood.position);
    ak_serialize_vec(io, &body->flown.position);
    serialize_readings(&body->jitters, io);
    for (ak_pull *pull = body->pulls; pull < body->pulls + AK_PULLS; pull++) {
        ak_serialize_double(io, &pull->gravity);
        ak_serialize_double(io, &pull->weight);
        ak_serializer_require(io, ak_sane_size(pull->gravity) && ak_sane_size(pull->weight));
    }
    ak_serialize_u32(io, &body->tread_count, AK_TREADS);
    for (uint32_t i = 0; i < body->tread_count; i++) {
        ak_serialize_double(io, &body->treads[i].arrived);
        ak_serialize_double(io, &body->treads[i].height);
    }
    ak_floors_serialize(&body->floors, io);
    if (section.version >= 2) {
        ak_serialize_bool(io, &body->on_slope);
        ak_serialize_double(io, &body->pushed.arrived);
        ak_serialize_double(io, &body->pushed.height);
    }
    ak_section_end(io, section);
}
