/* How a weapon's shots move. This is the one place that turns a weapon's physics into a path:
 *
 *   position(t) = breech + drift t + pull t^2 / 2 + direction reach(t) + the barrel's offset
 *
 * Under drag, the Q(t) of roots.h takes the place of t^2. Only the last two terms depend on the
 * aim. The solver and shot:miss() look for the direction, and a trajectory (trajectory.h) is this
 * path with the direction filled in. */
#ifndef AK_BALLISTICS_H
#define AK_BALLISTICS_H

#include "predict/solve/roots.h"

/* ---- The path of a shot ---- */

typedef struct ak_ballistics {
    aim_vec3 breech;    /* The pivot that the barrel turns on, at the time of launch. */
    aim_vec3 drift;     /* The shot's velocity at launch, apart from its own power. */
    aim_vec3 pull;      /* The acceleration that does not depend on the aim: gravity and the air. */
    ak_reach burning;   /* The reach until `burn`. It starts at the barrel's length. */
    double burn;        /* The seconds until a rocket's top speed or a slide's end, or AIM_HUGE. */
    ak_reach cruising;  /* The reach after `burn`. */
    double drag;        /* The weapon's drag, adjusted for the game's integrator. */
    ak_reach per_speed; /* What each further unit of launch speed adds to the reach. */
} ak_ballistics;

/* Adjusts a plain path under gravity for the integrator, thrust, drag and friction. */
void ak_ballistics_add_forces(ak_ballistics *b, const aim_weapon *w);

/* `speed` is the shot's own speed at launch, and `inherited` is the velocity that it keeps from its
 * shooter. */
static inline void ak_ballistics_init(ak_ballistics *b, const aim_weapon *w, double speed,
                                      aim_vec3 breech, aim_vec3 inherited) {
    b->breech = breech;
    b->drift = inherited;
    b->pull = w->gravity;
    b->burning = b->cruising = (ak_reach){w->muzzle, speed, 0};
    b->burn = AIM_HUGE;
    b->drag = 0;
    b->per_speed = (ak_reach){0, 1, 0};
    if (w->integrator != AIM_EXACT || w->thrust + w->drag + w->friction > 0)
        ak_ballistics_add_forces(b, w);
}

/* Whether gravity or the air bends the shot's path. */
static inline bool ak_falls(const ak_ballistics *b) {
    return !ak_is_zero(b->pull);
}

/* Where a shot with no power of its own would be after t seconds. */
static inline ak_state ak_unpowered_at(const ak_ballistics *b, double t) {
    if (b->drag == 0) {
        return (ak_state){ak_along(b->breech, ak_along(b->drift, b->pull, t / 2), t),
                          ak_along(b->drift, b->pull, t)};
    }
    ak_drag_terms drag = ak_drag_terms_at(b->drag, t);
    return (ak_state){ak_along(ak_along(b->breech, b->drift, t), b->pull, drag.square / 2),
                      ak_along(b->drift, b->pull, drag.slope / 2)};
}

/* Gives how far a shot has gone under its own power after t seconds, as `start`, and its own speed
 * then. `boost` is its launch speed less the weapon's `speed`. A lob by flight time, apex or ground
 * speed has a `speed` of 0, so its boost is the whole launch speed. */
static inline ak_reach ak_reach_at(const ak_ballistics *b, double boost, double t) {
    ak_reach reach = t > b->burn ? b->cruising : b->burning;
    ak_drag_terms drag = ak_drag_terms_at(b->drag, t);
    double speed = reach.speed + boost * b->per_speed.speed;
    double gain = reach.gain + boost * b->per_speed.gain;
    return (ak_reach){reach.start + speed * t + gain * drag.square, speed + gain * drag.slope, 0};
}

/* ---- A barrel that sits beside or above its pivot, and turns with the aim ---- */

static inline bool ak_barrel_is_offset(const aim_weapon *weapon) {
    return weapon->muzzle_left != 0 || weapon->muzzle_up != 0;
}

static inline double ak_barrel_offset_length(const aim_weapon *w) {
    return sqrt(w->muzzle_left * w->muzzle_left + w->muzzle_up * w->muzzle_up);
}

/* The vector from the pivot to the start of the barrel. It is at right angles to the aim. */
aim_vec3 ak_barrel_offset(const aim_weapon *weapon, aim_vec3 up, aim_vec3 direction);

/* Finds the direction whose line of fire goes through a point, which is measured from the pivot.
 * Returns false, and stores the nearest direction, if the point is too near the pivot or is
 * straight above or below the pivot. */
bool ak_barrel_aim_through(const aim_weapon *weapon, aim_vec3 up, aim_vec3 point,
                           aim_vec3 *direction);

/* ---- Guns and aims ---- */

/* A gun is a weapon together with its shooter's position and velocity: all that the solver needs to
 * know about the firing end of one shot. */
typedef struct ak_gun {
    const aim_weapon *weapon;
    aim_vec3 up;
    aim_vec3 inherited; /* The velocity that the shot keeps from its shooter. */
    aim_arc arc;        /* The weapon's arc, unless the script chose the other arc. */
    ak_ballistics path;
    ak_task_counts *effort; /* Where the solver counts its work. May be NULL. */
} ak_gun;

/* Which way a gun fires, and where and when the shot arrives. */
typedef struct ak_aim {
    aim_vec3 direction, point;
    double speed;      /* The shot's own speed at launch, without what it inherits. */
    double time;       /* The seconds of flight to `point`. */
    aim_status status; /* The solver's result: AIM_OK, or why there is no meeting. */
} ak_aim;

/* The velocity that a shot keeps from a shooter that has this velocity. */
static inline aim_vec3 ak_inherited(const aim_weapon *weapon, aim_vec3 velocity) {
    return ak_scale(velocity, weapon->hitscan ? 0 : weapon->inherit);
}

static inline void ak_gun_init(ak_gun *gun, const aim_weapon *weapon, aim_vec3 from,
                               aim_vec3 velocity, aim_vec3 up) {
    gun->weapon = weapon;
    gun->up = up;
    gun->inherited = ak_inherited(weapon, velocity);
    gun->arc = weapon->arc;
    gun->effort = NULL;
    ak_ballistics_init(&gun->path, weapon, weapon->speed, ak_along(from, velocity, weapon->windup),
                       gun->inherited);
}

/* The velocity of the frame that a shooter and its target share, such as a ship's deck. That is the
 * velocity which the shot inherits, except for a target that is far slower than that. Such a target
 * stands on the ground that the shooter is passing, so the frame is the ground's. In between, the
 * frame changes evenly, so that the aim does not jump as a target speeds up. */
static inline aim_vec3 ak_shared_frame(aim_vec3 inherited, aim_vec3 target_velocity) {
    static const double ashore = 0.25, aboard = 0.5; /* the target's speed over the inherited */
    if (!ak_is_direction(inherited)) return ak_vec(0, 0, 0);
    double ratio = ak_length(target_velocity) / ak_length(inherited);
    return ak_scale(inherited, ak_clamp((ratio - ashore) / (aboard - ashore), 0, 1));
}

/* The gun as it is seen from a frame that moves at this velocity. Positions in the frame are those
 * of the world at so many seconds after the aim. */
static inline ak_gun ak_gun_in_frame(const ak_gun *gun, aim_vec3 frame, double seconds) {
    ak_gun seen = *gun;
    seen.path.breech = ak_along(gun->path.breech, frame, seconds - gun->weapon->windup);
    if (gun->weapon->hitscan) return seen;
    seen.inherited = ak_sub(gun->inherited, frame);
    seen.path.drift = ak_sub(gun->path.drift, frame);
    return seen;
}

static inline bool ak_aim_reaches(const ak_aim *aim) {
    return aim->status == AIM_OK;
}

/* Inputs of wildly different sizes can still overflow, so results are checked on the way out. */
static inline bool ak_aim_finite(const ak_aim *aim) {
    return ak_size(aim->direction) + ak_size(aim->point) + aim->speed + aim->time < INFINITY;
}

/* Fills in the shot that an aim gives. The fields are set one by one because an initialiser would
 * first clear the whole struct, at every shot. */
static inline void ak_describe_shot(const ak_gun *gun, const ak_aim *aim, aim_shot *shot) {
    shot->fire = true;
    shot->status = aim->status;
    shot->velocity = ak_along(gun->inherited, aim->direction, aim->speed);
    shot->direction = aim->direction;
    shot->origin = ak_along(gun->path.breech, aim->direction, gun->weapon->muzzle);
    if (ak_barrel_is_offset(gun->weapon))
        shot->origin = ak_add(shot->origin, ak_barrel_offset(gun->weapon, gun->up, aim->direction));
    shot->point = aim->point;
    shot->flight_time = aim->time;
    shot->id = 0;
    shot->caveats = aim->status == AIM_OK ? 0 : AIM_CAVEAT(aim->status);
    shot->speed = aim->speed;
    shot->target.id = 0;
    shot->tag = "";
    shot->index = shot->round = 0;
    shot->kind = 0;
}

/* The fields are listed because, for a plain `return s`, gcc reads them back in wider pieces than
 * it wrote. That stalls the processor for a fifth of aim_intercept's time. The compiler warns if
 * the list lacks a field. */
static inline aim_shot ak_shot_of(const ak_gun *gun, const ak_aim *aim) {
    aim_shot s;
    ak_describe_shot(gun, aim, &s);
    return (aim_shot){s.fire,   s.status,      s.velocity, s.direction, s.origin,
                      s.point,  s.flight_time, s.id,       s.caveats,   s.speed,
                      s.target, s.tag,         s.index,    s.round,     s.kind};
}

static inline aim_shot ak_shot_refused(aim_status status) {
    return (aim_shot){.status = status, .direction = {1, 0, 0}, .tag = ""};
}

#endif
