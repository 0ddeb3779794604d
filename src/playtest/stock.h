/* Finds the behaviours, traces and scenes that ship with aimkit, by their bare names. */
#ifndef PLAYTEST_STOCK_H
#define PLAYTEST_STOCK_H

#include "playtest/files.h"

typedef enum stock_kind { STOCK_BEHAVIOUR, STOCK_TRACE, STOCK_SCENE, STOCK_KINDS } stock_kind;

typedef struct stock_folders {
    char folders[STOCK_KINDS][4096]; /* Absolute paths. A kind that was not found has "". */
} stock_folders;

/* Finds a checkout or an installation that has behaviours and the `needed` kind. It looks at
 * `override`, the value of AIMKIT_DATA. If that is NULL or empty, it looks beside the program and
 * then in the working folder. On failure, every folder is left empty. */
bool stock_locate(stock_folders *stock, stock_kind needed, const char *override, const char *argv0,
                  message_text *why);

/* These return a path for the caller to free, or NULL if there is no such file. stock_path looks in
 * the stock alone. stock_find first tries `name` itself, and `name` with its kind's extension. */
char *stock_path(const stock_folders *stock, stock_kind kind, const char *name);
char *stock_find(const stock_folders *stock, stock_kind kind, const char *name);

/* Calls `visit` with each bare name of a kind, in sorted order. A name lasts only for its call. */
void stock_each(const stock_folders *stock, stock_kind kind, name_visitor *visit, void *user);

/* Gives "; did you mean NAME?" with the stock name that is nearest to `typed`, or "" if none is
 * near. It searches the kinds from `first` to `last`. */
message_text stock_hint(const stock_folders *stock, stock_kind first, stock_kind last,
                        const char *typed);

#endif
