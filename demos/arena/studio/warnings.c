/* Keeps a warning for each behaviour that got it, and tells of it once. */
#include "warnings.h"

#include <string.h>

#include "fault.h"

bool warnings_add(Warnings *warnings, const aim_message *message) {
    Warning added = {.behaviour = message->behaviour,
                     .headline = headline(message->file, message->line, message->what)};
    fail(&added.text, "%s", message->text);
    bool news = true;
    for (const Warning *old = warnings->at; old < warnings->at + warnings->count; old++) {
        if (strcmp(old->text.text, added.text.text) != 0) continue;
        if (old->behaviour.id == added.behaviour.id) return false;
        news = false;
    }
    if (warnings->count < MAX_WARNINGS) warnings->at[warnings->count++] = added;
    return news;
}

void warnings_drop(Warnings *warnings, aim_behaviour behaviour) {
    int kept = 0;
    for (int i = 0; i < warnings->count; i++)
        if (warnings->at[i].behaviour.id != behaviour.id) warnings->at[kept++] = warnings->at[i];
    warnings->count = kept;
}

static bool is_run(const Game *game, aim_behaviour behaviour) {
    for (int i = 0; i < game->scene.turret_count; i++)
        if (game->turrets[i].behaviour.id == behaviour.id) return true;
    return behaviour.id == 0;
}

int warnings_in_play(const Warnings *warnings, const Game *game,
                     const Warning *list[MAX_WARNINGS]) {
    int count = 0;
    if (warnings->scene.text.text[0]) list[count++] = &warnings->scene;
    for (const Warning *next = warnings->at; next < warnings->at + warnings->count; next++) {
        bool wanted = is_run(game, next->behaviour);
        for (int i = 0; wanted && i < count; i++)
            wanted = strcmp(list[i]->text.text, next->text.text) != 0;
        if (wanted && count < MAX_WARNINGS) list[count++] = next;
    }
    return count;
}
