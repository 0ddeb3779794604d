/* The made-up fights that check puts a behaviour through. */
#ifndef CLI_DRILL_H
#define CLI_DRILL_H

#include "cli/rig.h"

typedef struct drill {
    const char *name; /* As in "firing at ...". */
    aim_motion target;
} drill;

extern const drill drills[];
extern const size_t drill_count;

/* Opens `r` for the fight, and stops at the first error. Either way, call rig_close. */
cli_exit drill_run(const drill *d, rig_def def, rig *r);

#endif
