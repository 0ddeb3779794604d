/* A scene in play, and the changes that can be made to it. It is an ordinary host. */
#ifndef SCENE_GAME_H
#define SCENE_GAME_H

#include "playtest/scene/bullets.h"

/* What a game asks of its owner. Any may be NULL. */
typedef struct GameHooks {
    void *user;
    void (*log)(void *user, const aim_message *message);
    ptrdiff_t (*read_file)(void *user, const char *path, char *buffer, size_t capacity);
    void (*fired)(void *user, const Shot *shot);  /* As it is launched... */
    void (*judged)(void *user, const Shot *shot); /* ...and once it has its outcome. */
    void (*held)(void *user, int turret, const aim_held *held); /* By the turret's index. */
} GameHooks;

typedef enum Stage {
    STAGE_ENDLESS, /* The scene has no waves. */
    STAGE_START,   /* It waits for a player to do something, or for fight_begin. */
    STAGE_PAUSE,   /* Before a wave. */
    STAGE_WAVE,
    STAGE_WON,
    STAGE_LOST
} Stage;

typedef struct Progress {
    Stage stage;
    int wave;     /* From 1; 0 before the first. */
    double since; /* When this stage began. */
} Progress;

typedef struct Game {
    Scene scene; /* As edited so far; turrets[i] plays scene.turrets[i], and so on.
                  * Its field's walls may be changed during play. */
    GameHooks hooks;
    aim_world *world;
    long step;
    bool hushed;         /* What scripts print is dropped. */
    bool setting_params; /* A refusal goes to the caller, and not to the log. */

    Body bodies[MAX_BODIES];

    Turret turrets[MAX_TURRETS];
    int next_id;
    PathList scripts; /* Each is loaded once, however many turrets run it. */
    aim_behaviour behaviours[MAX_LISTED];

    Progress fight;
    Bullets bullets; /* The players'... */
    Shots shots;     /* ...and the turrets'. */
} Game;

Game *game_create(const Scene *scene, GameHooks hooks); /* NULL if memory runs out. */
void game_destroy(Game *game);
double game_time(const Game *game);
Moment game_moment(const Game *game);

int game_partner(const Game *game); /* The second player's place in `bodies`, or -1. */
void game_add_partner(Game *game);  /* One like you, beside you, unless there is one. */

/* Below, `index` is a place in `turrets`. */

int game_add_turret(Game *game, const TurretDef *def); /* Its index, or -1 if the field is full. */
void game_remove_turret(Game *game, int index);
int game_find_turret(const Game *game, int id); /* Its index, or -1 if it is gone. */

void game_enter_turret(Game *game, int index);              /* For one that is not present. */
void game_move_turret(Game *game, int index, Vec position); /* And its start. */
void game_set_script(Game *game, int index, const char *path);
void game_set_weapon(Game *game, int index, int weapon); /* In WEAPONS, or CUSTOM_WEAPON. */

/* False if no turret's script has the scene's preset. A script with a fault may yet have it. */
bool game_check_preset(const Game *game, Message *why);

/* As turret_restart, turret_apply and hit_rate_restart. A refused param is not logged: only
 * game_apply_params tells of it. */
void game_restart_turret(Game *game, int index);
bool game_apply_params(Game *game, int index, Message *why);
void game_restart_tally(Game *game, int index);

#endif
