/* What a shooter knows when it aims: its gun, its target and the moment. The world fills in a
 * context, and scripts and plans read it. */
#ifndef AK_CONTEXT_H
#define AK_CONTEXT_H

#include "aim/accuracy.h"
#include "aim/bodies.h"
#include "aim/claims.h"
#include "predict/learn/learner.h"
#include "predict/solve/solver.h"
#include "predict/solve/trajectory.h"
#include "predict/track/tracker.h"

/* What is known of a target. Every shooter that aims at the target shares this. */
typedef struct ak_target {
    ak_body body;  /* Has its radius, its top speed and its serial too. */
    double height; /* These three give the body its shape. */
    aim_vec3 box, forward;
    ak_learner *learner; /* NULL until a script calls shot:guess() at the target. */
    int team;
    aim_vec3 facing; /* A unit vector, or zero if the host has not said. */
    char name[64];
    ak_state beacon; /* What shots home on, if `has_beacon`. It lasts for one aim_world_fly. */
    bool has_beacon;
    double incoming;         /* The total damage of unfinished shots that are aimed to hit. */
    uint32_t incoming_shots; /* How many shots `incoming` sums. */
    ak_claims claims;
    ak_numbers numbers; /* Set by the host. */
    ak_numbers shared;  /* Set by scripts, as target.shared. */
    aim_tracker tracker;
    ak_speed_check speed_check; /* Notices if the target goes faster than max_speed. */
    ak_accuracy_groups accuracy_groups;
} ak_target;

struct ak_shot_context;

/* A search for a body near a shot's path, other than the shot's target and its shooter. */
typedef struct ak_body_search {
    const ak_trajectory *path;
    double until;   /* The path is followed to this time. */
    double seconds; /* From now, for which the bodies may move. */
    double margin;  /* A body that comes this near to the path is offered. */
    bool allies_only;

    /* The exact test. It gets the shot's context, with the body in place of the target. */
    void *user;
    bool (*accepts)(void *user, const struct ak_shot_context *at_body);
} ak_body_search;

/* The world's callback that offers bodies to a search, nearest to the gun first, until one is
 * accepted. It returns whether one was. */
typedef struct ak_bystanders {
    void *user;
    bool (*find)(void *user, const ak_body_search *search);
} ak_bystanders;

typedef struct ak_shot_context {
    /* The shooter. */
    const aim_weapon *weapon; /* As the host gave it. */
    aim_weapon adjusted;      /* A copy of `weapon` that the verbs scale_speed and muzzle change. */
    ak_gun gun;               /* Refers to `weapon`, or to `adjusted` once a verb has changed it. */
    aim_vec3 from, velocity;
    const aim_vec3 *barrel; /* The way that it points. */
    bool has_turret;        /* The barrel has a rate or stops. */
    ak_target *own_body;    /* NULL if it has none. */
    const ak_accuracy *accuracy;
    const ak_numbers *shooter_numbers;

    /* The target. */
    ak_target *target;
    uint64_t target_id;
    bool visible;
    bool current;       /* In :choose(), whether this is the target that the shooter already has. */
    double hidden_for;  /* Seconds since the shooter last saw the target; 0 while it is visible. */
    double engaged_for; /* Seconds since the engagement with the target began. */

    /* The world. */
    double now;
    bool side_on, flies_shots;
    const ak_level *level; /* The host's ray cast and rails. */
    ak_bystanders bystanders;
    const ak_numbers *game_numbers;
    ak_numbers *shared;
    const aim_allocator *allocator;

    /* The shot. Counts start from 1. */
    uint64_t index, total; /* The volley's place in the engagement, and in the shooter's life. */
    int round;             /* The volley's place in the attack. */
    int pellet, pellets;
    const char *tag;                       /* Interned by ak_keep_name, or NULL. */
    uint64_t shooter_key, volley_key, key; /* Seeds of random draws; `key` is the pellet's. */
    int generation, family; /* As in ak_guidance, for a shot that a split has made; else 1 and 0. */
    const double
        *kept_gap; /* Through a beam, shot:accuracy() keeps to this. Under 0 is a true aim. */
    bool preview;  /* The shot is worked out, but will not be fired. */
} ak_shot_context;

/* Gives the gun another weapon, which is launched from the same place and inherits the same. */
static inline void ak_use_weapon(ak_shot_context *ctx, const aim_weapon *weapon) {
    ak_gun *gun = &ctx->gun;
    gun->weapon = weapon;
    ak_ballistics_init(&gun->path, weapon, weapon->speed, gun->path.breech, gun->inherited);
}

/* For a shooter that turns or changes speed during the wind-up: the shot leaves from where `hull`,
 * the shooter's motion now, will be at the launch, and inherits the velocity that it has then. */
static inline void ak_allow_for_turn(ak_shot_context *ctx, const aim_motion *hull) {
    const aim_weapon *weapon = ctx->gun.weapon;
    ak_state launch = ak_motion_at(hull, weapon->windup);
    ctx->gun.path.breech = launch.position;
    ctx->gun.inherited = ak_inherited(weapon, launch.velocity);
    ak_use_weapon(ctx, weapon);
}

/* How many shots this one's generation has, if every shot of the first volley splits alike. */
static inline int ak_family_of(const ak_shot_context *ctx) {
    if (ctx->family > 0) return ctx->family;
    return ctx->pellets < AK_MOST_PELLETS ? ctx->pellets : AK_MOST_PELLETS;
}

/* The axis about which headings, turrets and curving shots turn. */
static inline aim_vec3 ak_yaw_axis(bool side_on, aim_vec3 up) {
    return side_on ? ak_vec(0, 0, 1) : up;
}

static inline const ak_shape *ak_target_shape(const ak_shot_context *ctx) {
    return &ctx->target->body.shape;
}

/* A shot hits if it comes this near to the target, as ak_shape_distance measures. */
static inline double ak_hit_radius(const ak_shot_context *ctx) {
    return ak_target_shape(ctx)->radius + ctx->gun.weapon->radius;
}

#endif
