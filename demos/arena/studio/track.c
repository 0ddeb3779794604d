/* Keeps the player's recent movement, and reads tracks from trace files. */
#include "track.h"

#include "playtest/trace/read.h"

#define FIT_MARGIN 70. /* Keeps a fitted trace clear of the turrets at the edge. */

void history_add(History *history, Vec position) {
    const Vec *last = &history->ring[(history->count + HISTORY_STEPS - 1) % HISTORY_STEPS];
    if (distance(*last, position) > 0) history->still = 0;
    if (history->still == STEPS_PER_SECOND) return;
    history->still++;
    history->ring[history->count++ % HISTORY_STEPS] = position;
}

void history_copy(const History *history, Track *track) {
    track->count = history->count < HISTORY_STEPS ? (int)history->count : HISTORY_STEPS;
    track->scale = 1;
    track->cut = false;
    for (int i = 0; i < track->count; i++)
        track->at[i] = history->ring[(history->count - track->count + i) % HISTORY_STEPS];
}

double track_seconds(const Track *track) {
    return track->count * STEP;
}

static void resample(Track *track, const trace *recording) {
    const trace_row *first = recording->rows, *last = first + recording->count - 1, *row = first;
    /* The half step allows for times that were rounded when they were written. */
    double steps = floor((last->time - first->time) / STEP + 0.5) + 1;
    track->cut = steps > TRACK_STEPS;
    track->count = track->cut ? TRACK_STEPS : (int)steps;
    for (int i = 0; i < track->count; i++) {
        double time = first->time + i * STEP;
        while (row + 1 < last && row[1].time < time) row++;
        double share = clamp((time - row->time) / (row[1].time - row->time), 0, 1);
        Vec at = between(row->position, row[1].position, share);
        track->at[i] = xy(at.x, at.y);
    }
}

static void fit(Track *track) {
    Vec low = track->at[0], high = low;
    for (int i = 1; i < track->count; i++) {
        low = xy(fmin(low.x, track->at[i].x), fmin(low.y, track->at[i].y));
        high = xy(fmax(high.x, track->at[i].x), fmax(high.y, track->at[i].y));
    }
    track->scale = 1;
    if (fmax(-low.x, high.x) <= FIELD_HALF_WIDTH && fmax(-low.y, high.y) <= FIELD_HALF_HEIGHT)
        return;

    Vec centre = between(low, high, 0.5), half = minus(high, centre);
    double overflow =
        fmax(half.x / (FIELD_HALF_WIDTH - FIT_MARGIN), half.y / (FIELD_HALF_HEIGHT - FIT_MARGIN));
    track->scale = 1 / fmax(overflow, 1);
    for (int i = 0; i < track->count; i++)
        track->at[i] = times(minus(track->at[i], centre), track->scale);
}

bool track_load(Track *track, const char *path, Message *why) {
    trace recording;
    trace_error error;
    if (!trace_read(path, &recording, &error)) return fail(why, "%s", error.text);
    double seconds = recording.rows[recording.count - 1].time - recording.rows[0].time;
    bool long_enough = seconds >= SHORTEST_TRACK * STEP;
    if (long_enough) {
        resample(track, &recording);
        fit(track);
    }
    trace_free(&recording);
    return long_enough || fail(why, "%s: it lasts %.2g s, and a ghost needs %d s or more", path,
                               seconds, SHORTEST_TRACK / STEPS_PER_SECOND);
}
