/* Brings a trace's bytes to 8-bit text. */
#ifndef PLAYTEST_TRACE_ENCODING_H
#define PLAYTEST_TRACE_ENCODING_H

#include "playtest/trace/input.h"

/* Turns input->rest into 8-bit text with no byte-order mark. If that takes a copy, it is left in
 * *copy for the caller to free, even after a failure. */
bool trace_decode(trace_input *input, char **copy);

#endif
