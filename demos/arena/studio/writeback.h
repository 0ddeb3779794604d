/* Writes tuned values back into a script, as its params' defaults or a preset's values. */
#ifndef ARENA_WRITEBACK_H
#define ARENA_WRITEBACK_H

#include "playtest/files.h"
#include "playtest/scene/scene.h"

/* Changes those values and no other byte, or changes nothing and says why. `loaded` is the source
 * of the running version: a file that differs from it is left alone. `preset` is "" for the
 * defaults; a key that its table lacks is added. */
bool write_back(const char *path, Bytes loaded, const char *preset, const Values *values,
                Message *why);

#endif
