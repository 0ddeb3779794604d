/* The scenes and behaviours that there are to choose from. */
#ifndef ARENA_CATALOGUE_H
#define ARENA_CATALOGUE_H

#include "studio.h"

bool looks_like_scene(Bytes source); /* Rather than a behaviour, even if it has a mistake in it. */

/* The stock ones, and the designer's own: beside their scripts, and in the working folder. */
void studio_list_files(Studio *studio);

#endif
