/* Turns the name of a behaviour or a scene into a path. */
#ifndef ARENA_STOCK_NAMES_H
#define ARENA_STOCK_NAMES_H

#include "playtest/scene/path_list.h"
#include "playtest/stock.h"

/* A bare name is a stock file, and anything else a path. The file need not be there yet. */
Path stock_or_path(const Stock *stock, stock_kind kind, const char *name);

#endif
