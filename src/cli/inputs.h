/* The behaviours, and the traces or recordings, that a call names. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include <stdio.h>

#include "cli/options.h"
#include "playtest/replay/fight.h"
#include "playtest/trace/read.h"

typedef struct input {
    char *path;
    const char *label; /* The file's name, or its path if another has the same name. */
} input;

typedef struct input_list {
    input *items;
    size_t count;
} input_list;

typedef struct inputs {
    input_list behaviours, traces;
    trace *movements; /* What each of the traces holds... */
    Fight **fights;   /* ...or, if they are a game's recordings, this. Otherwise NULL. */
} inputs;

/* Finds the behaviours and the traces among the call's files, and reads the traces. Complains if
 * it fails. Either way, call inputs_free. */
cli_exit inputs_load(inputs *in, const options *call);

/* The same when every file is a behaviour. Those that exist are listed even after a failure. */
cli_exit inputs_find_behaviours(inputs *in, const options *call);

void inputs_free(inputs *in);

/* Prints the names of the stock files of a kind as a paragraph, if there are any. */
void inputs_list_stock(FILE *out, const Stock *stock, stock_kind kind);

#endif
