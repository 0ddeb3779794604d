/* A game, which is the run of a scene. It is an ordinary host of the library, with walls, whose
 * world flies the shots. The arena draws the state here, and changes it through the functions here.
 */
#ifndef PLAYTEST_SCENE_GAME_H
#define PLAYTEST_SCENE_GAME_H

#include "playtest/scene/scene.h"
#include "playtest/score.h"

/* ---- Bodies ---- */

enum { TRAIL_STEPS = 48 };

/* What a player asks for in one step. All zero asks for nothing. */
typedef struct player_input {
    aim_vec3 move; /* When strafing, a direction. When steering, x turns and y is the throttle. */
    aim_vec3 aim;  /* A direction of any length. If zero, the player faces the way that it moves. */
    bool trigger, dash; /* While one is held, it acts again as soon as it can. */

    /* For recorded movement. If `placed`, the player is put at `place` whatever walls are there,
     * and `move` and `dash` are ignored. */
    bool placed;
    aim_vec3 place;
} player_input;

static inline bool input_acts(const player_input *input) {
    return length(input->move) > 0 || input->trigger || input->dash;
}

/* What an autopilot remembers from one step to the next. */
typedef struct pilot_memory {
    double course; /* Radians. */
    int next_stop; /* In the body's patrol. */
    aim_vec3 cover;
    long cover_until;      /* The step at which the hider looks for better cover. */
    aim_vec3 lingering_at; /* A place that the body has stayed close to. */
    int lingered;          /* For how many steps the body has stayed close to that place. */
    int escaping;          /* For how many more steps a stuck body runs for open ground. */
} pilot_memory;

typedef struct game_body {
    const body_def *def;
    aim_target target;
    bool alive;
    aim_vec3 position, previous; /* Now, and a step ago. */
    aim_vec3 trail[TRAIL_STEPS]; /* Recent positions: each step's is at step % TRAIL_STEPS. */
    aim_vec3 velocity;
    double heading, facing; /* In radians: the way that the body goes, and the way that it aims. */
    long dashes_until, dashes_again, fires_again; /* Each is the number of a step. */
    pilot_memory plans;
    bool taken_over; /* A person has taken the controls, so the body has left its patrol. */
    body_movement movement;
    pilot_kind pilot;

    double health;
    double hit_at, died_at, seen_at; /* When the body was last hit, killed, and seen by a turret. */
    aim_vec3 last_seen;
    int hits; /* How many hits the body has taken in this game. */
} game_body;

static inline bool body_lives(const game_body *body) {
    return body->alive;
}

double body_full_health(const game_body *body); /* The most that healing restores. */
void body_clear_trail(game_body *body);

/* ---- Turrets ---- */

enum {
    PHASE_STEPS = 4 * STEPS_PER_SECOND, /* A turret remembers its phases for this many steps. */
    MAX_COMING = 64,                    /* A turret shows this many of a locked volley's shots. */
    RATE_WINDOW = 20,                   /* A recent hit rate is over this many shots. */
    RATE_STEPS = 30,                    /* The steps between samples of the recent hit rate. */
    RATE_SAMPLES = 120                  /* The samples that are kept, which make a minute. */
};

/* A turret's recent hit rate through the last minute, for a chart. */
typedef struct rate_history {
    uint32_t recent;  /* A bit for each of the last shots, the newest in bit 0. A 1 is a hit. */
    int recent_count; /* How many of those bits are in use, up to RATE_WINDOW. */

    /* A step's sample is at step / RATE_STEPS % RATE_SAMPLES. A sample from before the
     * turret's first scored shot is -1. */
    double rates[RATE_SAMPLES];
} rate_history;

typedef enum turret_presence {
    TURRET_AWAITED, /* The turret's wave is still to come. */
    TURRET_PRESENT,
    TURRET_DEAD,
    TURRET_GONE /* The turret's wave ran out of time. */
} turret_presence;

typedef struct game_turret {
    int id; /* Unlike its index, this stays when another turret is removed. The log has the id. */
    aim_behaviour behaviour;
    uint32_t script; /* An index in the game's `scripts`, or NOWHERE if that list was full. */
    aim_shooter shooter;
    aim_target body; /* It stops the other turrets' shots, and counts as an ally in their line. */
    turret_presence presence;
    aim_vec3 position, previous;     /* Now, and a step ago. */
    int next_stop;                   /* In the turret's patrol. */
    aim_vec3 forward;                /* Its mount faces the first player's place as it came on. */
    aim_vec3 waypoint;               /* Where the turret is walking to. */
    double health;                   /* From 0 to 1. */
    double came_at, hit_at, died_at; /* When the turret last came on, was hit, and died or left. */

    long wakes_at, rests_until; /* The turret does not act, or does not fire, before these steps. */
    int volleys;                /* How many volleys of its weapon's burst it has fired. */
    double fired_at;
    aim_action action; /* From the last step. Its arrays are invalid once another turret acts. */
    aim_shot beam;     /* The action's beam, while its phase is AIM_BEAMING. */
    bool turns;        /* Its barrel has been seen to turn at a rate, as after gun:turn(). */
    int coming_count;  /* While it is locked, where the first of its shots are aimed. */
    aim_vec3 coming[MAX_COMING];
    double pace;                 /* How much the last step added to the action's progress. */
    aim_explanation why;         /* Explains the last volley that the turret aimed or tracked. */
    aim_shot preview;            /* The shot that the turret would fire now, as of game_preview. */
    uint8_t phases[PHASE_STEPS]; /* Each recent step's aim_phase, at step % PHASE_STEPS. */

    /* Serials in the game's log. The turret's shots since its last restart are those above
     * `restart_serial`. The other two are of its newest such shots, or 0 if it has had none. */
    uint64_t restart_serial, last_fired, last_held;

    /* The score counts each shot from after `scored_since`, once the shot is held or has ended. */
    score score;
    double scored_since;
    rate_history history;
} game_turret;

static inline bool turret_is_present(const game_turret *turret) {
    return turret->presence == TURRET_PRESENT;
}

static inline bool turret_telegraphs(const game_turret *turret) {
    return turret->action.phase == AIM_TRACKING || turret->action.phase == AIM_LOCKED;
}

static inline aim_vec3 turret_velocity(const game_turret *turret) {
    return ak_scale(ak_sub(turret->position, turret->previous), STEPS_PER_SECOND);
}

aim_vec3 turret_barrel(const game_turret *turret); /* The direction in which the barrel points. */

/* ---- Projectiles ---- */

enum {
    MAX_PROJECTILES = 16384, /* Room for sixteen of the largest volleys that the library gives. */
    MAX_LOGGED_SHOTS = 2 * MAX_PROJECTILES, /* The log also needs room for the held shots. */
    MAX_BULLETS = 2048
};

/* A turret's shot as a thing on the field, to be drawn and dodged. Its results are in the log. A
 * beam flies for as long as it is on, and its position is its nearest point to its target. */
typedef struct game_projectile {
    uint64_t serial; /* Of the shot in the game's log, which may have forgotten a stopped shot. */
    uint64_t id;     /* Of the shot in the world. */
    scene_weapon weapon; /* As the script's :arm() had set it at the launch. */
    bool alone;          /* The shot is neither one of several pellets nor part of a burst. */

    bool flying;     /* A miss flies on after its shot has its outcome. */
    uint32_t struck; /* A bit for each body that it has hurt. */
    double stopped_at;
    aim_vec3 position,
        velocity;          /* As the world last gave them. The position stays where it stops. */
    aim_vec3 acceleration; /* Through the last step. */

    double passed_at;          /* The step at which it was nearest to its target, in seconds. */
    aim_vec3 passing_velocity; /* At that step. */
    aim_vec3 target_at_end;    /* Where its target was when the shot got its outcome. */
} game_projectile;

/* The nth projectile to be launched, counting from 0, is at n % MAX_PROJECTILES. */
typedef struct projectile_ring {
    game_projectile at[MAX_PROJECTILES];
    long launched;
    long stopped;     /* The first this many projectiles have all stopped. */
    hash_table slots; /* Gives an index in `at`, by a shot's id in the world. */

    early_endings early; /* Since the shots last flew. */
} projectile_ring;

/* A player's shot. It hurts turrets, passes through bodies, and is not in the log. */
typedef struct player_bullet {
    int body; /* The index of the player who fired. */
    aim_shot aim;
    double fired_at;
    bool flying, hit; /* A beam never flies: it goes from aim.origin to `position` at once. */
    aim_vec3 position,
        previous; /* Where the bullet is or stopped, and where it was a step before. */
    double stopped_at;
} player_bullet;

/* The nth bullet to be fired, counting from 0, is at n % MAX_BULLETS. */
typedef struct bullet_ring {
    player_bullet at[MAX_BULLETS];
    long fired, hits;
} bullet_ring;

/* How many of a ring's slots, from the first, have been filled. */
int projectiles_used(const projectile_ring *projectiles);
int bullets_used(const bullet_ring *bullets);

/* Where a shot of a scene passed its target: x is to the target's right, and y is ahead of it. */
aim_vec3 shot_side(const run_shot *shot);

/* The seconds after its launch at which a shot stops if it meets nothing. */
double longest_flight(const aim_weapon *weapon, const aim_shot *aim);

/* The same or, if a shot that falls is sooner, when it comes down to the height of `target`. */
double flight_length(const aim_weapon *weapon, const aim_shot *aim, aim_vec3 target);

/* Whether that flight ends before it gets to `target`, as opposed to going wide. */
bool shot_falls_short(const aim_weapon *weapon, const aim_shot *aim, aim_vec3 target);

/* The same for a shot of the game's that has ended. False once the ring has lost its projectile. */
bool projectile_fell_short(const projectile_ring *projectiles, const run_shot *shot);

/* ---- The game ---- */

/* All zero is a game that logs no messages, reads scripts from disk, and can play endlessly. */
typedef struct game_options {
    void *user; /* Passed to the two callbacks, which are as in aim_world_def. */
    void (*log)(void *user, const aim_message *message);
    ptrdiff_t (*read_file)(void *user, const char *path, char *buffer, size_t capacity);
    bool keeps_every_shot; /* Otherwise the log of shots keeps the last MAX_LOGGED_SHOTS. */
} game_options;

typedef enum wave_phase {
    WAVES_NONE,    /* The scene has no waves, and is endless. */
    WAVES_WAITING, /* The game waits for a player to do something, or for game_begin_waves. */
    WAVES_PAUSE,   /* A wave's text is showing, and its turrets are about to come. */
    WAVES_FIGHTING,
    WAVES_WON,
    WAVES_LOST
} wave_phase;

typedef struct wave_progress {
    wave_phase phase;
    int wave;     /* The present wave, from 1; or 0 before the first. */
    double since; /* When this phase began. */
} wave_progress;

typedef struct scene_game {
    /* The scene, with the changes that have been made in play. turrets[i] plays scene.turrets[i],
     * and bodies[i] plays scene.bodies[i]. The field's walls may be changed between steps. */
    scene_def scene;
    game_options options;
    aim_world *world;
    long step;           /* How many steps have been played. */
    bool time_is_up;     /* The shots in the air fly on, but no turret acts or comes on. */
    bool hushed;         /* While this is set, what scripts print is dropped. */
    bool setting_params; /* While this is set, a refusal goes to the caller and is not logged. */

    game_body bodies[MAX_BODIES];
    game_turret turrets[MAX_TURRETS];
    int next_id;                          /* For the next turret to be added. */
    path_list scripts;                    /* Each is loaded once, however many turrets run it. */
    aim_behaviour behaviours[MAX_LISTED]; /* The handle of each of `scripts`. */
    wave_progress waves;
    bullet_ring bullets;
    projectile_ring projectiles;

    shot_log log;       /* The turrets' shots. To keep it longer than the game, copy and zero it. */
    bool out_of_memory; /* A shot was dropped, because the log had no memory for it. */
} scene_game;

scene_game *game_create(const scene_def *scene,
                        game_options options); /* NULL if memory runs out. */
void game_destroy(scene_game *game);

static inline double game_time(const scene_game *game) {
    return (double)game->step * STEP;
}

/* The weapon with which a turret fires this tag, as its script's :arm() has set it. */
scene_weapon game_weapon(const scene_game *game, int index, const char *tag);

/* ---- Playing ---- */

/* Plays one step, with the input of the first player and of the partner. A player who moves, fires
 * or dashes takes over from the autopilot, and from then on strafes. */
void game_play(scene_game *game, const player_input inputs[MAX_PLAYERS]);

/* Plays one step in which the only input is the first player's `move`. */
void game_step(scene_game *game, aim_vec3 stick);

/* Plays a new game that keeps every shot, with no one at the controls. Play ends after `seconds`,
 * or when the waves are won or lost, or when the log holds more than `most_shots`. The shots that
 * are then open are followed to their ends, and no turret fires meanwhile. Play stops at
 * once if the log callback sets *failed. Returns the phase that the waves were in when play ended.
 * The game cannot be played on afterwards. */
wave_phase game_play_unattended(scene_game *game, double seconds, size_t most_shots,
                                const bool *failed);

/* Refreshes each turret's `preview`, for drawing barrels and aim points. */
void game_preview(scene_game *game);

/* ---- Waves ---- */

void game_begin_waves(scene_game *game); /* Ends WAVES_WAITING, and does nothing in other phases. */
void game_advance_waves(
    scene_game *game); /* Moves to the next phase if it is due, as a step does. */
bool game_is_over(const scene_game *game); /* Whether the waves are won or lost. */

/* The line to show now: the scene's `start`, a wave's `text`, `won` or `lost`; or else `about`. */
const char *game_caption(const scene_game *game);

/* ---- Changing a game in play. An `index` is a place in `turrets`. ---- */

int game_partner(const scene_game *game); /* The second player's index in `bodies`, or -1. */
void game_add_partner(
    scene_game *game); /* Adds a copy of the first player, if it has no partner. */

int game_add_turret(scene_game *game, const turret_def *def); /* The index, or -1 if no room. */
void game_remove_turret(scene_game *game, int index);
int game_find_turret(const scene_game *game, int id); /* The index, or -1 if it was removed. */

void game_move_turret(scene_game *game, int index, aim_vec3 position); /* Moves its start too. */
void game_set_script(scene_game *game, int index, const char *path);   /* Its params stay. */
void game_set_weapon(scene_game *game, int index, int weapon); /* In WEAPONS, or CUSTOM_WEAPON. */

/* Gives the turret a new shooter, and so a new `self`, with its starting health and a new score. */
void game_restart_turret(scene_game *game, int index);

/* Starts the turret's score afresh. The shots that are in the air will not count toward it. */
void game_restart_score(scene_game *game, int index);

/* Hands the turret's `params` and `tuned` to the library. If one is refused, this is false and
 * `why` names it. That is the only report of a refused param, which is never logged. */
bool game_apply_params(scene_game *game, int index, message_text *why);

/* False if no turret's script has the scene's preset. While any script has an error this is true,
 * since that script may have the preset. */
bool game_check_preset(const scene_game *game, message_text *why);

#endif
