/* What the command tells its caller beside the results: the exit code, complaints, and what scripts
 * print and warn of. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "playtest/solo_world.h"
#include "playtest/text.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* ---- Complaints ---- */

typedef enum cli_exit {
    CLI_OK = 0,
    CLI_FAULT = 1,     /* A script or a file is faulty, or a goal was not reached. */
    CLI_WRONG_CALL = 2 /* The command line is at fault. */
} cli_exit;

/* Prints "aimkit: " and a line on stderr. */
void cli_complain(const char *format, ...) LIKE_PRINTF(1);

/* Prints why a --set was refused, and returns the exit code for that. */
cli_exit complain_of_setting(const char *why);

/* Prints the error that stopped a solo world, and returns the exit code for that error. */
cli_exit complain_of_world(const solo_world *solo);

/* Shows a line on stderr if that is a terminal, to be overwritten by the next. "" blanks it. */
void cli_progress(const char *text);

/* ---- Memory: when it runs out, the command complains and exits ---- */

_Noreturn void cli_out_of_memory(void);
void *cli_allocate(size_t count, size_t size); /* The block is zeroed. Free it with free(). */
void *cli_need(void *block);                   /* Returns the block, or exits if it is NULL. */

/* ---- Warnings ---- */

typedef struct warning warning;

/* One call opens many worlds with the same script. This remembers their warnings, so that each
 * warning is printed once. Start it zeroed, and end with warnings_finish. */
typedef struct warning_log {
    warning *first;
    size_t heard;  /* How many warnings have come so far, counting repeats. */
    size_t worlds; /* How many worlds have been opened. */
    bool clearing; /* A world is being cleared, which is when it names the numbers left unread. */
} warning_log;

/* As solo_world_open, but the world's warnings go to the log, and its prints to stderr. */
bool warnings_open_world(warning_log *log, solo_world *solo, solo_world_def def);

/* Call this once a world has played to the end, to learn which of the numbers given with --set its
 * script did not read. */
void warnings_clear_world(warning_log *log, const solo_world *solo);

/* Prints a message, unless the log has had the same message before. */
void warnings_add(warning_log *log, const char *text);

/* Frees the log. It first warns of each --set number that no world read, and returns whether there
 * was any. That is skipped unless `all_played`, since a script that failed may not have reached the
 * line that reads the number. */
bool warnings_finish(warning_log *log, bool all_played);

#endif
