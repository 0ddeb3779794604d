/* A long fight that uses every given behaviour, reduced to one hash. */
#ifndef FIGHT_H
#define FIGHT_H

#include <stddef.h>
#include <stdint.h>

typedef struct fight_def {
    char **behaviours;
    int behaviour_count, seconds;
    uint64_t seed;

    /* Optional. Midway the world is saved, and a new one restored; this may swap the bytes. */
    void (*exchange)(unsigned char *save, size_t size);
} fight_def;

/* Exits the program if a call is refused, a script fails, or a shooter never fires. */
uint64_t fight_run(fight_def def);

#endif
