/* Checks the params and the preset that a call names against those that its behaviours have. */
#ifndef CLI_PARAMS_H
#define CLI_PARAMS_H

#include "cli/report/report.h"

/* Complains and returns false if no behaviour has a param that --set or --param names, or the
 * --preset. Names are taken on trust while a behaviour fails to load, since that is the error to
 * show. */
bool params_exist(const options *call, const input_list *behaviours);

/* The same for a game's own scripts, once they have been replayed. */
bool params_were_replayed(const options *call, const behaviour_results *replayed);

/* The names of a loaded behaviour's presets, and then NULL. Free the list. */
const char **params_presets(aim_world *world, aim_behaviour behaviour);

#endif
