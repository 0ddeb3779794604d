/* A game with walls, which flies its own shots and reports them. Its player follows a trace. */
#ifndef TESTS_WALLED_GAME_H
#define TESTS_WALLED_GAME_H

#include "playtest/score.h"
#include "playtest/trace.h"

enum { WALL_GRID = 160 };

typedef struct walled_level {
    const trace *route;
    aim_vec3 corner;
    bool solid[WALL_GRID][WALL_GRID];
    bool has_corridors;
} walled_level;

/* With corridors, most ground that the player never treads is solid, and shooters stand where the
 * player has been. Without, pillars stand anywhere, and shooters fire from all round. */
void walled_level_build(walled_level *level, const trace *route, bool corridors);

/* Plays the level, and adds its hits and misses to `total`. Records to the path `recording`, unless
 * that is NULL. */
void walled_game_play(const walled_level *level, const char *behaviour, const char *recording,
                      score *total);

#endif
