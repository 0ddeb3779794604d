/* An error with the lines of source around it. */
#ifndef ARENA_FAULT_H
#define ARENA_FAULT_H

#include "files.h"

enum { FAULT_LINES = 3, FAULT_COLUMNS = 200 };

typedef struct Fault {
    Message what; /* "file:line: what", without the folder. Empty if there is no fault. */
    int line;     /* 0 if the error names none. */
    int first_line, line_count;
    char lines[FAULT_LINES][FAULT_COLUMNS];
} Fault;

/* `error` came from running the file at `path`, but may name one that it requires. */
Fault fault_from(const char *error, const char *path);

#endif
