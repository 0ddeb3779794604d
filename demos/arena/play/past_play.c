/* Keeps what the players did so that it can be played again: in memory for the last 20 seconds,
 * from a trace's file, or to files when the designer records. */
#include "play/play_session.h"

#include <errno.h>
#include <string.h>

#include "playtest/trace.h"

/* On the default field, a fitted trace stays this far from the edge, where the turrets stand. */
#define FIT_MARGIN 70.

/* ---- Recent play ---- */

/* A body fired in this step if its weapon will be ready again exactly one interval from now. */
static player_input input_of(const game_body *body, long step) {
    long interval = lround(body->def->weapon.physics.interval / STEP);
    return (player_input){.placed = true,
                          .place = body->position,
                          .aim = polar(body->facing, 1),
                          .trigger = body->fires_again > 0 && body->fires_again == step + interval};
}

/* Doing nothing is cut to one second, so that reaching for the mouse does not push the play out of
 * the ring. Each wave starts the ring afresh. */
void recent_play_add(recent_play *recent, const scene_game *game) {
    if (game->waves.phase == WAVES_FIGHTING && game->waves.since == game_time(game))
        recent->count = recent->idle_steps = 0;
    played_step step = {{input_of(&game->bodies[YOU], game->step)}};
    int partner = game_partner(game);
    if (partner >= 0 && game->bodies[partner].taken_over)
        step.of[1] = input_of(&game->bodies[partner], game->step);

    const played_step *last = &recent->ring[(recent->count + RECENT_STEPS - 1) % RECENT_STEPS];
    for (int i = 0; i < MAX_PLAYERS; i++)
        if (step.of[i].trigger || distance(step.of[i].place, last->of[i].place) > 0)
            recent->idle_steps = 0;
    if (recent->idle_steps == STEPS_PER_SECOND) return;
    recent->idle_steps++;
    recent->ring[recent->count++ % RECENT_STEPS] = step;
}

void past_play_copy(past_play *past, const recent_play *recent) {
    past->count = recent->count < RECENT_STEPS ? (int)recent->count : RECENT_STEPS;
    past->scale = 1;
    past->cut = false;
    for (int i = 0; i < past->count; i++)
        past->steps[i] = recent->ring[(recent->count - past->count + i) % RECENT_STEPS];
}

/* A pull of the trigger takes over from the autopilot, but one from the past must not. */
void past_play_step(const past_play *past, int step, scene_game *game) {
    pilot_kind pilot = game->bodies[YOU].pilot;
    game_play(game, past->steps[step].of);
    game->bodies[YOU].pilot = pilot;
}

/* ---- From a trace ---- */

static void resample(past_play *past, const trace *movement) {
    const trace_row *first = movement->rows, *last = first + movement->count - 1, *row = first;
    /* The half step allows for times that were rounded when they were written. */
    double steps = floor((last->time - first->time) / STEP + 0.5) + 1;
    past->cut = steps > LONGEST_PAST_PLAY;
    past->count = past->cut ? LONGEST_PAST_PLAY : (int)steps;
    for (int i = 0; i < past->count; i++) {
        double time = first->time + i * STEP;
        while (row + 1 < last && row[1].time < time) row++;
        double share = clamp((time - row->time) / (row[1].time - row->time), 0, 1);
        aim_vec3 at = ak_lerp(row->position, row[1].position, share);
        past->steps[i] = (played_step){{{.placed = true, .place = xy(at.x, at.y)}}};
    }
}

/* Movement that does not lie on the field is centred on it, and shrunk if need be. */
static void fit_to_field(past_play *past, const scene_field *field) {
    aim_vec3 low = past_play_place(past, 0), high = low;
    for (int i = 1; i < past->count; i++) {
        aim_vec3 at = past_play_place(past, i);
        low = xy(fmin(low.x, at.x), fmin(low.y, at.y));
        high = xy(fmax(high.x, at.x), fmax(high.y, at.y));
    }
    past->scale = 1;
    if (field_holds(field, low, 0) && field_holds(field, high, 0)) return;
    aim_vec3 centre = ak_lerp(low, high, 0.5), half = ak_sub(high, centre);
    aim_vec3 room = xy(field->half.x * (1 - FIT_MARGIN / FIELD_HALF_WIDTH),
                       field->half.y * (1 - FIT_MARGIN / FIELD_HALF_HEIGHT));
    past->scale = 1 / fmax(fmax(half.x / room.x, half.y / room.y), 1);
    for (int i = 0; i < past->count; i++)
        past->steps[i].of[YOU].place =
            ak_scale(ak_sub(past_play_place(past, i), centre), past->scale);
}

bool past_play_load(past_play *past, const char *trace_path, const scene_field *field,
                    message_text *why) {
    trace movement;
    if (!trace_read(trace_path, &movement, why)) return false;
    double seconds = trace_seconds(&movement);
    bool long_enough = seconds >= SHORTEST_PAST_PLAY * STEP;
    if (long_enough) {
        resample(past, &movement);
        fit_to_field(past, field);
    }
    trace_free(&movement);
    return long_enough || fail(why, "%s: it lasts %.2g s, and a ghost needs %d s or more",
                               trace_path, seconds, SHORTEST_PAST_PLAY / STEPS_PER_SECOND);
}

/* ---- To a trace and a recording ---- */

static bool cannot_record(const play_recorder *recorder, ui_notices *notices) {
    return complain(notices, "cannot record to %s: %s", recorder->trace_path.text, strerror(errno));
}

static bool record_world(const play_recorder *recorder, aim_world *world, ui_notices *notices) {
    return aim_world_record(world, recorder->recording_path.text) == AIM_OK ||
           complain(notices, "%s", aim_world_error(world));
}

/* Takes the first of arena-1, arena-2 and so on for which neither file exists. */
static bool start_recording(play_recorder *recorder, aim_world *world, ui_notices *notices) {
    *recorder = (play_recorder){0};
    for (long number = 1; !recorder->trace; number++) {
        recorder->trace_path = formatted("./arena-%ld.csv", number);
        recorder->recording_path = formatted("./arena-%ld.aimrec", number);
        if (path_exists(recorder->recording_path.text)) continue;
        recorder->trace = file_create(recorder->trace_path.text);
        if (!recorder->trace && errno != EEXIST) return cannot_record(recorder, notices);
    }
    fputs(TRACE_VERSION_LINE "\nt,x,y\n", recorder->trace);
    return record_world(recorder, world, notices);
}

static bool stop_recording(play_recorder *recorder, aim_world *world) {
    aim_world_record(world, NULL);
    bool closed = fclose(recorder->trace) == 0;
    recorder->trace = NULL;
    return closed;
}

void recorder_toggle(play_recorder *recorder, aim_world *world, ui_notices *notices) {
    if (!recorder->trace) {
        if (start_recording(recorder, world, notices))
            notify(notices, "Recording to %s and %s", recorder->trace_path.text,
                   recorder->recording_path.text);
    } else if (stop_recording(recorder, world)) {
        notify(notices, "Recorded %.1f s to %s and %s", (double)recorder->rows * STEP,
               recorder->trace_path.text, recorder->recording_path.text);
    } else {
        cannot_record(recorder, notices);
    }
}

/* The library keeps the old world's part of the recording, under another name. */
void recorder_follow(const play_recorder *recorder, aim_world *new_world, ui_notices *notices) {
    if (recorder->trace) record_world(recorder, new_world, notices);
}

/* Flushing each row leaves a whole trace behind, however the program ends. */
void recorder_add(play_recorder *recorder, const scene_game *game, ui_notices *notices) {
    if (!recorder->trace) return;
    aim_vec3 at = game->bodies[YOU].position;
    fprintf(recorder->trace, "%.9f,%.6f,%.6f\n", (double)recorder->rows++ * STEP, at.x, at.y);
    if (fflush(recorder->trace) == 0) return;
    cannot_record(recorder, notices);
    stop_recording(recorder, game->world);
}
