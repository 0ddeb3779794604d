/* Write: puts tuned values into a script, as its params' defaults or as a preset's values. The
 * arena's Write and tune --write both use it. */
#ifndef PLAYTEST_WRITE_H
#define PLAYTEST_WRITE_H

#include "playtest/scene/scene.h"

/* Changes these values and no other byte, or else changes nothing and says why. `loaded` is the
 * source of the version that was tuned, and a file that no longer holds that source is left alone.
 * `preset` is "" for the defaults. A preset's table gains any key that it lacks. */
bool write_values(const char *path, file_bytes loaded, const char *preset,
                  const override_list *values, message_text *why);

/* As write_values for one value, but the preset then names the param even if the default has the
 * same value, and a preset that the script lacks is added. */
bool write_param(const char *path, file_bytes loaded, const char *preset,
                 const param_override *change, message_text *why);

/* Whether this file itself defines the preset, so that Write can change the preset's values there.
 * A preset that the script has only through `require` is in another file. This loads the script a
 * few times, so do not ask in every frame. */
bool write_can_reach_preset(const char *path, file_bytes loaded, const char *preset);

#endif
