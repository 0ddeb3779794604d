/* The presets of the scripts in play. */
#ifndef ARENA_PRESETS_H
#define ARENA_PRESETS_H

#include "studio.h"

typedef struct Presets {
    int count;
    const char *names[MAX_PRESETS]; /* Until a reload. The first is "", for the defaults. */
} Presets;

Presets studio_presets(const Studio *studio);
int presets_find(const Presets *presets, const char *name); /* -1 if it is not there. */

/* It lasts until you leave the scene. */
void studio_set_preset(Studio *studio, const char *name);

/* From the command line, for every scene. Complains if no script in play has it. */
void studio_give_preset(Studio *studio, const char *name);

#endif
