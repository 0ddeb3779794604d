/* Collects the shots of a call of `play`, up to its limit. */
#include "cli/test/results.h"

#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "playtest/scene/path_list.h"

uint32_t results_behaviour(results *all, const char *path) {
    behaviour_name name;
    print_to(name.text, sizeof name.text, "%s", path_stem(path).text);
    for (uint32_t i = 0; i < all->behaviours.count; i++)
        if (strcmp(all->behaviours.items[i].text, name.text) == 0) return i;
    if (!LIST_ADD(all->behaviours, name)) cli_out_of_memory();
    return all->behaviours.count - 1;
}

void results_add(results *all, played_shot shot, const char *tag) {
    print_to(shot.tag, sizeof shot.tag, "%s", tag ? tag : "");
    all->overflowed = all->shots.count == MOST_SHOTS;
    if (!all->overflowed && !LIST_ADD(all->shots, shot)) cli_out_of_memory();
}

void results_add_held(results *all, played_shot shot, const aim_held *held) {
    shot.held = true;
    shot.outcome = AIM_VOID;
    shot.index = held->index;
    shot.round = held->round;
    print_to(shot.reason, sizeof shot.reason, "%s", held->reason);
    results_add(all, shot, held->tag);
}

bool results_fit(const results *all, Message *why) {
    return !all->overflowed ||
           fail(why, "play gives at most a million shots; play fewer seconds or seeds");
}

void results_free(results *all) {
    free(all->behaviours.items);
    free(all->shots.items);
    *all = (results){0};
}
