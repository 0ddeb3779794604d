/* The referee: the one rule for whether a shot hit, and the shots in flight at one target. */
#include "aim/referee.h"

/* ---- The rule ------------------------------------------------------------------------------- */

/* A shot has passed once it is due at its aim point and has left the body behind. A shot is given
 * longer if it is slow enough for the body to catch up with, or has yet to come down. */
static bool has_passed(const ak_judged_shot *shot, const aim_body_step *step, aim_vec3 stem) {
    static const double clear = 2;    /* radii by which the shot must be past the body */
    static const double patience = 3; /* flight times that a slow or rising shot is given */
    double t = step->t1;
    if (t >= (shot->trajectory.hitscan ? 0 : shot->trajectory.lifetime)) return true;
    if (t < shot->arrival) return false;
    ak_state now = ak_trajectory_at(&shot->trajectory, t);
    double speed = ak_length(now.velocity);
    bool settled = speed > step->max_speed && ak_dot(now.velocity, shot->trajectory.curve) >= 0;
    if (!settled && t < patience * shot->arrival) return false;
    return ak_dot(ak_sub(now.position, step->p1), now.velocity) >
           clear * shot->radius * speed + fabs(ak_dot(stem, now.velocity));
}

/* Adds one step of the body to a verdict: whether the shot has hit, by what gap it has missed, and
 * whether it has passed. The body's size comes from `stem` and shot->radius, so the step's own
 * radius, height and `up` are not read. */
static void judge_step(const ak_judged_shot *shot, const aim_body_step *step, aim_vec3 stem,
                       aim_verdict *verdict) {
    aim_pass pass =
        ak_trajectory_pass(&shot->trajectory, stem, step->t0, step->p0, step->t1, step->p1);
    if (pass.distance < verdict->closest.distance) verdict->closest = pass;
    double distance = verdict->closest.distance;
    verdict->hit = distance <= shot->radius;
    verdict->gap = verdict->hit ? 0 : ak_min(distance / shot->radius - 1, AIM_HUGE);
    verdict->passed = has_passed(shot, step, stem);
}

static bool step_sane(const aim_body_step *step) {
    return step && ak_sane(step->t0) && ak_sane(step->t1) && ak_sane_vec(step->p0) &&
           ak_sane_vec(step->p1) && ak_sane_size(step->radius) && ak_sane_size(step->max_speed) &&
           ak_sane_size(step->height) && ak_sane_vec(step->up);
}

aim_verdict aim_shot_judge(const aim_weapon *weapon, const aim_shot *shot,
                           const aim_body_step *step, const aim_verdict *so_far) {
    aim_verdict verdict = {.passed = true, .gap = AIM_HUGE, .closest.distance = AIM_HUGE};
    if (!step_sane(step) || !ak_shot_sane(weapon, shot) || !ak_sane(shot->flight_time))
        return verdict;
    if (so_far && so_far->closest.distance >= 0) verdict.closest = so_far->closest;
    ak_judged_shot judged = {shot->flight_time, step->radius + weapon->radius,
                             ak_trajectory_of(weapon, shot)};
    aim_vec3 up = ak_unit_or(step->up, ak_vec(0, 0, 1));
    judge_step(&judged, step, ak_stem_of(step->radius, step->height, up), &verdict);
    return verdict;
}

/* ---- The shots in flight -------------------------------------------------------------------- */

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
    /* Leaving an eighth spare makes sweeps rare enough that their cost per shot is constant. */
    size_t wanted = (size_t)shots->count + shots->count / 8 + more;
    return ak_array_reserve(shots, allocator, sizeof(ak_live_shot), wanted);
}

ak_live_shot *ak_referee_add(ak_referee *referee) {
    return (ak_live_shot *)referee->shots.items + referee->shots.count++;
}

void ak_referee_shift(ak_referee *referee, aim_vec3 offset) {
    for (uint32_t i = 0; i < referee->shots.count; i++) {
        ak_trajectory *trajectory = &((ak_live_shot *)referee->shots.items)[i].judged.trajectory;
        trajectory->origin = ak_add(trajectory->origin, offset);
    }
}

void ak_referee_free(ak_referee *referee, const aim_allocator *allocator) {
    ak_array_free(&referee->shots, allocator, sizeof(ak_live_shot));
}

/* ---- Ending shots --------------------------------------------------------------------------- */

static void end_shot(ak_live_shot *shot, aim_outcome outcome, double gap,
                     ak_outcome_listener listener) {
    shot->ended = true;
    listener.ended(listener.user, shot, outcome, gap);
}

/* The target at the end of a step, worked out once for all the shots. */
typedef struct body_now {
    double time;
    double seconds; /* The length of the step. */
    aim_vec3 position, velocity, stem;
    double stem_size;
} body_now;

/* A quick test that spares most shots the full rule on most steps: the shot is not yet due, and is
 * still getting nearer to the body. It is then nearest at the end of this step, where the next
 * step starts, so skipping this step loses nothing. */
static inline bool is_still_closing(const ak_live_shot *live, const body_now *end) {
    /* In a step of more seconds than this, a curving shot may pass the body and come back. */
    static const double nearly_straight = 0.1;
    const ak_judged_shot *shot = &live->judged;
    double t = end->time - live->launch;
    if (!(t < shot->arrival) || (shot->trajectory.curves && end->seconds > nearly_straight))
        return false;
    /* Just after the launch, the full rule must test the barrel against the body too. */
    if (shot->trajectory.has_barrel && t < 2 * end->seconds) return false;
    ak_state now = ak_trajectory_at(&shot->trajectory, t);
    aim_vec3 r = ak_sub(now.position, end->position), closing = ak_sub(now.velocity, end->velocity);
    double outside = shot->radius + end->stem_size;
    double along_stem = end->stem_size > 0 ? fabs(ak_dot(end->stem, closing)) : 0;
    return ak_dot(r, closing) < -along_stem && ak_dot(r, r) > outside * outside;
}

void ak_referee_step(ak_referee *referee, const ak_sample *from, const ak_sample *to,
                     double max_speed, aim_vec3 stem, ak_outcome_listener listener) {
    double seconds = to->time - from->time;
    aim_vec3 velocity =
        ak_scale(ak_sub(to->position, from->position), seconds > 0 ? 1 / seconds : 0);
    const body_now end = {to->time, seconds, to->position, velocity, stem, ak_size(stem)};
    uint32_t ended = 0;
    ak_live_shot *shots = referee->shots.items;
    for (uint32_t i = 0, count = referee->shots.count; i < count; i++) {
        ak_live_shot *shot = &shots[i];
        if (!shot->ended && !shot->by_host && !is_still_closing(shot, &end)) {
            aim_body_step step = {from->time - shot->launch, to->time - shot->launch,
                                  from->position, to->position, .max_speed = max_speed};
            aim_verdict verdict = {.closest.distance = shot->closest};
            judge_step(&shot->judged, &step, stem, &verdict);
            shot->closest = verdict.closest.distance;
            if (verdict.hit || verdict.passed)
                end_shot(shot, verdict.hit ? AIM_HIT : AIM_MISS, verdict.gap, listener);
        }
        ended += shot->ended;
    }
    /* A sweep moves every shot, so it waits until a quarter of them have ended. */
    if (ended > referee->shots.count / 4) sweep_ended(referee);
}

bool ak_referee_report(ak_referee *referee, uint64_t serial, aim_outcome outcome, double gap,
                       ak_outcome_listener listener) {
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

void ak_referee_void(ak_referee *referee, bool hosts_too, ak_outcome_listener listener) {
    for (uint32_t i = 0; i < referee->shots.count; i++) {
        ak_live_shot *shot = (ak_live_shot *)referee->shots.items + i;
        if (!shot->ended && (hosts_too || !shot->by_host)) end_shot(shot, AIM_VOID, 0, listener);
    }
    sweep_ended(referee);
}

double ak_referee_void_overdue(ak_referee *referee, double now, ak_outcome_listener listener) {
    double next = INFINITY;
    for (uint32_t i = 0; i < referee->shots.count; i++) {
        ak_live_shot *shot = (ak_live_shot *)referee->shots.items + i;
        if (!shot->ended && now > ak_overdue_at(shot)) end_shot(shot, AIM_VOID, 0, listener);
        if (shot->ended) continue;
        if (now > ak_next_due_at(shot)) {
            listener.is_past(listener.user, shot);
            shot->source.damage = 0;
        }
        next = ak_min(next, ak_next_due_at(shot));
    }
    return next;
}

/* ---- Saving --------------------------------------------------------------------------------- */

static void serialize_trajectory(ak_trajectory *trajectory, uint32_t version, ak_serializer *io) {
    ak_serialize_vec(io, &trajectory->origin);
    ak_serialize_vec(io, &trajectory->velocity);
    ak_serialize_double(io, &trajectory->lifetime);
    ak_serialize_bool(io, &trajectory->hitscan);
    ak_serialize_bool(io, &trajectory->curves);
    if (version >= 2) ak_serialize_bool(io, &trajectory->has_barrel);
    if (trajectory->has_barrel) ak_serialize_vec(io, &trajectory->barrel);
    if (!trajectory->curves) return;
    ak_serialize_vec(io, &trajectory->curve);
    ak_serialize_double(io, &trajectory->burn);
    ak_serialize_double(io, &trajectory->cruise);
    if (version >= 2) ak_serialize_double(io, &trajectory->drag);
    ak_serializer_require(io, trajectory->drag >= 0);
}

void ak_shot_source_serialize(ak_shot_source *source, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "SNDR", 2);
    ak_serialize_u64(io, &source->shooter);
    ak_serialize_u32(io, &source->self_serial, UINT32_MAX);
    ak_serialize_u32(io, &source->children, UINT32_MAX);
    ak_shot_odds_serialize(&source->odds, io);
    if (section.version >= 2) {
        ak_serialize_name(io, &source->tag);
        ak_serialize_double(io, &source->damage);
        ak_serializer_require(io, ak_sane_size(source->damage));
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
    serialize_trajectory(&shot->judged.trajectory, version, io);
    ak_shot_source_serialize(&shot->source, io);
}

void ak_referee_serialize(ak_referee *referee, aim_target target, const aim_allocator *allocator,
                          ak_serializer *io) {
    static const size_t least_saved = 128; /* bytes that each item takes in a save, at least */
    ak_section section = ak_section_begin(io, "SHOT", 2);
    sweep_ended(referee);
    ak_serialize_array(io, &referee->shots, allocator, sizeof(ak_live_shot), least_saved);
    for (uint32_t i = 0; i < referee->shots.count; i++) {
        serialize_live_shot((ak_live_shot *)referee->shots.items + i, section.version, io);
        ((ak_live_shot *)referee->shots.items)[i].source.target = target.id;
    }
    ak_section_end(io, section);
}
