/* Foresees what an aimed shot will meet: walls, its target, and other bodies as they are predicted
 * to move. */
#include "aim/impact.h"

#include "aim/lead.h"

/* Bodies, and the walls under a lob, are looked for over this many times the way to the aim point.
 * No prediction of a body is good for longer. */
#define FORESIGHT 4

/* ---- A shot's way --------------------------------------------------------------------------- */

/* A hitscan shot's way is a path whose times are distances, and for which the bodies stand still.
 */
typedef struct shot_way {
    ak_trajectory path;
    double arrival; /* The time on the path of the aim point. */
    bool is_ray;
} shot_way;

static shot_way way_of(const ak_shot_context *ctx, const ak_aim *aim) {
    static const double very_far = 64; /* times the way to the aim point: the end of a ray */
    ak_trajectory path = ak_trajectory_aimed(&ctx->gun, aim);
    if (!path.hitscan) return (shot_way){path, aim->time, false};
    double range = ak_distance(path.origin, aim->point);
    return (shot_way){ak_ray_as_path(&path, path.ends_at_aim ? range : very_far * range), range,
                      true};
}

static ak_stop in_seconds(const shot_way *way, ak_stop stop) {
    if (way->is_ray && stop.time < INFINITY) stop.time = 0;
    return stop;
}

/* ---- Walls ---------------------------------------------------------------------------------- */

/* The rays along a curve overlap a little, so that no thin wall hides where two of them join. */
static ak_stop first_wall(const ak_shot_context *ctx, const shot_way *way, double until) {
    static const double strays = 1.0 / 8, shortest = 1.0 / 12; /* of a radius; of the way */
    static const double overlap = 1.0 / 4096;
    ak_stop wall = {.time = INFINITY};
    if (!ctx->level->ray_cast || ctx->gun.weapon->passes_walls) return wall;
    double seconds = ak_seconds_of_ray(&way->path, strays * ak_hit_radius(ctx));
    if (way->path.bends) until = ak_min(until, FORESIGHT * way->arrival);
    for (double from = 0; from < until && wall.time == INFINITY;) {
        double to = ak_min(from + ak_max(seconds, shortest * ak_max(way->arrival, from)), until);
        wall = ak_cast_along(ctx->level, &way->path, from * (1 - overlap), to);
        from = to;
    }
    return wall;
}

ak_stop ak_wall_before_aim(const ak_shot_context *ctx, const ak_aim *aim) {
    shot_way way = way_of(ctx, aim);
    return in_seconds(&way, first_wall(ctx, &way, way.arrival));
}

/* A wall or floor that the shot meets only once it has touched the body does not count. */
bool ak_aim_blocked(const ak_shot_context *ctx, const ak_aim *aim, aim_vec3 centre) {
    if (!ctx->level->ray_cast) return false;
    ak_stop wall = ak_wall_before_aim(ctx, aim);
    const ak_shape *shape = ak_target_shape(ctx);
    return wall.time < INFINITY &&
           ak_shape_distance(shape, ak_shape_offset(shape, ak_sub(wall.point, centre))) >
               ak_hit_radius(ctx);
}

/* ---- Bodies --------------------------------------------------------------------------------- */

enum { PIECES = 24 }; /* of a way, for finding the bodies on it */

/* The first time on the way, up to `until`, at which the shot touches the context's target on this
 * course; or INFINITY. The course is taken as straight pieces. */
static double time_of_meeting(const ak_shot_context *ctx, const shot_way *way,
                              const ak_course *course, double until) {
    double windup = ctx->gun.weapon->windup, from = 0, time = INFINITY;
    aim_vec3 start = ak_course_at(course, windup).position;
    int pieces = way->is_ray || until == 0 ? 1 : PIECES;
    ak_count_task(ctx->gun.effort, AK_TASK_TOUCH_TEST);
    for (int i = 1; i <= pieces && time == INFINITY; i++) {
        double to = until * i / pieces;
        aim_vec3 end = way->is_ray ? start : ak_course_at(course, windup + to).position;
        aim_vec3 velocity = ak_scale(ak_sub(end, start), to > from ? 1 / (to - from) : 0);
        ak_obstacle body = {{ak_along(start, velocity, -from), .velocity = velocity},
                            ak_target_shape(ctx),
                            .radius = ak_hit_radius(ctx)};
        ak_count_task(ctx->gun.effort, AK_TASK_COURSE_POINT);
        time = ak_trajectory_first_touch(&way->path, &body, from, to);
        start = end;
        from = to;
    }
    return time;
}

/* Floors and walls change a body's height, and may halt it, but never take it off the track that it
 * makes as seen from above. So this needs no ray to tell whether the body could be within
 * `distance` of a point by the end of a flight. */
static bool may_come_near(const ak_shot_context *at_body, const ak_course *course,
                          double flight_time, aim_vec3 point, double distance) {
    aim_vec3 up = at_body->gun.up, start = course->motion.position;
    double seconds = at_body->gun.weapon->windup + flight_time;
    if (course->rails || course->dash_left > 0 || !ak_is_zero(course->motion.acceleration))
        return true;
    aim_vec3 run = ak_across(ak_scale(course->motion.velocity, seconds), up);
    aim_vec3 offset = ak_across(ak_sub(point, start), up);
    double length = ak_length(course->motion.velocity) * seconds;
    double swerve = length * ak_min(fabs(course->motion.turn_rate) * seconds / 2, 1);
    double share = ak_is_zero(run) ? 0 : ak_clamp(ak_dot(offset, run) / ak_dot(run, run), 0, 1);
    return !(ak_length(ak_along(offset, run, -share)) >
             distance + swerve + ak_target_shape(at_body)->size + ak_hit_radius(at_body));
}

/* The last time on the way, up to `until`, at which the body could be in the shot's way; or -1. */
static double last_chance_to_meet(const ak_shot_context *at_body, const shot_way *way,
                                  const ak_course *course, double until) {
    aim_vec3 end = ak_trajectory_at(&way->path, until).position;
    for (int i = PIECES; i > 0; i--) {
        aim_vec3 start = ak_trajectory_at(&way->path, until * (i - 1) / PIECES).position;
        double time = until * i / PIECES;
        ak_count_task(at_body->gun.effort, AK_TASK_COURSE_POINT);
        if (may_come_near(at_body, course, way->is_ray ? 0 : time, ak_lerp(start, end, 0.5),
                          ak_distance(start, end) / 2))
            return time;
        end = start;
    }
    return -1;
}

static void fit_to_flight(const ak_shot_context *at_body, double flight_time, ak_course *course) {
    ak_fit_to_level(at_body, course, at_body->gun.weapon->windup + flight_time);
}

/* A search for the bystander that a shot touches first. */
typedef struct meeting_search {
    const shot_way *way;
    double until; /* Shortened to the time of each touch that is found. */
    bool found, takes_any;
} meeting_search;

/* A shot passes through a body that it starts inside. Fitting a course to the level takes many
 * rays, so unless the search is for allies, that is done only to confirm a touch. */
static bool note_meeting(void *user, const ak_shot_context *at_body) {
    meeting_search *search = user;
    ak_course course;
    ak_true_course(at_body, &course);
    double until = last_chance_to_meet(at_body, search->way, &course, search->until);
    if (until < 0) return false;
    if (!search->takes_any && time_of_meeting(at_body, search->way, &course, until) == INFINITY)
        return false;
    fit_to_flight(at_body, search->way->is_ray ? 0 : until, &course);
    double time = time_of_meeting(at_body, search->way, &course, until);
    if (time == 0 || time == INFINITY) return false;
    search->until = time;
    search->found = true;
    return search->takes_any;
}

/* Returns INFINITY if the shot touches no bystander by `until`. Of allies, any that it touches will
 * do. */
static double time_of_bystander(const ak_shot_context *ctx, const shot_way *way, double until,
                                bool allies_only) {
    if (ctx->gun.weapon->passes_bodies) return INFINITY;
    meeting_search meeting = {way, until, .takes_any = allies_only};
    ak_body_search search = {&way->path,
                             until,
                             ctx->gun.weapon->windup + (way->is_ray ? 0 : until),
                             ctx->gun.weapon->radius,
                             allies_only,
                             &meeting,
                             note_meeting};
    ctx->bystanders.find(ctx->bystanders.user, &search);
    return meeting.found ? meeting.until : INFINITY;
}

ak_stop ak_foresee_stop(const ak_shot_context *ctx, const ak_aim *aim, const ak_course *course) {
    shot_way way = way_of(ctx, aim);
    double life = way.path.lifetime, foresight = ak_min(FORESIGHT * way.arrival, life);
    double touch = course ? time_of_meeting(ctx, &way, course, foresight) : INFINITY;
    if (course && way.arrival == 0) touch = 0; /* The barrel runs through the target. */
    ak_stop stop = first_wall(ctx, &way, ak_min(touch, life));
    touch = ak_min(
        touch, time_of_bystander(ctx, &way, ak_min(ak_min(touch, stop.time), foresight), false));
    if (touch < stop.time) stop = ak_stop_at(&way.path, touch, AIM_BY_BODY);
    if (stop.time == INFINITY) stop = ak_stop_at(&way.path, life, AIM_BY_NOTHING);
    if (!ak_sane_vec(stop.point)) stop.point = aim->point;
    return in_seconds(&way, stop);
}

ak_stop ak_foresee_true_stop(const ak_shot_context *ctx, const ak_aim *aim) {
    ak_course course;
    ak_true_course(ctx, &course);
    fit_to_flight(ctx, aim->time, &course);
    return ak_foresee_stop(ctx, aim, &course);
}

bool ak_touches_ally(const ak_shot_context *ctx, const ak_aim *aim) {
    shot_way way = way_of(ctx, aim);
    double time = time_of_bystander(ctx, &way, ak_min(way.arrival, way.path.lifetime), true);
    return time < INFINITY && first_wall(ctx, &way, time).time == INFINITY;
}

static bool takes_any_body(void *user, const ak_shot_context *at_body) {
    (void)user, (void)at_body;
    return true;
}

bool ak_has_bystander(const ak_shot_context *ctx, const ak_aim *aim) {
    shot_way way = way_of(ctx, aim);
    ak_body_search search = {&way.path, way.arrival, ctx->gun.weapon->windup + aim->time,
                             ak_distance(way.path.origin, aim->point), .accepts = takes_any_body};
    return !ctx->gun.weapon->passes_bodies && ctx->bystanders.find(ctx->bystanders.user, &search);
}

/* ---- Blasts --------------------------------------------------------------------------------- */

static bool is_in_blast(void *burst, const ak_shot_context *at_body) {
    const ak_stop *stop = burst;
    const aim_weapon *weapon = at_body->gun.weapon;
    ak_course course;
    ak_true_course(at_body, &course);
    if (!may_come_near(at_body, &course, stop->time, stop->point, weapon->blast)) return false;
    fit_to_flight(at_body, stop->time, &course);
    aim_vec3 centre = ak_course_at(&course, weapon->windup + stop->time).position;
    return ak_blast_share(at_body->level, stop, weapon->blast, ak_target_shape(at_body), centre) >
           0;
}

/* Where anyone will be is unknown by the time that a stray shot expires. */
bool ak_blast_hurts_ally(const ak_shot_context *ctx, const ak_aim *aim, const ak_stop *burst) {
    const aim_weapon *weapon = ctx->gun.weapon;
    if (weapon->blast == 0 || (burst->by == AIM_BY_NOTHING && burst->time > FORESIGHT * aim->time))
        return false;
    ak_stop stop = *burst;
    ak_trajectory still = {.origin = stop.point};
    ak_body_search search = {&still, 0,          weapon->windup + stop.time, weapon->blast, true,
                             &stop,  is_in_blast};
    return ctx->bystanders.find(ctx->bystanders.user, &search);
}

/* A shooter with no body of its own counts as a speck. */
bool ak_blast_hurts_shooter(const ak_shot_context *ctx, const ak_stop *burst) {
    const aim_weapon *weapon = ctx->gun.weapon;
    if (weapon->blast == 0) return false;
    ak_target *own = ctx->own_body && ctx->own_body->body.present ? ctx->own_body : NULL;
    aim_motion motion = own ? aim_tracker_motion(&own->tracker, ctx->now)
                            : (aim_motion){ctx->from, .velocity = ctx->velocity};
    ak_shape shape = own ? own->body.shape : (ak_shape){.radius = weapon->blast / 256};
    aim_vec3 later = ak_along(motion.position, motion.velocity, weapon->windup + burst->time);
    return ak_blast_share(ctx->level, burst, weapon->blast, &shape, later) > 0;
}
