/* aimkit eval: scores behaviours in the ring duel, or in a recorded fight. */
#ifndef CLI_EVAL_H
#define CLI_EVAL_H

#include "cli/subcommand.h"

extern const subcommand eval_subcommand;

#endif
