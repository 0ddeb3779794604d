/* Runs the studio's clock, and moves the player by stick, autopilot or ghost. */
#include "session.h"

#include <stdlib.h>

#include "loading.h"
#include "playtest/scene/step.h"
#include "reloading.h"

#define SLOW_MOTION 0.2
#define LONGEST_FRAME 0.25 /* After a stall, time is dropped instead of raced through. */
#define POLL_INTERVAL 0.1

Studio *studio_create(const Stock *stock, const char *scene, const PathList *given, FILE *out,
                      FILE *err) {
    Studio *studio = calloc(1, sizeof *studio);
    if (!studio) return NULL;
    studio->stock = *stock;
    studio->log.out = out;
    studio->log.err = err;
    studio->given = *given;
    list_add(&studio->folders, stock->folders[STOCK_BEHAVIOUR]);
    for (int i = 0; i < given->count; i++)
        list_add(&studio->folders, path_folder(given->at[i].text).text);
    if (studio_open_scene(studio, scene)) return studio;
    studio_destroy(studio);
    return NULL;
}

void studio_destroy(Studio *studio) {
    if (!studio) return;
    if (studio->recorder.file) studio_toggle_recording(studio);
    game_destroy(studio->game);
    snapshot_clear(&studio->snapshot);
    table_free(&studio->file_kinds);
    bytes_free(&studio->scene_source);
    bytes_free(&studio->scene_last_read);
    bytes_free(&studio->edits.base);
    free(studio);
}

const Input NO_INPUT[MAX_PLAYERS];

static void record(Studio *studio) {
    Message why;
    Vec position = studio->game->bodies[YOU].position;
    if (studio->recorder.file &&
        !recorder_add(&studio->recorder, position, studio->game->world, &why))
        studio_complain(studio, &why);
}

void studio_step(Studio *studio, const Input inputs[MAX_PLAYERS]) {
    Game *game = studio->game;
    if (input_acts(&inputs[0])) studio->ghosting = false;
    if (input_acts(&inputs[1])) game_add_partner(game);
    if (studio->ghosting) {
        studio->ghost_step = (studio->ghost_step + 1) % studio->track.count;
        track_play(&studio->track, studio->ghost_step, game);
    } else {
        if (studio->history.count == 0) history_add(&studio->history, game);
        game_play(game, inputs);
        history_add(&studio->history, game);
    }
    record(studio);
}

void studio_advance(Studio *studio, double seconds, const Input inputs[MAX_PLAYERS]) {
    studio->clock += seconds;
    if (studio->clock - studio->polled_at >= POLL_INTERVAL) studio_poll(studio);
    if (!studio_waits(studio))
        studio->owed += fmin(seconds, LONGEST_FRAME) * (studio->slow ? SLOW_MOTION : 1);
    while (studio->owed >= STEP) {
        studio_step(studio, inputs);
        studio->owed -= STEP;
    }
    studio_preview(studio);
}

void studio_set_pilot(Studio *studio, Pilot pilot) {
    studio->game->bodies[YOU].pilot = pilot;
    studio->ghosting = false;
    studio_say(studio, "Pilot: %s", PILOT_NAMES[pilot]);
}

void studio_set_movement(Studio *studio, Movement movement) {
    studio->game->bodies[YOU].movement = movement;
    studio_say(studio, "Movement: %s, %s", MOVEMENT_NAMES[movement], MOVEMENT_ABOUT[movement]);
}

void studio_toggle_recording(Studio *studio) {
    Recorder *recorder = &studio->recorder;
    Message why;
    aim_world *world = studio->game->world;
    bool stopping = recorder->file != NULL;
    if (!(stopping ? recorder_stop(recorder, world, &why)
                   : recorder_start(recorder, ".", world, &why)))
        studio_complain(studio, &why);
    else if (stopping)
        studio_say(studio, "Recorded %.1f s to %s and %s", (double)recorder->rows * STEP,
                   recorder->path.text, recorder->fight_path.text);
    else
        studio_say(studio, "Recording to %s and %s", recorder->path.text,
                   recorder->fight_path.text);
}
