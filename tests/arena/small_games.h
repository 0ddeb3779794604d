/* Small games to record, in which players run round a pillared room under fire. */
#ifndef TESTS_ARENA_SMALL_GAMES_H
#define TESTS_ARENA_SMALL_GAMES_H

#include "aimkit.h"

enum { MOST_PLAYERS = 4, MOST_ENEMIES = 20, TICKS_A_SECOND = 60 };

typedef struct small_game_def {
    const char *name;
    aim_vec3 right, ahead, up; /* The room's axes, in the game's space. */
    double unit;               /* A player's radius. The room is 80 by 50 radii. */
    double jump;               /* How high players leap, in radii. */
    int players, enemies;
    bool side_on, has_walls, stands_still;
    bool has_shield; /* The game referees, and a shield that aimkit cannot see stops most shots. */
} small_game_def;

/* "flat", "jumps", "side", "crowd", "still" or "shielded". NULL for any other name. */
const small_game_def *small_game_named(const char *name);

typedef struct small_game {
    small_game_def def;
    aim_world *world;
    aim_target players[MOST_PLAYERS];
    aim_shooter enemies[MOST_ENEMIES];
    aim_behaviour behaviours[MOST_ENEMIES];
    int behaviour_count;
    long ticks;
    void (*on_shot)(const aim_shot *shot);
} small_game;

/* The enemies take the scripts in turn. The world keeps a pointer to *game, so do not move it.
 * Returns false if the game cannot be recorded. */
bool small_game_open(small_game *game, const small_game_def *def, const char *recording,
                     const char *const *scripts, int script_count);
void small_game_new_level(small_game *game);
void small_game_play(small_game *game, double seconds);
void small_game_close(small_game *game);

aim_vec3 small_game_player_at(const small_game *game, int player, double time);

#endif
