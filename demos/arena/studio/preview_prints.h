/* Thins out what scripts print in previews, which run every frame. */
#ifndef ARENA_PREVIEW_PRINTS_H
#define ARENA_PREVIEW_PRINTS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct PrintedLines {
    char text[2048]; /* Each line ends with a newline. */
    bool cut;        /* There was more. */
} PrintedLines;

typedef struct PreviewPrints {
    bool open;            /* A frame's previews are running. */
    PrintedLines frame;   /* What they have printed so far. */
    PrintedLines waiting; /* From the last frame that printed anything. */
    PrintedLines shown;
    double next_at; /* The earliest time at which more may be shown. */
} PreviewPrints;

void preview_prints_begin(PreviewPrints *prints);
void preview_prints_add(PreviewPrints *prints, const char *text);

/* Writes the latest frame's lines, at most once a second and only if they have changed. */
void preview_prints_end(PreviewPrints *prints, double clock, FILE *out);

#endif
