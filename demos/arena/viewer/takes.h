/* The replays of one fight that the viewer keeps going, a slice at a time. */
#ifndef VIEWER_TAKES_H
#define VIEWER_TAKES_H

#include "playtest/replay/audit.h"
#include "tuning.h"

typedef enum Take { AS_PLAYED, ON_DISK, WITH_SLIDERS, TAKE_COUNT } Take;

typedef struct Run {
    Replay *replay; /* NULL if there is none. */
    bool done;      /* It has played all that the fight has read, or has failed. */
} Run;

typedef struct Takes {
    const Fight *fight;
    Tunings *tunings;
    const char *preset; /* To try in place of the game's, or NULL. */

    Audit *audit;   /* NULL if memory ran out. */
    bool disagrees; /* A replay's referee would judge the played shots otherwise. */
    Message disagreement;

    Run runs[TAKE_COUNT]; /* WITH_SLIDERS only while one is moved. */
    setting_list *settings;
    unsigned edition; /* Goes up whenever the shots of ON_DISK or WITH_SLIDERS start again. */

    /* A volley's later pellet needs a replay of its own, which runs only as far as it is wanted. */
    Run pellet;
    Take pellet_of;
    Run *awaited; /* It goes first, until it is past `awaited_time`. */
    double awaited_time;
} Takes;

void takes_open(Takes *takes, const Fight *fight, Tunings *tunings, const char *preset);
void takes_close(Takes *takes);
void takes_wake(Takes *takes); /* The fight has grown. */

/* Starts again from the scripts on disk if any has changed, and says whether one had. */
bool takes_watch_disk(Takes *takes);

bool takes_work(Takes *takes); /* Does a moment's work. False if there was none to do. */

Take takes_now(const Takes *takes);                            /* With the sliders, if any moved. */
const fight_shots *takes_shots(const Takes *takes, Take take); /* Empty if it has no replay. */
double takes_reached(const Takes *takes); /* How far both before and after have got, or AIM_HUGE. */

/* The replay that explains this pellet, once it has got past `time`. Until then NULL, and it is
 * hurried along. */
const Replay *takes_explaining(Takes *takes, Take take, int pellet, double time);

const char *preset_of_game(const Fight *fight); /* The last that it chose, or "". */

#endif
