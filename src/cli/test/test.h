/* aimkit test: runs the tests in Lua files. */
#ifndef CLI_TEST_TEST_H
#define CLI_TEST_TEST_H

#include "cli/subcommand.h"

extern const subcommand test_subcommand;

#endif
