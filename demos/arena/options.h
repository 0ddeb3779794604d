/* The command line. */
#ifndef ARENA_OPTIONS_H
#define ARENA_OPTIONS_H

#include <stdio.h>

#include "studio/stock_names.h"
#include "viewer/screen/run.h"

typedef struct Options {
    PathList scripts;
    const char *trace, *scene, *preset, *screenshot; /* NULL if not given. */
    long frames;                                     /* 0 runs until the window is closed. */
    bool help, version;
    Viewing viewing; /* If it names a recording, that is shown instead of a scene. */
} Options;

void options_usage(FILE *out);
bool options_parse(Options *options, int argc, char **argv, Message *why);

/* Turns bare names into paths. *scene is left empty for the open field. */
bool options_resolve(Options *options, const Stock *stock, Path *scene, Message *why);

#endif
