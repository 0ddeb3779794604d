/* The ghost, the recorder, and comparisons on the same movement. */
#include <stdarg.h>

#include "studio.h"

/* The ghost's track if it is running, or else the latest play. False if there is too little. */
static bool take_track(Studio *studio) {
    if (!studio->ghosting) history_copy(&studio->history, &studio->track);
    return studio->track.count >= SHORTEST_TRACK;
}

void compare_before(Studio *studio) {
    Comparison *comparison = &studio->comparison;
    *comparison = (Comparison){.scored = take_track(studio)};
    if (!comparison->scored) return;
    comparison->seconds = track_seconds(&studio->track);
    comparison->before = replay(studio->sim, &studio->track, &studio->snapshot);
    comparison->after = comparison->before;
}

void compare_after(Studio *studio, const char *format, ...) {
    Comparison *comparison = &studio->comparison;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(comparison->change, sizeof comparison->change, format, arguments);
    va_end(arguments);
    comparison->paired = comparison->scored;
    /* Even with nothing to score, this puts a newly chosen script in the snapshot. */
    const Track *track = comparison->scored ? &studio->track : NULL;
    comparison->after = replay(studio->sim, track, &studio->snapshot);
}

void compare_report(Studio *studio) {
    const Comparison *comparison = &studio->comparison;
    Tally before = score_of(&comparison->before, studio->selected);
    Tally after = score_of(&comparison->after, studio->selected);
    if (comparison->paired)
        studio_say(studio, "%s: %s hit %d of %d before, %d of %d after", comparison->change,
                   studio->selected == NOBODY ? "all turrets" : "this turret", before.hits,
                   before.shots, after.hits, after.shots);
    else if (comparison->change[0])
        studio_say(studio, "%s", comparison->change);
}

static void start_ghost(Studio *studio) {
    studio->ghosting = true;
    studio->paused = false;
    studio->ghost_step = studio->track.count - 1;
    compare_before(studio);
}

void studio_toggle_ghost(Studio *studio) {
    if (studio->ghosting) {
        studio->ghosting = false;
        studio_say(studio, "Ghost off");
    } else if (take_track(studio)) {
        start_ghost(studio);
        studio_say(studio, "Ghost: looping the last %.0f s. Move to take over.",
                   track_seconds(&studio->track));
    } else {
        studio_say(studio, "Move about for a few seconds first: the ghost repeats your movement");
    }
}

bool studio_load_ghost(Studio *studio, const char *path) {
    Message why;
    if (!track_load(&studio->track, path, &why)) {
        studio_complain(studio, &why);
        return false;
    }
    start_ghost(studio);
    char scaled[48] = "";
    if (studio->track.scale != 1)
        print_to(scaled, sizeof scaled, ", scaled by %.2g to fit", studio->track.scale);
    studio_say(studio, "Ghost: looping %s%.0f s of %s%s", studio->track.cut ? "the first " : "",
               track_seconds(&studio->track), path_name(path), scaled);
    return true;
}

void studio_toggle_recording(Studio *studio) {
    Recorder *recorder = &studio->recorder;
    Message why;
    bool stopping = recorder->file != NULL;
    if (!(stopping ? recorder_stop(recorder, &why) : recorder_start(recorder, ".", &why)))
        studio_complain(studio, &why);
    else if (stopping)
        studio_say(studio, "Recorded %.1f s to %s", (double)recorder->rows * STEP,
                   recorder->path.text);
    else
        studio_say(studio, "Recording to %s", recorder->path.text);
}
