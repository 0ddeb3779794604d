/* An error with the lines of source around it. */
#ifndef ARENA_FAULT_H
#define ARENA_FAULT_H

#include "playtest/scene/path_list.h"

enum { FAULT_LINES = 3, FAULT_COLUMNS = 200 };

typedef struct Fault {
    Message what; /* "file:line: what", without the folder. Empty if there is no fault. */
    int line;     /* 0 if the error names none. */
    int first_line, line_count;
    char lines[FAULT_LINES][FAULT_COLUMNS];
} Fault;

/* Both take the fields of an aim_message. */
Message headline(const char *file, int line, const char *what); /* One line, for the screen. */
Fault fault_at(const char *file, int line, const char *what);   /* Empty if `what` is. */

#endif
