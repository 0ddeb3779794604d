/* What every file of the command shares: exit codes, messages and memory. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "aimkit.h"
#include "playtest/message.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef enum cli_exit {
    CLI_OK = 0,
    CLI_FAULT = 1,     /* A faulty script or file, or a goal that was not reached. */
    CLI_WRONG_CALL = 2 /* The command line is at fault. */
} cli_exit;

/* Prints "aimkit: " and a line on stderr. */
void cli_complain(const char *format, ...) LIKE_PRINTF(1);

_Noreturn void cli_out_of_memory(void);

/* These end the command if memory runs out. Blocks are zeroed; free them with free(). */
void *cli_allocate(size_t count, size_t size);
void *cli_need(void *block); /* Returns it, unless it is NULL. */

#endif
