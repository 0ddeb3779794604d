/* Shows what a call's worlds have to say: what scripts print, and each warning once. */
#ifndef CLI_LOG_H
#define CLI_LOG_H

#include "cli/cli.h"
#include "playtest/duel/test_world.h"

typedef struct warning warning;

/* Start it zeroed. */
typedef struct call_log {
    warning *warnings;
    size_t heard;  /* Warnings so far, counting repeats. */
    size_t worlds; /* How many were opened. */
    bool clearing;
} call_log;

/* As test_world_open, with the world's messages going to the log. */
bool log_open_world(call_log *log, test_world *test, test_world_def def);

/* Call it when a world has played to the end, to learn which numbers its script did not read. */
void log_clear_world(call_log *log, const test_world *test);

/* Warns of each --set number that went unread in every world, and frees the log. Returns whether
 * there was one. Unless all played to the end there is none, as a script did not get its chance. */
bool log_finish(call_log *log, bool all_played);

/* Prints a message, unless the log has had it before. */
void log_once(call_log *log, const char *text);

/* Prints why the library refused a --set, and returns the exit code for that. */
cli_exit log_bad_setting(const char *refusal);

/* Prints a world's error, and returns the exit code that it calls for. */
cli_exit log_error(const test_world *test);

#endif
