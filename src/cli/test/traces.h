/* Plays a behaviour against a trace for a test. */
#ifndef CLI_TEST_TRACES_H
#define CLI_TEST_TRACES_H

#include "cli/test/request.h"
#include "cli/test/results.h"

/* False for a faulty script or file. */
bool play_trace(request *asked, results *all, Message *why);

#endif
