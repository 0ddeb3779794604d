/* Finds the fonts. */
#ifndef ARENA_FONTS_H
#define ARENA_FONTS_H

#include "playtest/scene/path_list.h"

typedef enum Face { FACE_PLAIN, FACE_BOLD, FACE_MONO, FACE_COUNT } Face;

typedef struct Font {
    Path file;
    int index; /* Among the faces that the file holds. */
} Font;

/* Call it after TTF_Init. */
bool fonts_find(Font fonts[FACE_COUNT], Message *why);

#endif
