/* aimkit check: finds the errors in behaviours before a player does. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "cli/subcommand.h"

extern const subcommand check_subcommand;

#endif
