/* Reads a scene's turrets, and the waves that bring more. */
#ifndef SCENE_TURRET_TABLE_H
#define SCENE_TURRET_TABLE_H

#include "playtest/scene/reader.h"

/* Read the waves, the players and then the turrets: the defaults of each depend on the last. */
void read_waves(Reader *reader);
void read_turrets(Reader *reader);

#endif
