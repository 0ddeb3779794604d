/* Every flag of the command. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "cli/options.h"
#include "playtest/options.h"

/* For reading a subcommand's words into `options`. */
command_syntax flags_of(subcommand_id id, const char *name);

bool flag_is_of_duel(const flag *f); /* Its field is in options.duel. */

/* False if the duel's flags contradict each other. The message puts `dashes` before their names. */
bool flags_agree(const duel_setup *duel, const char *dashes, Message *why);

#endif
