/* Plays, pauses and follows. */
#include "playhead.h"

#include "playtest/scene/field.h"

enum { LOWEST_GEAR = -4, HIGHEST_GEAR = 6 };

/* A game writes four times a second. Keeping about this far behind it makes the picture smooth. */
#define LIVE_LAG 0.3
#define MOST_LIVE_LAG 1.0

static void keep_up(Playhead *head, double seconds, double length, bool growing) {
    double lag = length - head->time;
    if (lag > MOST_LIVE_LAG) head->time = length - LIVE_LAG;
    head->time += seconds * (growing ? clamp(0.75 + lag / (4 * LIVE_LAG), 0.75, 1.5) : 1);
}

void playhead_advance(Playhead *head, double seconds, double length, bool growing) {
    if (growing && (!head->steered || (!head->paused && head->time >= length)))
        playhead_go_live(head);
    if (head->live)
        keep_up(head, seconds, length, growing);
    else if (!head->paused)
        head->time += seconds * playhead_speed(head);
    head->time = clamp(head->time, 0, length);
}

void playhead_seek(Playhead *head, double time, double length) {
    head->time = clamp(time, 0, length);
    head->live = false;
    head->steered = true;
}

void playhead_pause(Playhead *head) {
    head->paused = head->steered = true;
    head->live = false;
}

void playhead_toggle(Playhead *head, double length, bool growing) {
    if (head->time >= length && !growing) {
        playhead_seek(head, 0, length);
        head->paused = false;
    } else if (head->paused) {
        head->paused = false;
    } else {
        playhead_pause(head);
    }
}

void playhead_go_live(Playhead *head) {
    *head = (Playhead){head->time, .live = true, .steered = true};
}

void playhead_shift_gear(Playhead *head, int by) {
    head->gear = (int)clamp(head->gear + by, LOWEST_GEAR, HIGHEST_GEAR);
    head->live = false;
    head->steered = true;
}

double playhead_speed(const Playhead *head) {
    return ldexp(1, head->gear);
}
