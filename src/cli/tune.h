/* aimkit tune: finds the value of a param that gives a hit rate. */
#ifndef CLI_TUNE_H
#define CLI_TUNE_H

#include "cli/subcommand.h"

extern const subcommand tune_subcommand;

#endif
