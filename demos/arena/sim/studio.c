/* Runs the studio's clock, and keeps its selection and its notices. */
#include "studio.h"

#include <stdarg.h>
#include <stdlib.h>

#define SLOW_MOTION 0.2
#define LONGEST_FRAME 0.25 /* After a stall, time is dropped instead of raced through. */
#define POLL_INTERVAL 0.1

Studio *studio_create(const Data *data, const char *scene, const PathList *cast, FILE *out,
                      FILE *err) {
    Studio *studio = calloc(1, sizeof *studio);
    if (!studio) return NULL;
    studio->data = *data;
    studio->out = out;
    studio->err = err;
    studio->cast = *cast;
    list_add(&studio->folders, data->behaviours.text);
    for (int i = 0; i < cast->count; i++)
        list_add(&studio->folders, path_folder(cast->at[i].text).text);
    if (studio_open_scene(studio, scene)) return studio;
    studio_destroy(studio);
    return NULL;
}

void studio_destroy(Studio *studio) {
    if (!studio) return;
    if (studio->recorder.file) studio_toggle_recording(studio);
    sim_destroy(studio->sim);
    snapshot_clear(&studio->snapshot);
    bytes_free(&studio->scene_source);
    bytes_free(&studio->scene_glimpse);
    free(studio);
}

void studio_step(Studio *studio, Vec stick) {
    Sim *sim = studio->sim;
    if (length(stick) > 0) {
        sim->player.pilot = PILOT_YOU;
        studio->ghosting = false;
    }
    if (studio->ghosting) {
        studio->ghost_step = (studio->ghost_step + 1) % studio->track.count;
        sim_step_to(sim, studio->track.at[studio->ghost_step]);
    } else {
        sim_step(sim, stick);
        history_add(&studio->history, sim->player.position);
    }
    Message why;
    if (studio->recorder.file && !recorder_add(&studio->recorder, sim->player.position, &why))
        studio_complain(studio, &why);
}

void studio_advance(Studio *studio, double seconds, Vec stick) {
    studio->clock += seconds;
    if (studio->clock - studio->polled_at >= POLL_INTERVAL) studio_poll(studio);
    if (!studio->paused)
        studio->owed += fmin(seconds, LONGEST_FRAME) * (studio->slow ? SLOW_MOTION : 1);
    while (studio->owed >= STEP) {
        studio_step(studio, stick);
        studio->owed -= STEP;
    }
    turrets_preview(studio->sim);
}

void studio_set_pilot(Studio *studio, Pilot pilot) {
    studio->sim->player.pilot = pilot;
    studio->ghosting = false;
    studio_say(studio, "Pilot: %s", PILOT_NAMES[pilot]);
}

void studio_set_movement(Studio *studio, Movement movement) {
    studio->sim->player.movement = movement;
    studio_say(studio, "Movement: %s, %s", MOVEMENT_NAMES[movement], MOVEMENT_ABOUT[movement]);
}

static void post(Studio *studio, const Message *message, bool bad) {
    studio->notice = (Notice){*message, bad, studio->clock};
    FILE *stream = bad ? studio->err : studio->out;
    if (stream) fprintf(stream, "%s%s\n", bad ? "arena: " : "", message->text);
}

void studio_say(Studio *studio, const char *format, ...) {
    Message message;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    post(studio, &message, false);
}

void studio_complain(Studio *studio, const Message *why) {
    post(studio, why, true);
}

int studio_selection(const Studio *studio) {
    return turret_index(studio->sim, studio->selected);
}

void studio_select(Studio *studio, int id) {
    if (id != studio->selected) studio->pinned = 0;
    studio->selected = id;
}

/* The selected turret's nearest shot to `serial`, not counting that one. */
static const Shot *shot_beyond(const Studio *studio, long serial, int direction) {
    for (;;) {
        serial += direction;
        const Shot *shot = shot_find(studio->sim, serial);
        if (!shot || shot->turret == studio->selected) return shot;
    }
}

const Shot *studio_shot(const Studio *studio) {
    const Shot *pinned = shot_find(studio->sim, studio->pinned);
    if (pinned) return pinned;
    /* The newest that has a verdict, since only that tells the whole story. */
    const Shot *shot = shot_beyond(studio, studio->sim->last_serial + 1, -1);
    while (shot && shot->verdict == SHOT_OPEN) shot = shot_beyond(studio, shot->serial, -1);
    return shot;
}

void studio_pin(Studio *studio, const Shot *shot) {
    studio->selected = shot->turret;
    studio->pinned = shot->serial;
}

void studio_pin_next(Studio *studio, int direction) {
    const Shot *shown = studio_shot(studio);
    const Shot *next = shown ? shot_beyond(studio, shown->serial, direction) : NULL;
    if (next || shown) studio_pin(studio, next ? next : shown);
}
