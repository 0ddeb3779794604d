/* Keeps the studio's notices and its selection. */
#include "studio.h"

#include <stdarg.h>

#include "playtest/scene/step.h"

static void post(Studio *studio, const Message *message, bool bad) {
    studio->notice = (Notice){*message, bad, studio->clock};
    FILE *stream = bad ? studio->log.err : studio->log.out;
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

void studio_ask(Studio *studio, Leaving leaving) {
    studio->leaving = leaving;
    studio->asked_at = studio->clock;
    if (studio->log.out)
        fprintf(studio->log.out, "The %s not saved: answer in the window\n",
                studio->edits.unsaved ? "layout is" : "sliders are");
}

void studio_preview(Studio *studio) {
    preview_prints_begin(&studio->log.previews);
    game_preview(studio->game);
    preview_prints_end(&studio->log.previews, studio->clock, studio->log.out);
}

bool studio_waits(const Studio *studio) {
    return studio->paused || studio->laying_out || studio->leaving != STAYING;
}

bool studio_shows(const Studio *studio, int index) {
    int wave = studio->game->scene.turrets[index].wave;
    return studio->laying_out ? wave == 0 || wave == studio->wave
                              : turret_is_present(&studio->game->turrets[index]);
}

int studio_selection(const Studio *studio) {
    return game_find_turret(studio->game, studio->selected);
}

void studio_select(Studio *studio, int id) {
    if (id != studio->selected) studio->pinned = 0;
    studio->selected = id;
    studio->wall = NOBODY;
}

/* The selected turret's nearest shot to `serial`, not counting that one. */
static const Shot *shot_beyond(const Studio *studio, long serial, int direction) {
    for (;;) {
        serial += direction;
        const Shot *shot = shots_find(&studio->game->shots, serial);
        if (!shot || shot->turret == studio->selected) return shot;
    }
}

const Shot *studio_shot(const Studio *studio) {
    const Shot *pinned = shots_find(&studio->game->shots, studio->pinned);
    if (pinned) return pinned;
    /* The newest that has a verdict and stages, since only that tells the whole story. */
    const Shot *shot = shot_beyond(studio, studio->game->shots.last_serial + 1, -1);
    while (shot && (shot->outcome == SHOT_OPEN || shot->why.count == 0))
        shot = shot_beyond(studio, shot->serial, -1);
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
