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

bool viewer_run(const Viewing *viewing, Message *why);

#endif
