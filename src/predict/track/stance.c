/* Puts a body's footing together with its habits, to say what it will do next. */
#include "predict/track/stance.h"

#define CLIMB_LASTS 2 /* times as long again as it has lasted, until it is steady */

enum { FLIGHT_OF_STAIRS = 6 /* treads that show the stairs to go on */ };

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
    for (; n < count && n < FLIGHT_OF_STAIRS; n++) {
        double seconds = treads[n - 1].arrived - treads[n].arrived;
        if (!ak_are_like(treads[n].height, treads[0].height) || !ak_are_like(seconds, beat)) break;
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
    stance->climb_for = n == FLIGHT_OF_STAIRS || (hops && n > 2) ? AIM_HUGE : CLIMB_LASTS * span;
    stance->settle = beat / 2;
}

static void find_hops(const ak_body *body, double time, ak_stance *stance) {
    static const double trusted = 0.1; /* One broken run of hops costs this much doubt. */
    static const double longest = 4, alike = 0.04, overdue = 0.05; /* seconds of rest */
    const ak_hops *hops = &body->hops;
    double rest = hops->rests[0];
    bool quick = rest < AK_QUICK_HOP && hops->doubt < trusted,
         steady = rest >= AK_QUICK_HOP && rest < longest && fabs(rest - hops->rests[1]) < alike;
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
        return hops->rests[0] < AK_QUICK_HOP && body->flown_rate < 0 && height > 0 &&
               height < hops->speed * step->span;
    }
    bool due = fabs(time - hops->landed - hops->rests[0]) < 2 * step->span;
    return step->rate > (due ? 0 : least * hops->speed) && step->rate < most * hops->speed;
}

/* One step cannot tell a jump from a stair or the foot of a ramp, so go by what came before. */
static ak_footing settle_doubt(const ak_body *body, const ak_sighting *s, const ak_curves *fits,
                               ak_curve *curve) {
    static const double rebound = 0.3; /* of its falling speed: more is a push, and no landing */
    const ak_sample *at = ak_history_at(&s->history, 0);
    double g = ak_sighting_gravity(body, s), rate = fits->line.rate;
    double height = ak_rise(body->stood.position, at->position, s->up);
    if (s->history.count == 2) return AK_FOOTING_GROUND;
    curve->rate = 0;
    if (!(g > 0)) return AK_FOOTING_GROUND;
    if (starts_jump(body, at->time, height, &fits->line)) {
        *curve =
            (ak_curve){.rate = ak_speed_after_drop(body->hops.speed, g, -height), .gravity = g};
        return AK_FOOTING_AIR;
    }
    bool checked = body->airborne && body->flown_rate < 0 && rate > body->flown_rate;
    /* No jump is so much faster than its last: it struck a ledge's edge, and was set on top. */
    bool stepped = body->hops.speed > 0 && rate > AK_UNLIKE * body->hops.speed;
    if (body->airborne && stepped ? body->hops.rests[0] < AK_QUICK_HOP
                                  : checked && ak_body_climbs_by(body, height)) {
        *curve = (ak_curve){.rate = body->hops.speed, .gravity = g};
        return AK_FOOTING_AIR;
    }
    bool landed = rate > body->flown_rate && rate < -rebound * body->flown_rate;
    if (!body->airborne || landed || stepped) return AK_FOOTING_GROUND;
    *curve = fits->fall;
    return AK_FOOTING_AIR;
}

ak_stance ak_body_stance(const ak_body *body, const ak_sighting *s) {
    static const double steady_span = 0.45; /* seconds: nearly the longest fit */
    const ak_sample *at = ak_history_at(&s->history, 0);
    ak_stance stance = {.gravity = ak_sighting_gravity(body, s)};
    if (s->history.count < 2) return stance;
    ak_curve curve = {0};
    ak_footing found = AK_FOOTING_GROUND;
    if (!body->level || at->time != body->stood.time || s->grid > 0) {
        ak_curves fits = ak_sighting_curves(body, s);
        found = ak_judge_footing(body, s, &fits, &curve);
        if (found == AK_FOOTING_UNSURE) found = settle_doubt(body, s, &fits, &curve);
    }
    stance.airborne = found == AK_FOOTING_AIR;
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
