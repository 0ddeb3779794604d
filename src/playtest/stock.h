/* Finds the behaviours, traces and scenes that ship with aimkit, by their bare names. */
#ifndef PLAYTEST_STOCK_H
#define PLAYTEST_STOCK_H

#include "playtest/message.h"
#include "playtest/paths.h"

typedef enum stock_kind { STOCK_BEHAVIOUR, STOCK_TRACE, STOCK_SCENE, STOCK_KINDS } stock_kind;

typedef struct Stock {
    char folders[STOCK_KINDS][4096]; /* Whole paths; "" for a kind that is not there. */
} Stock;

/* Looks for a checkout or an installation that has behaviours and the `needed` kind: at `override`
 * (AIMKIT_DATA) unless that is NULL or empty, or else beside the program and in the working folder.
 * If it fails, the stock is empty. */
bool stock_locate(Stock *stock, stock_kind needed, const char *override, const char *argv0,
                  Message *why);

/* These return a path for the caller to free, or NULL if there is no such file. stock_path looks in
 * the stock alone. stock_find first tries `name` itself, and `name` with its kind's extension. */
char *stock_path(const Stock *stock, stock_kind kind, const char *name);
char *stock_find(const Stock *stock, stock_kind kind, const char *name);

/* Calls `visit` with each bare name, in order. The name lasts only for that call. */
void stock_each(const Stock *stock, stock_kind kind, name_visitor *visit, void *user);

/* "; did you mean NAME?" for the nearest name of a kind from `first` to `last`, or "". */
Message stock_hint(const Stock *stock, stock_kind first, stock_kind last, const char *typed);

#endif
