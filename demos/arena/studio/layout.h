/* Laying out: the game held at its start, while walls and starting places are changed. */
#ifndef ARENA_LAYOUT_H
#define ARENA_LAYOUT_H

#include "studio.h"

void studio_toggle_layout(Studio *studio); /* Either way, the scene starts again. */

/* To numbers that a person would type: a turret's place finely, and a wall's more coarsely. */
Vec round_place(const Field *field, Vec place);

/* These give the selected wall, or a new one, two opposite corners. It is kept on the field. */
void studio_add_wall(Studio *studio, Vec from, Vec to);
void studio_shape_wall(Studio *studio, Vec from, Vec to);

void studio_move_wall(Studio *studio, Vec low); /* By its bottom left corner. */
void studio_remove_wall(Studio *studio);
void studio_move_body(Studio *studio, int index, Vec start);

#endif
