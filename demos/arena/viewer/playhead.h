/* The moment of the fight that is shown, and how it moves. */
#ifndef VIEWER_PLAYHEAD_H
#define VIEWER_PLAYHEAD_H

#include <stdbool.h>

typedef struct Playhead {
    double time;
    int gear; /* Its speed is 2 to this power. */
    bool paused;
    bool live;    /* It keeps to the end of a growing file. */
    bool steered; /* The user has moved it, so it does not go live by itself. */
} Playhead;

/* `growing` says that the game is still writing. Reaching the end of such a file goes live. */
void playhead_advance(Playhead *head, double seconds, double length, bool growing);

void playhead_seek(Playhead *head, double time, double length);
void playhead_pause(Playhead *head);
void playhead_toggle(Playhead *head, double length, bool growing); /* From the end, starts again. */
void playhead_go_live(Playhead *head);
void playhead_shift_gear(Playhead *head, int by);
double playhead_speed(const Playhead *head);

#endif
