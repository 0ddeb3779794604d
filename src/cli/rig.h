/* A fresh world with one behaviour, one shooter and one target, and the call's --set applied. */
#ifndef CLI_RIG_H
#define CLI_RIG_H

#include "cli/options.h"

typedef struct rig_def {
    const char *path;
    const options *call;
    aim_target_def target;
    aim_weapon weapon;
    const aim_param *trial; /* A value to try for one param, or NULL. */
    bool quiet;             /* Drop what the script prints. */
} rig_def;

typedef struct rig {
    aim_world *world;
    aim_behaviour behaviour;
    aim_target target;
    aim_shooter shooter;
    aim_param *params; /* With the file's defaults. */
    size_t param_count;
} rig;

/* With a default target, and a weapon of any sound kind. */
rig_def rig_default_def(const char *path, const options *call);

/* The caller referees the shots. A --set of a param that this behaviour lacks is passed over. On
 * failure, rig_error says why. Either way, call rig_close. */
cli_exit rig_open(rig *r, const rig_def *def);
void rig_close(rig *r);

/* NULL, or the script's error, or failing that why the library refused a call. */
const char *rig_error(const rig *r);

/* Prints rig_error on stderr, as befits `result`, and returns that. */
cli_exit rig_complain(const rig *r, cli_exit result);

const aim_param *rig_param(const rig *r, const char *name);

#endif
