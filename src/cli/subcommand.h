/* What a subcommand is. Each has a file of its own, and a row in main.c. */
#ifndef CLI_SUBCOMMAND_H
#define CLI_SUBCOMMAND_H

#include "cli/options.h"

typedef struct subcommand {
    subcommand_id id;
    const char *name, *arguments, *summary, *description, *example;
    cli_exit (*run)(const options *call);
} subcommand;

#endif
