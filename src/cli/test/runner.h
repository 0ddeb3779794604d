/* Runs one test file. */
#ifndef CLI_TEST_RUNNER_H
#define CLI_TEST_RUNNER_H

#include "playtest/stock.h"

typedef struct test_count {
    int passed, failed;
} test_count;

/* Prints a line for each test. A file that gives no tests counts as one that failed. */
void runner_run(const char *path, const Stock *stock, test_count *count);

#endif
