/* Holds a quit or a change of scene until the designer has said what becomes of the layout. */
#include "leaving.h"

#include "loading.h"
#include "reloading.h"
#include "saving.h"

void studio_quit(Studio *studio) {
    if (studio->edits.unsaved)
        studio_ask(studio, LEAVING_TO_QUIT);
    else
        studio->quit = true;
}

void studio_quit_at_once(Studio *studio) {
    if (studio->edits.unsaved) studio_save_copy(studio);
    studio->quit = true;
}

void studio_change_scene(Studio *studio, const char *path) {
    studio->next_scene = path_of("%s", path);
    if (studio->edits.unsaved)
        studio_ask(studio, LEAVING_FOR_SCENE);
    else
        studio_open_scene(studio, studio->next_scene.text);
}

void studio_answer(Studio *studio, Answer answer) {
    Leaving leaving = studio->leaving;
    if (leaving == STAYING || (answer == ANSWER_SAVE && !studio_save_scene(studio))) return;
    studio->leaving = STAYING;
    if (answer == ANSWER_STAY) return;
    studio->edits.unsaved = false;
    if (leaving == LEAVING_TO_QUIT) studio->quit = true;
    if (leaving == LEAVING_FOR_SCENE) studio_open_scene(studio, studio->next_scene.text);
    if (leaving == LEAVING_TO_RELOAD && answer == ANSWER_DISCARD) studio_reload_scene(studio);
}
