/* `arena FIGHT.aimrec`, from its window's opening to its close. */
#ifndef VIEWER_RUN_H
#define VIEWER_RUN_H

#include "playtest/message.h"

typedef struct StartTime {
    bool given;
    double seconds;
} StartTime;

typedef struct Viewing {
    const char *recording;
    const char *preset, *screenshot; /* NULL if not given. */
    long frames;                     /* 0 runs until the window is closed. */
    long shot;                       /* To open at, from 1, or 0. */
    StartTime at;                    /* To open paused at. */
    bool mirror;
} Viewing;

struct Window;

/* In a window that is already open, or with NULL in one of its own. */
bool viewer_run(const Viewing *viewing, struct Window *window, Message *why);

#endif
