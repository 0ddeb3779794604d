/* A scene in play, and the changes that can be made to it. It is an ordinary host. */
#ifndef SCENE_GAME_H
#define SCENE_GAME_H

#include "playtest/scene/turret.h"

/* What a game asks of its owner. Either may be NULL. */
typedef struct GameHooks {
    void *user;
    void (*log)(void *user, const aim_message *message);
    ptrdiff_t (*read_file)(void *user, const char *path, char *buffer, size_t capacity);
} GameHooks;

typedef struct Game {
    Scene scene; /* As edited so far; turrets[i] plays scene.turrets[i], and so on. */
    GameHooks hooks;
    aim_world *world;
    long step;
    bool hushed; /* What scripts print is dropped. */

    Body bodies[MAX_BODIES];

    Turret turrets[MAX_TURRETS];
    int next_id;
    PathList scripts; /* Each is loaded once, however many turrets run it. */
    aim_behaviour behaviours[MAX_LISTED];

    Shots shots;
} Game;

Game *game_create(const Scene *scene, GameHooks hooks); /* NULL if memory runs out. */
void game_destroy(Game *game);
double game_time(const Game *game);
Moment game_moment(const Game *game);

/* Below, `index` is a place in `turrets`. */

int game_add_turret(Game *game, const TurretDef *def); /* Its index, or -1 if the field is full. */
void game_remove_turret(Game *game, int index);
int game_find_turret(const Game *game, int id); /* Its index, or -1 if it is gone. */

void game_set_script(Game *game, int index, const char *path);
void game_set_weapon(Game *game, int index, int weapon);

/* As turret_restart, turret_apply and hit_rate_restart. */
void game_restart_turret(Game *game, int index);
bool game_apply_params(Game *game, int index, Message *why);
void game_restart_tally(Game *game, int index);

#endif
