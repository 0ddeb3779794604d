/* Writes a row of a trace for each step. */
#include "recorder.h"

#include <errno.h>
#include <string.h>

#include "playtest/trace/read.h"

static bool cannot_record(const Recorder *recorder, Message *why) {
    return fail(why, "cannot record to %s: %s", recorder->path.text, strerror(errno));
}

bool recorder_follow(const Recorder *recorder, aim_world *world, Message *why) {
    return !recorder->file || aim_world_record(world, recorder->fight_path.text) == AIM_OK ||
           fail(why, "%s", aim_world_error(world));
}

bool recorder_start(Recorder *recorder, const char *folder, aim_world *world, Message *why) {
    *recorder = (Recorder){0};
    for (long number = 1; !recorder->file; number++) {
        recorder->path = path_of("%s/arena-%ld.csv", folder, number);
        recorder->fight_path = path_of("%s/arena-%ld.aimrec", folder, number);
        if (path_exists(recorder->fight_path.text)) continue;
        recorder->file = file_create(recorder->path.text);
        if (!recorder->file && errno != EEXIST) return cannot_record(recorder, why);
    }
    fputs(TRACE_VERSION_LINE "\nt,x,y\n", recorder->file);
    return recorder_follow(recorder, world, why);
}

bool recorder_add(Recorder *recorder, Vec position, aim_world *world, Message *why) {
    double time = (double)recorder->rows++ * STEP;
    /* Flushing each row leaves a whole trace behind, however the program ends. */
    fprintf(recorder->file, "%.9f,%.6f,%.6f\n", time, position.x, position.y);
    if (fflush(recorder->file) == 0) return true;
    cannot_record(recorder, why);
    Message ignored;
    recorder_stop(recorder, world, &ignored);
    return false;
}

bool recorder_stop(Recorder *recorder, aim_world *world, Message *why) {
    aim_world_record(world, NULL);
    bool ok = fclose(recorder->file) == 0;
    recorder->file = NULL;
    return ok || cannot_record(recorder, why);
}
