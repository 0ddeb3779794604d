/* A trace: recorded movement. */
#include "playtest/trace/trace.h"

#include <stdlib.h>

double trace_seconds(const trace *movement) {
    return movement->rows[movement->count - 1].time - movement->rows[0].time;
}

void trace_free(trace *movement) {
    free(movement->rows);
    *movement = (trace){0};
}
