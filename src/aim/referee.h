/* The referee: follows the shots in flight at one target, and says how each one ends. */
#ifndef AK_REFEREE_H
#define AK_REFEREE_H

#include "aim/accuracy.h"
#include "predict/solve/trajectory.h"
#include "predict/track/history.h"

/* Who fired a shot at whom, and what must be accounted for when the shot ends. */
typedef struct ak_shot_source {
    uint64_t shooter, target; /* The ids of their handles. */
    uint32_t self_serial; /* The shooter's at the time, so a new behaviour hears of no old shot. */
    uint32_t children;    /* A bit for each behaviour that shot:run() ran for the shot. */
    ak_shot_odds odds;
    const char *tag; /* Interned by ak_keep_name, or NULL. */
    double damage;   /* Its part of the target's `incoming`: 0 unless it is aimed to hit. */
} ak_shot_source;

/* Leaves out `target`, which the caller knows and fills in after reading. */
void ak_shot_source_serialize(ak_shot_source *source, ak_serializer *io);

/* What the rule for a hit needs to know of a shot. */
typedef struct ak_judged_shot {
    double arrival; /* Seconds from the launch to the aim point. */
    double radius;  /* The shot's radius plus the body's. */
    ak_trajectory trajectory;
} ak_judged_shot;

/* A shot in flight. The fields that are read at every step of the target come first. */
typedef struct ak_live_shot {
    bool by_host;  /* The host will report the outcome, so the referee does not judge the shot. */
    bool ended;    /* The outcome has been given, and the shot is waiting to be swept away. */
    double launch; /* By the world's clock. */
    ak_judged_shot judged;
    uint64_t serial; /* The shot's place among all that the world has fired. */
    double closest;  /* The least distance from the target so far. */
    ak_shot_source source;
} ak_live_shot;

/* A shot that has not ended by this time is void. */
static inline double ak_overdue_at(const ak_live_shot *shot) {
    static const double grace = 10; /* seconds after its lifetime, for a late report or packet */
    return shot->launch + shot->judged.trajectory.lifetime + grace;
}

/* When a shot next needs ak_referee_void_overdue. A shot that the host referees leaves its target's
 * `incoming` once it is well past its aim point, though the host may still report it. */
static inline double ak_next_due_at(const ak_live_shot *shot) {
    static const double flights = 1.5, grace = 0.5; /* `grace` is in seconds, for a late report. */
    if (!shot->by_host || shot->source.damage == 0) return ak_overdue_at(shot);
    return shot->launch + ak_min(flights * shot->judged.arrival, shot->judged.trajectory.lifetime) +
           grace;
}

typedef struct ak_referee {
    ak_array shots; /* Of ak_live_shot, in order of serial. */
} ak_referee;

/* Is told of each shot as it ends. `gap` is in radii. */
typedef struct ak_outcome_listener {
    void *user;
    void (*ended)(void *user, const ak_live_shot *shot, aim_outcome outcome, double gap);
    void (*is_past)(void *user, const ak_live_shot *shot); /* Its damage is no longer incoming. */
} ak_outcome_listener;

/* Makes room for `more` calls of ak_referee_add. Returns false if there is no memory. */
bool ak_referee_make_room(ak_referee *referee, const aim_allocator *allocator, uint32_t more);

/* Adds a shot, all of whose fields the caller must fill in. */
ak_live_shot *ak_referee_add(ak_referee *referee);

/* Judges every shot against one step of the target, whose top speed and shape are given. */
void ak_referee_step(ak_referee *referee, const ak_sample *from, const ak_sample *to,
                     double max_speed, aim_vec3 stem, ak_outcome_listener listener);

/* Ends a shot with the host's outcome. Returns false if no such shot is in flight. */
bool ak_referee_report(ak_referee *referee, uint64_t serial, aim_outcome outcome, double gap,
                       ak_outcome_listener listener);

/* Voids the shots that the referee judges and, with `hosts_too`, those that the host judges. */
void ak_referee_void(ak_referee *referee, bool hosts_too, ak_outcome_listener listener);

/* Voids the shots that are overdue, and notes those that are well past. Returns the time at
 * which it is next needed. */
double ak_referee_void_overdue(ak_referee *referee, double now, ak_outcome_listener listener);

void ak_referee_shift(ak_referee *referee, aim_vec3 offset);
void ak_referee_free(ak_referee *referee, const aim_allocator *allocator);
void ak_referee_serialize(ak_referee *referee, aim_target target, const aim_allocator *allocator,
                          ak_serializer *io);

#endif
