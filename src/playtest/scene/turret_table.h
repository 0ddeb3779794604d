/* Reads a scene's turrets, and the waves that bring more. */
#ifndef SCENE_TURRET_TABLE_H
#define SCENE_TURRET_TABLE_H

#include "playtest/scene/reader.h"

void read_waves(Reader *reader); /* Before the players, whose defaults depend on them... */
void read_turrets(
    Reader *reader); /* ...and this after, since the turrets' depend on the players. */

#endif
