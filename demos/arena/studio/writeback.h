/* Writes tuned values back into a script, as the new defaults of its params. */
#ifndef ARENA_WRITEBACK_H
#define ARENA_WRITEBACK_H

#include "playtest/files.h"
#include "playtest/scene/scene.h"

/* Changes those numbers and no other byte, or changes nothing and says why. `loaded` is the source
 * of the running version: a file that differs from it is left alone. */
bool write_back(const char *path, Bytes loaded, const Values *values, Message *why);

#endif
