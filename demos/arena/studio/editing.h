/* Adds a turret, and changes or removes the selected one. */
#ifndef ARENA_EDITING_H
#define ARENA_EDITING_H

#include "studio.h"

TurretDef *studio_selected_def(const Studio *studio); /* NULL if none is selected. */

/* The preset in use if the selected turret's own file has it, or else "". */
const char *studio_selected_preset(Studio *studio);

void studio_apply(Studio *studio); /* After a change to that def's params or health. */

void studio_set_health(Studio *studio, double health);
void studio_move_turret(Studio *studio, Vec position);
void studio_set_script(Studio *studio, const char *path);
void studio_set_weapon(Studio *studio, int weapon);
void studio_add_turret(Studio *studio, const char *script, Vec position);
void studio_remove_turret(Studio *studio);

#endif
