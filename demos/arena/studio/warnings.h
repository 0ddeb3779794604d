/* The warnings that stand, each until its behaviour is next reloaded. */
#ifndef ARENA_WARNINGS_H
#define ARENA_WARNINGS_H

#include "playtest/scene/game.h"

enum { MAX_WARNINGS = 128 }; /* Kept for the screen. The terminal gets any number. */

typedef struct Warning {
    aim_behaviour behaviour;
    Message headline; /* "file:line: what", without the folder. */
    Message text;     /* As logged, which tells files of one name apart. */
} Warning;

typedef struct Warnings {
    int count;
    Warning at[MAX_WARNINGS];
    Warning scene; /* About the scene itself, for as long as it is true. Empty if there is none. */
} Warnings;

/* False if it is no news: behaviours that require one file are each warned of its mistakes. */
bool warnings_add(Warnings *warnings, const aim_message *message);
void warnings_drop(Warnings *warnings, aim_behaviour behaviour);

/* Lists and counts those of the behaviours that turrets now run, once each and oldest first. */
int warnings_in_play(const Warnings *warnings, const Game *game, const Warning *list[MAX_WARNINGS]);

#endif
