/* libFuzzer entry: any bytes give the trace that trace.h promises, or a refusal with a cause. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/trace.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
    if (!holds) abort();
}

static bool is_usable(double value) {
    return fabs(value) <= AIM_HUGE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trace recording;
    message_text error = {{0}};
    if (!trace_parse("fuzz", data, size, &recording, &error)) {
        require(recording.rows == NULL && recording.count == 0);
        require(strncmp(error.text, "fuzz:", 5) == 0 && strchr(error.text, '\n') == NULL);
        return 0;
    }
    require(recording.count >= 2);
    for (size_t i = 0; i < recording.count; i++) {
        trace_row row = recording.rows[i];
        require(is_usable(row.time) && is_usable(row.position.x));
        require(is_usable(row.position.y) && is_usable(row.position.z));
        require(i == 0 || row.time > recording.rows[i - 1].time);
    }
    trace_free(&recording);
    return 0;
}
