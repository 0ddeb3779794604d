/* Follows a body between ground and air, and learns from each takeoff and landing. */
#include "predict/track/habits.h"

#include <string.h>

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

static void weigh(ak_body *body, const ak_curve *free, double time) {
    static const double spacing = 0.1; /* seconds: so that the readings are of several falls */
    static const double clear = 0.1, alike = 0.15;     /* of the acceleration */
    static const double kept = 0.99, forgotten = 1e-3; /* of a weight, at each reading */
    if (time < body->next_weighing || !ak_falls_within(free, clear)) return;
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

static void land(ak_body *body, aim_vec3 up, const ak_sample *at) {
    double drop = ak_rise(at->position, body->flown.position, up), g = body->flown_gravity;
    double seconds = (body->flown_rate + ak_speed_after_drop(body->flown_rate, g, drop)) / g;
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
    static const double news = 0.1; /* The weight of one hop in the doubt. */
    double height = ak_rise(body->stood.position, at->position, up);
    double speed = ak_speed_after_drop(arc->rate, arc->gravity, height);
    double left = at->time - (speed - arc->rate) / arc->gravity;
    ak_hops *hops = &body->hops;
    if (arc->rate <= ak_max(body->stood_rate, 0)) return;
    hops->rests[1] = hops->rests[0];
    hops->rests[0] = hops->speed > 0 ? ak_max(left - hops->landed, 0) : AIM_HUGE;
    if (hops->rests[1] < AK_QUICK_HOP)
        hops->doubt += news * ((hops->rests[0] >= AK_QUICK_HOP) - hops->doubt);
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
    if (fell >= full * leaves || ak_body_climbs_by(body, push.height)) {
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
    double speed = ak_speed_after_drop(arc->rate, arc->gravity,
                                       ak_rise(body->stood.position, at->position, up));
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

void ak_habits_observe(ak_body *body, const ak_sighting *s) {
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
    ak_curves fits = ak_sighting_curves(body, s);
    ak_curve curve;
    ak_footing found = ak_judge_footing(body, s, &fits, &curve);
    weigh(body, &fits.free, at->time);
    if (found == AK_FOOTING_GROUND) {
        body->on_slope = keeps_to_slope(body, s->up, at, &curve);
        stand(body, s->up, at, curve.rate);
    }
    if (found == AK_FOOTING_AIR) fly(body, s->up, at, &curve);
    body->level = level && found == AK_FOOTING_GROUND;
}
