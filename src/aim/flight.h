/* One shot in flight: what stops it, and what that does to its target. */
#ifndef AK_FLIGHT_H
#define AK_FLIGHT_H

#include "aim/accuracy.h"
#include "aim/bodies.h"
#include "aim/referee.h"
#include "aim/walls.h"

/* A shot and all that it splits into make at most so many generations. A volley and one generation
 * of its descendants make at most so many shots. */
enum { AK_MOST_GENERATIONS = 4, AK_MOST_IN_FAMILY = 16384 };

/* What a shot does in the air, beyond flying as its weapon says. All zeroes is a plain shot. */
typedef struct ak_guidance {
    double home, curve; /* Radians a second. */
    double lead;        /* The fraction of the lead that it homes on. */

    int pellets;            /* That it splits into, or 0. Only then do the rest have values. */
    int generation, family; /* From 1; and how many shots its whole volley has after the split. */
    int index, round;       /* Of that volley. */
    double split_after;
    const char *tag; /* Interned by ak_keep_name, or NULL. */
} ak_guidance;

static inline unsigned ak_kind_of(const ak_guidance *guidance) {
    return (guidance->home > 0 || guidance->curve != 0 ? AIM_SHOT_STEERS : 0U) |
           (guidance->pellets > 0 ? AIM_SHOT_SPLITS : 0U);
}

/* Who fired a shot at whom, and what must be accounted for when the shot ends. */
typedef struct ak_shot_source {
    uint64_t shooter, target; /* The ids of their handles. */
    uint32_t self_serial; /* The shooter's at the time, so a new behaviour hears of no old shot. */
    uint32_t children;    /* A bit for each behaviour that shot:run() ran for the shot. */
    ak_shot_odds odds;
    const char *tag; /* Interned by ak_keep_name, or NULL. */
    double damage;   /* Its part of the target's `incoming`: 0 unless it is aimed to hit. */
    ak_guidance guidance;
} ak_shot_source;

/* Leaves out `target`, which the caller knows and fills in after reading. */
void ak_shot_source_serialize(ak_shot_source *source, ak_serializer *io);

/* A shot's id has its place among all that the world has fired in this many low bits, and its
 * target's index above them. */
enum { AK_SERIAL_BITS = 40 };

static inline uint64_t ak_serial_of(uint64_t shot_id) {
    return shot_id & ((UINT64_C(1) << AK_SERIAL_BITS) - 1);
}

/* The fields that are read at every step come first. */
typedef struct ak_flight {
    bool open;    /* The shot has no outcome yet. */
    bool stopped; /* It is no longer in the air. */
    bool by_host; /* The host will report its outcome. */
    bool passes_walls, passes_bodies;
    bool leaving; /* It may still be inside a body that it started in. */
    bool steers, splits;
    bool is_beam, has_touched; /* A beam, and whether it has touched its target; see beams.c. */

    /* These three are for a replay, and are not saved. See aim_rehearsal. */
    bool afresh, hides_gap;
    uint32_t ghost; /* An index plus 1 among the world's ghosts, or 0. */

    uint64_t id;
    double launch, time; /* By the world's clock: when it leaves, and how far it has advanced. */
    double room; /* No other body is near while the grid's `drift` is under this. Not saved. */
    ak_judged_shot judged;

    /* The latest ray along its way, in seconds after the launch: the shot's age when the ray was
     * cast, and how far the way was clear. Both are -1 until the first ray. */
    double cast_at, clear_until;
    bool wall_ahead; /* That ray met a wall. */

    uint64_t own_body; /* The id of its shooter's body. */
    double damage;     /* The weapon's; or for a beam, what it has dealt to its target. */
    double range;      /* From its origin to its aim point. */
    double unit;       /* Its target's radius plus its own. */
    aim_pass closest;  /* To its target, so far. */

    /* A shot that steers begins a new path for each leg, and its `launch` is then that leg's. */
    double flown;  /* The seconds before that. */
    double to_go;  /* The seconds until it is nearest to its target, if its path curves. */
    aim_vec3 fall; /* The part of its path's `curve` that does not turn with it. */
    ak_shot_source source;
} ak_flight;

/* Sets all that follows from the shot, its weapon and its source, which must be set, for a flight
 * that has yet to begin. */
void ak_flight_init(ak_flight *flight, const aim_weapon *weapon, const aim_shot *shot,
                    double target_radius);

/* The seconds after its launch at which the shot stops, if it meets nothing. */
static inline double ak_flight_life(const ak_flight *flight) {
    return flight->judged.trajectory.hitscan ? 0 : flight->judged.trajectory.lifetime;
}

/* Where the shot has got to. */
static inline ak_state ak_flight_state(const ak_flight *flight) {
    return ak_trajectory_at(&flight->judged.trajectory, ak_max(flight->time - flight->launch, 0));
}

/* When the shot splits, by the world's clock; or INFINITY. */
static inline double ak_flight_splits_at(const ak_flight *flight) {
    return flight->splits ? flight->launch + (flight->source.guidance.split_after - flight->flown)
                          : INFINITY;
}

/* What a shot flies through. */
typedef struct ak_airspace {
    const ak_level *level;
    ak_body_grid *bodies; /* NULL if there is no body but the shots' one target. */
    bool keeps_shots;     /* A shot flies on after it has passed its target. */
} ak_airspace;

/* What happened to a shot in one advance. */
typedef struct ak_flight_event {
    ak_stop stop;
    double stopped_at;      /* By the world's clock. */
    const ak_body *touched; /* The body that stopped the shot, or NULL. */
    bool decided;           /* The shot was open, and `ending` is its outcome. */
    aim_ending ending;      /* Without its id and handles. */
} ak_flight_event;

/* Advances a shot to a time by the world's clock. `target` is NULL if it has gone, in which case
 * the shot must not be open. Returns false, and leaves *event unset, if the shot just flies on. */
bool ak_flight_advance(ak_flight *flight, const ak_body *target, double time,
                       const ak_airspace *air, ak_flight_event *event);

/* Whether a body other than its target is there for the shot to meet, from this time on. */
bool ak_flight_can_meet(const ak_flight *flight, const ak_body *body, double time);

/* `version` is that of the section "SHOT". Before version 3, the shots were saved with each target,
 * whose id and radius the flight must have in source.target and `unit`. */
void ak_flight_serialize(ak_flight *flight, uint32_t version, ak_serializer *io);

#endif
