/* The shots in flight at one target, and what becomes of them. */
#include "aim/referee.h"

static void end_shot(ak_live_shot *shot, aim_outcome outcome, double gap, ak_listener listener) {
    shot->ended = true;
    listener.ended(listener.user, shot, outcome, gap);
}

static void sweep_ended(ak_referee *referee) {
    ak_live_shot *shots = referee->shots.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < referee->shots.count; i++) {
        if (shots[i].ended) continue;
        if (kept != i) shots[kept] = shots[i];
        kept++;
    }
    referee->shots.count = kept;
}

bool ak_referee_make_room(ak_referee *referee, const aim_allocator *allocator, uint32_t more) {
    ak_array *shots = &referee->shots;
    if (more <= shots->capacity - shots->count) return true;
    sweep_ended(referee);
    /* With an eighth to spare, these sweeps cost each shot a constant. */
    size_t wanted = (size_t)shots->count + shots->count / 8 + more;
    return ak_array_reserve(shots, allocator, sizeof(ak_live_shot), wanted);
}

ak_live_shot *ak_referee_add(ak_referee *referee) {
    return (ak_live_shot *)referee->shots.items + referee->shots.count++;
}

static void judge(ak_live_shot *shot, const ak_sample *from, const ak_sample *to,
                  const ak_build *body, ak_listener listener) {
    aim_body_step step = {from->time - shot->launch, to->time - shot->launch, from->position,
                          to->position, .max_speed = body->max_speed};
    aim_verdict verdict = {.closest.distance = shot->closest};
    ak_judge(&shot->judged, &step, body->stem, &verdict);
    shot->closest = verdict.closest.distance;
    if (verdict.hit || verdict.passed)
        end_shot(shot, verdict.hit ? AIM_HIT : AIM_MISS, verdict.gap, listener);
}

/* The end of a target's step, as every shot is held against it. */
typedef struct step_end {
    double time, seconds;
    aim_vec3 position, velocity, stem;
    double stem_size;
} step_end;

/* Most shots, on most steps: not yet due, and still closing in. The next step starts where this one
 * ends, so it will see anything as near. */
static inline bool is_still_closing(const ak_live_shot *live, const step_end *end) {
    static const double nearly_straight = 0.1; /* seconds: too short to pass and curve back */
    const ak_judged_shot *shot = &live->judged;
    double t = end->time - live->launch;
    if (!(t < shot->arrival) || (shot->flight.curves && end->seconds > nearly_straight))
        return false;
    if (shot->flight.has_barrel && t < 2 * end->seconds) return false;
    ak_state now = ak_flight_at(&shot->flight, t);
    aim_vec3 r = ak_sub(now.position, end->position), closing = ak_sub(now.velocity, end->velocity);
    double outside = shot->radius + end->stem_size;
    double along_stem = end->stem_size > 0 ? fabs(ak_dot(end->stem, closing)) : 0;
    return ak_dot(r, closing) < -along_stem && ak_dot(r, r) > outside * outside;
}

void ak_referee_step(ak_referee *referee, const ak_sample *from, const ak_sample *to,
                     const ak_build *body, ak_listener listener) {
    double seconds = to->time - from->time;
    aim_vec3 velocity =
        ak_scale(ak_sub(to->position, from->position), seconds > 0 ? 1 / seconds : 0);
    const step_end end = {to->time, seconds,    to->position,
                          velocity, body->stem, ak_size(body->stem)};
    uint32_t ended = 0;
    ak_live_shot *shots = referee->shots.items;
    for (uint32_t i = 0, count = referee->shots.count; i < count; i++) {
        ak_live_shot *shot = &shots[i];
        if (!shot->ended && !shot->by_host && !is_still_closing(shot, &end))
            judge(shot, from, to, body, listener);
        ended += shot->ended;
    }
    /* A sweep moves every shot, so it waits until it is worth that. */
    if (ended > referee->shots.count / 4) sweep_ended(referee);
}

void ak_referee_void(ak_referee *referee, bool hosts_too, ak_listener listener) {
    for (uint32_t i = 0; i < referee->shots.count; i++) {
        ak_live_shot *shot = (ak_live_shot *)referee->shots.items + i;
        if (!shot->ended && (hosts_too || !shot->by_host)) end_shot(shot, AIM_VOID, 0, listener);
    }
    sweep_ended(referee);
}

double ak_referee_void_overdue(ak_referee *referee, double now, ak_listener listener) {
    double next = INFINITY;
    for (uint32_t i = 0; i < referee->shots.count; i++) {
        ak_live_shot *shot = (ak_live_shot *)referee->shots.items + i;
        if (!shot->ended && now > ak_overdue_at(shot)) end_shot(shot, AIM_VOID, 0, listener);
        if (!shot->ended) next = ak_min(next, ak_overdue_at(shot));
    }
    return next;
}

void ak_referee_shift(ak_referee *referee, aim_vec3 offset) {
    for (uint32_t i = 0; i < referee->shots.count; i++) {
        ak_flight *flight = &((ak_live_shot *)referee->shots.items)[i].judged.flight;
        flight->origin = ak_add(flight->origin, offset);
    }
}

bool ak_referee_report(ak_referee *referee, uint64_t serial, aim_outcome outcome, double gap,
                       ak_listener listener) {
    ak_live_shot *shots = referee->shots.items;
    uint32_t low = 0, high = referee->shots.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (shots[middle].serial < serial) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == referee->shots.count || shots[low].serial != serial || shots[low].ended)
        return false;
    end_shot(&shots[low], outcome, gap, listener);
    return true;
}

void ak_referee_free(ak_referee *referee, const aim_allocator *allocator) {
    ak_array_free(&referee->shots, allocator, sizeof(ak_live_shot));
}

static void serialize_flight(ak_flight *flight, uint32_t version, ak_serializer *io) {
    ak_serialize_vec(io, &flight->origin);
    ak_serialize_vec(io, &flight->velocity);
    ak_serialize_double(io, &flight->lifetime);
    ak_serialize_bool(io, &flight->hitscan);
    ak_serialize_bool(io, &flight->curves);
    if (version >= 2) ak_serialize_bool(io, &flight->has_barrel);
    if (flight->has_barrel) ak_serialize_vec(io, &flight->barrel);
    if (!flight->curves) return;
    ak_serialize_vec(io, &flight->curve);
    ak_serialize_double(io, &flight->burn);
    ak_serialize_double(io, &flight->cruise);
    if (version >= 2) ak_serialize_double(io, &flight->drag);
    ak_serializer_require(io, flight->drag >= 0);
}

void ak_sender_serialize(ak_sender *sender, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "SNDR", 2);
    ak_serialize_u64(io, &sender->shooter);
    ak_serialize_u32(io, &sender->self_serial, UINT32_MAX);
    ak_serialize_u32(io, &sender->parts, UINT32_MAX);
    ak_ticket_serialize(&sender->ticket, io);
    if (section.version >= 2) {
        ak_serialize_name(io, &sender->tag);
        ak_serialize_double(io, &sender->damage);
        ak_serializer_require(io, ak_sane_size(sender->damage));
    }
    ak_section_end(io, section);
}

static void serialize_live_shot(ak_live_shot *shot, uint32_t version, ak_serializer *io) {
    ak_serialize_u64(io, &shot->serial);
    ak_serialize_double(io, &shot->launch);
    ak_serialize_double(io, &shot->judged.arrival);
    ak_serialize_double(io, &shot->judged.radius);
    ak_serialize_double(io, &shot->closest);
    ak_serialize_bool(io, &shot->by_host);
    serialize_flight(&shot->judged.flight, version, io);
    ak_sender_serialize(&shot->sender, io);
}

void ak_referee_serialize(ak_referee *referee, aim_target target, const aim_allocator *allocator,
                          ak_serializer *io) {
    static const size_t least_saved = 128; /* bytes */
    ak_section section = ak_section_begin(io, "SHOT", 2);
    sweep_ended(referee);
    ak_serialize_array(io, &referee->shots, allocator, sizeof(ak_live_shot), least_saved);
    for (uint32_t i = 0; i < referee->shots.count; i++) {
        serialize_live_shot((ak_live_shot *)referee->shots.items + i, section.version, io);
        ((ak_live_shot *)referee->shots.items)[i].sender.target = target.id;
    }
    ak_section_end(io, section);
}
