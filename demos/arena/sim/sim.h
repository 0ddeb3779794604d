/* The game itself: a scene played in fixed steps. It is an ordinary host of the library. */
#ifndef ARENA_SIM_H
#define ARENA_SIM_H

#include "scene.h"
#include "weapons.h"

enum {
    MAX_SHOTS = 1024, /* Over twice what a full field of shotguns keeps in the air. */
    TRAIL_STEPS = 48,
    RATE_SAMPLES = 120, /* A minute of the hit-rate chart... */
    RATE_STEPS = 30,    /* ...sampled twice a second... */
    RATE_WINDOW = 20    /* ...over this many shots. */
};

typedef enum Verdict { SHOT_OPEN, SHOT_HIT, SHOT_MISSED, SHOT_WALLED, SHOT_VOID } Verdict;

typedef struct Shot {
    long serial; /* From 1; 0 is an empty slot. */
    int turret;  /* Its id. */
    const Weapon *weapon;
    aim_shot aim;
    aim_explanation why;
    double fired_at;

    bool flying; /* A miss flies on, harmlessly, after its verdict. */
    double stopped_at;
    Vec stop;

    Verdict verdict;
    double judged_at;
    aim_pass pass;       /* Its closest to the player so far... */
    Vec passed;          /* ...where the player was then... */
    double pass_heading; /* ...and which way it faced. */
} Shot;

typedef struct Tally {
    int hits, shots;
} Tally;

static inline double tally_rate(Tally tally) {
    return tally.shots > 0 ? (double)tally.hits / tally.shots : 0;
}

typedef struct Turret {
    int id; /* Picks its colour and shape, and outlasts the removal of others. */
    aim_behaviour behaviour;
    aim_shooter shooter;
    long next_step; /* When it next fires. */
    int volleys;
    double fired_at;
    aim_shot preview;
    Tally tally;                /* Since it was last changed. */
    uint32_t recent;            /* The verdicts of the last shots, newest in bit 0; 1 is a hit. */
    int recent_count;           /* Up to RATE_WINDOW. */
    double rates[RATE_SAMPLES]; /* A ring, by step / RATE_STEPS; under 0 where there is none. */
    double changed_at;
} Turret;

/* What a sim asks of its owner. Either may be NULL. */
typedef struct SimHooks {
    void *user;
    void (*log)(void *user, aim_log_level level, const char *message);
    ptrdiff_t (*read_file)(void *user, const char *path, char *buffer, size_t capacity);
} SimHooks;

typedef struct Sim {
    Scene scene; /* As edited so far; turrets[i] plays scene.turrets[i]. */
    SimHooks hooks;
    aim_world *world;
    aim_target target;
    long step;
    bool previewing;

    Player player;
    double hit_at;
    Vec trail[TRAIL_STEPS]; /* A ring, by step. */

    Turret turrets[MAX_TURRETS];
    int next_id;
    PathList scripts; /* Each is loaded once, however many turrets run it. */
    aim_behaviour behaviours[MAX_LISTED];

    Shot shots[MAX_SHOTS]; /* A ring, by serial. */
    long last_serial;
} Sim;

/* ---- sim.c ---- */

Sim *sim_create(const Scene *scene, SimHooks hooks); /* NULL if memory runs out. */
void sim_destroy(Sim *sim);
double sim_time(const Sim *sim);

void sim_step(Sim *sim, Vec stick);       /* An autopilot, if there is one, has the stick. */
void sim_step_to(Sim *sim, Vec position); /* For a recording. */

/* ---- turrets.c: `index` is a place in `turrets` ---- */

int turret_add(Sim *sim, const TurretDef *def); /* Its index, or -1 if the field is full. */
void turret_remove(Sim *sim, int index);
int turret_index(const Sim *sim, int id); /* -1 if it is gone. */

void turret_set_script(Sim *sim, int index, const char *path);
void turret_set_weapon(Sim *sim, int index, int weapon);
void turret_restart(Sim *sim, int index); /* A new `self`, engagement and hit rate. */

/* Hands the def's params and health to the library. False names a param that it refused. */
bool turret_apply(Sim *sim, int index, Message *why);

/* Starts its hit rate afresh, leaving out the shots that are still in the air. */
void turret_restart_tally(Sim *sim, int index);
void turret_count(Turret *turret, bool hit);

bool turret_sees(const Sim *sim, int index);
void turrets_act(Sim *sim);
void turrets_preview(Sim *sim); /* Refreshes each `preview`, for barrels and aim points. */

/* ---- shots.c ---- */

void shot_fire(Sim *sim, int index, aim_pose pose);
void shots_fly(Sim *sim);
void shots_void(Sim *sim);

const Shot *shot_find(const Sim *sim, long serial); /* NULL once it has been forgotten. */
Vec shot_position(const Shot *shot, double time);
double shot_gap(const Shot *shot); /* Clear air at its closest pass, in radii. */
Vec shot_side(const Shot *shot);   /* Where that pass was: x to the player's right, y ahead. */

/* ---- pilots.c ---- */

Vec pilot_stick(Sim *sim);

#endif
