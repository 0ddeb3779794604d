/* Holds a quit or a change of scene until the designer has said what becomes of the changes. */
#include "leaving.h"

#include "loading.h"
#include "reloading.h"
#include "saving.h"

/* A slider stands where neither the scene nor the script would put it again. */
static bool has_unsaved_slider(const TurretDef *def) {
    for (const Value *value = def->tuned.at; value < def->tuned.at + def->tuned.count; value++) {
        const Value *in_scene = values_find(&def->params, value->name);
        if (!datum_same(value->datum, in_scene ? in_scene->datum : value->base)) return true;
    }
    return false;
}

static bool has_changes(const Studio *studio) {
    const Scene *scene = &studio->game->scene;
    for (int i = 0; i < scene->turret_count; i++)
        if (has_unsaved_slider(&scene->turrets[i])) return true;
    return studio->edits.unsaved;
}

void studio_quit(Studio *studio) {
    if (has_changes(studio))
        studio_ask(studio, LEAVING_TO_QUIT);
    else
        studio->quit = true;
}

void studio_quit_at_once(Studio *studio) {
    if (!studio->quit && has_changes(studio)) studio_save_copy(studio);
    studio->quit = true;
}

void studio_change_scene(Studio *studio, const char *path) {
    studio->next_scene = path_of("%s", path);
    if (has_changes(studio))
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
