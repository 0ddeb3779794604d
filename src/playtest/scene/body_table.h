/* Reads a scene's players, creeps and allies. */
#ifndef SCENE_BODY_TABLE_H
#define SCENE_BODY_TABLE_H

#include "playtest/scene/reader.h"

void read_bodies(Reader *reader);

#endif
