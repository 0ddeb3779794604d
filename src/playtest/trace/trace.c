/* A trace: recorded movement. */
#include "playtest/trace/trace.h"

#include <stdlib.h>

double trace_seconds(const trace *recording) {
    return recording->rows[recording->count - 1].time - recording->rows[0].time;
}

void trace_free(trace *recording) {
    free(recording->rows);
    *recording = (trace){0};
}
