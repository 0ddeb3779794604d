/* aimkit test. */
#ifndef CLI_TEST_TEST_H
#define CLI_TEST_TEST_H

#include "cli/subcommand.h"
#include "playtest/options.h"

extern const subcommand test_subcommand;

/* It has no flags of the duel's: a test gives those to `play`. */
command_syntax test_syntax(void);

#endif
