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
    bytes_free(&studio->scene_source);
    bytes_free(&studio->scene_last_read);
    bytes_free(&studio->edits.base);
    free(studio);
}

void studio_step(Studio *studio, Vec stick) {
    Game *game = studio->game;
    if (length(stick) > 0) {
        /* An autopilot may steer, but whoever takes over from it expects to strafe. */
        if (game->bodies[YOU].pilot != PILOT_YOU && !studio->movement_chosen)
            game->bodies[YOU].movement = MOVE_STRAFE;
        game->bodies[YOU].pilot = PILOT_YOU;
        studio->ghosting = false;
    }
    if (studio->ghosting) {
        studio->ghost_step = (studio->ghost_step + 1) % studio->track.count;
        game_step_to(game, studio->track.at[studio->ghost_step]);
    } else {
        game_step(game, stick);
        history_add(&studio->history, game->bodies[YOU].position);
    }
    Message why;
    if (studio->recorder.file && !recorder_add(&studio->recorder, game->bodies[YOU].position, &why))
        studio_complain(studio, &why);
}

void studio_advance(Studio *studio, double seconds, Vec stick) {
    studio->clock += seconds;
    if (studio->clock - studio->polled_at >= POLL_INTERVAL) studio_poll(studio);
    if (!studio_waits(studio))
        studio->owed += fmin(seconds, LONGEST_FRAME) * (studio->slow ? SLOW_MOTION : 1);
    while (studio->owed >= STEP) {
        studio_step(studio, stick);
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
    studio->movement_chosen = true;
    studio_say(studio, "Movement: %s, %s", MOVEMENT_NAMES[movement], MOVEMENT_ABOUT[movement]);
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
