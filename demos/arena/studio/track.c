/* Keeps the player's recent movement, and reads tracks from trace files. */
#include "track.h"

#include "playtest/scene/step.h"
#include "playtest/trace/read.h"

#define FIT_MARGIN 70. /* Keeps a fitted trace clear of the turrets at the edge. */

static Input deed_of(const Body *body, long step) {
    long interval = lround(body->def->weapon.physics.interval / STEP);
    return (Input){.placed = true,
                   .place = body->position,
                   .aim = polar(body->facing, 1),
                   .trigger = body->fires_again > 0 && body->fires_again == step + interval};
}

static bool did_something(const Input *deed, const Input *last) {
    return deed->trigger || distance(deed->place, last->place) > 0;
}

void history_add(History *history, const Game *game) {
    if (game->fight.stage == STAGE_WAVE && game->fight.since == game_time(game))
        history->count = history->still = 0;
    Deeds deeds = {{deed_of(&game->bodies[YOU], game->step)}};
    int partner = game_partner(game);
    if (partner >= 0 && game->bodies[partner].taken_over)
        deeds.by[1] = deed_of(&game->bodies[partner], game->step);
    const Deeds *last = &history->ring[(history->count + HISTORY_STEPS - 1) % HISTORY_STEPS];
    for (int i = 0; i < MAX_PLAYERS; i++)
        if (did_something(&deeds.by[i], &last->by[i])) history->still = 0;
    if (history->still == STEPS_PER_SECOND) return;
    history->still++;
    history->ring[history->count++ % HISTORY_STEPS] = deeds;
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

void track_play(const Track *track, int step, Game *game) {
    Pilot pilot = game->bodies[YOU].pilot;
    game_play(game, track->at[step].by);
    game->bodies[YOU].pilot = pilot; /* A recorded shot takes over from nobody. */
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
        Vec at = ak_lerp(row->position, row[1].position, share);
        track->at[i] = (Deeds){{{.placed = true, .place = xy(at.x, at.y)}}};
    }
}

static void fit(Track *track, const Field *field) {
    Vec low = track_place(track, 0), high = low;
    for (int i = 1; i < track->count; i++) {
        Vec at = track_place(track, i);
        low = xy(fmin(low.x, at.x), fmin(low.y, at.y));
        high = xy(fmax(high.x, at.x), fmax(high.y, at.y));
    }
    track->scale = 1;
    if (field_holds(field, low, 0) && field_holds(field, high, 0)) return;

    Vec centre = ak_lerp(low, high, 0.5), half = ak_sub(high, centre);
    Vec room = xy(field->half.x * (1 - FIT_MARGIN / FIELD_HALF_WIDTH),
                  field->half.y * (1 - FIT_MARGIN / FIELD_HALF_HEIGHT));
    track->scale = 1 / fmax(fmax(half.x / room.x, half.y / room.y), 1);
    for (int i = 0; i < track->count; i++)
        track->at[i].by[0].place = ak_scale(ak_sub(track_place(track, i), centre), track->scale);
}

bool track_load(Track *track, const char *path, const Field *field, Message *why) {
    trace recording;
    trace_error error;
    if (!trace_read(path, &recording, &error)) return fail(why, "%s", error.text);
    double seconds = recording.rows[recording.count - 1].time - recording.rows[0].time;
    bool long_enough = seconds >= SHORTEST_TRACK * STEP;
    if (long_enough) {
        resample(track, &recording);
        fit(track, field);
    }
    trace_free(&recording);
    return long_enough || fail(why, "%s: it lasts %.2g s, and a ghost needs %d s or more", path,
                               seconds, SHORTEST_TRACK / STEPS_PER_SECOND);
}
