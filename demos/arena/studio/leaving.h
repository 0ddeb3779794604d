/* Quits or changes scene, after a question if that would lose a layout or a slider. */
#ifndef ARENA_LEAVING_H
#define ARENA_LEAVING_H

#include "studio.h"

typedef enum Answer { ANSWER_SAVE, ANSWER_DISCARD, ANSWER_STAY } Answer;

void studio_quit(Studio *studio);
void studio_quit_at_once(Studio *studio); /* When nobody can be asked. Saves to a new file. */
void studio_change_scene(Studio *studio, const char *path);

/* The question stands if the save fails. */
void studio_answer(Studio *studio, Answer answer);

#endif
