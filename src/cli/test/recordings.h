/* Plays a recording for a test. */
#ifndef CLI_TEST_RECORDINGS_H
#define CLI_TEST_RECORDINGS_H

#include "cli/test/request.h"
#include "cli/test/results.h"

/* False for a faulty script or file. */
bool play_recording(request *asked, results *all, Message *why);

#endif
