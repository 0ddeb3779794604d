/* Finds the behaviours and traces that ship with aimkit, by their bare names. */
#ifndef CLI_STOCK_H
#define CLI_STOCK_H

#include <stdio.h>

#include "cli/suggest.h"

typedef enum stock_kind { STOCK_BEHAVIOUR, STOCK_TRACE } stock_kind;

/* Call it first, with argv[0]: the stock is looked for relative to the executable. */
void stock_locate(const char *program);

/* The first that exists of `name`, `name` with its kind's extension, and the stock file of that
 * name. Returns a path for the caller to free, or NULL. */
char *stock_find(stock_kind kind, const char *name);

void stock_suggest(stock_kind kind, suggestion *nearest);

/* Prints their names as a paragraph, if there are any. */
void stock_list(FILE *out, stock_kind kind);

#endif
