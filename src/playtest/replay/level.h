/* What a recording knows of the game's levels, so that a replay can answer a ray that the game was
 * never asked. A recording of format 2 has a survey of each level. One of format 1 has only the
 * spots at which the game's rays met a wall, and sight lines. Places have the world's shifts
 * undone. */
#ifndef PLAYTEST_REPLAY_LEVEL_H
#define PLAYTEST_REPLAY_LEVEL_H

#include "playtest/replay/roster.h"
#include "record/lattice.h"

/* ---- Spots on walls, for plots and for a recording that has no survey ---- */

typedef struct wall_spot {
    aim_vec3 at;
    uint32_t level;
} wall_spot;

/* One spot is kept for each cell of a grid. */
typedef struct known_walls {
    LIST(wall_spot) spots;
    hash_table cells; /* Gives the index of the spot in a cell. */
    double cell;      /* The length of a cell's side; 0 until the game has a target to scale by. */
} known_walls;

/* Casts a ray at the spots of one level, with a result as for aim_world_def.ray_cast. */
double walls_cast(const known_walls *walls, uint32_t level, aim_vec3 from, aim_vec3 to);

/* ---- Surveys ---- */

/* A brick has a new version whenever one of its walls was seen to have moved. */
typedef struct brick_version {
    double since;
    ak_brick_walls walls;
} brick_version;

typedef LIST(brick_version) brick_history;

typedef struct level_survey {
    ak_lattice lattice; /* Its cell is 0 if there is no survey. */
    LIST(brick_history) bricks;
    hash_table keys; /* Gives an index in `bricks`. */
} level_survey;

/* Casts a ray at the level as it was at this time. What the game surveyed only later counts too. */
double survey_cast(const level_survey *survey, double time, aim_vec3 from, aim_vec3 to);

/* ---- Plans of a survey, to draw ---- */

/* A piece of wall from one end to the other, or a piece of level floor from corner to corner. */
typedef struct plan_piece {
    aim_vec3 from, to;
    double height; /* Along `up`. */
} plan_piece;

typedef LIST(plan_piece) plan_list;

/* These two add to a list, as the level was at `time`. They are false if memory runs out. */

/* The lines along which a plane through a place cuts the walls. The plane is level or, from the
 * side, upright. */
bool survey_section(const level_survey *survey, double time, aim_vec3 through, bool from_side,
                    plan_list *lines);

/* The floors between two heights, lowest first. */
bool survey_floors(const level_survey *survey, double time, double low, double high,
                   plan_list *floors);

/* ---- Storeys ---- */

/* The part of a level that a body stands in. With no survey, that is all of the level. */
typedef struct level_storey {
    const level_survey *survey;
    double time;
    aim_vec3 middle; /* Where the body's centre would be if it stood on the floor below it. */
    double half_height;
} level_storey;

level_storey survey_storey(const level_survey *survey, double time, aim_vec3 at,
                           double half_height);

/* Whether a place is near the storey's height, or has no floor or ceiling between it and that. */
bool storey_holds(const level_storey *storey, aim_vec3 at);

/* ---- Both ---- */

typedef LIST(level_survey) survey_list; /* By the roster's `beginnings`. */

/* NULL if the recording has no survey for that part of the game. */
const level_survey *survey_of(const survey_list *surveys, uint32_t beginnings);

/* Give this every record, after the roster has read it. False if memory runs out. */
bool level_read(known_walls *walls, survey_list *surveys, const game_roster *roster, aim_vec3 up,
                const ak_record *record);
void level_free(known_walls *walls, survey_list *surveys);

#endif
