/* Decides which of a scene's turrets the behaviours that a call names will play. */
#ifndef CLI_CASTING_H
#define CLI_CASTING_H

#include "cli/scene_runs.h"

/* Completes the request of each of `count` behaviours or, if that is 0, the one request for the
 * scene as it stands. Complains if the scene is faulty, or if the call leaves the choice unclear.
 */
cli_exit cast_scene(const command_line *call, scene_request *requests, size_t count);

#endif
