/* Plays a scene for a test. */
#ifndef CLI_TEST_SCENES_H
#define CLI_TEST_SCENES_H

#include "cli/test/request.h"
#include "cli/test/results.h"

/* False for a faulty script or file. */
bool play_scene(request *asked, results *all, Message *why);

#endif
