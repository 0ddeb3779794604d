/* A trace: recorded movement. */
#include "playtest/trace/trace.h"

#include <stdlib.h>

void trace_free(trace *recording) {
    free(recording->rows);
    *recording = (trace){0};
}
