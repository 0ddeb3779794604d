/* The library does not tell a host who holds a claim, so this reads it from the shots. */
#include "turns.h"

#include <string.h>

#include "tokens.h"

#define TURN_SECONDS 4. /* A turn is shown for no longer than this. */

static bool takes_turns(Studio *studio, int index) {
    Bytes source = snapshot_file(&studio->snapshot, studio->game->scene.turrets[index].script.text);
    return source_has_name(source, "claim");
}

bool misses_on_purpose(const Shot *shot) {
    for (int i = 0; i < shot->why.count; i++)
        if (strcmp(shot->why.stages[i].verb, "miss") == 0) return true;
    return false;
}

int studio_turn(Studio *studio) {
    const Game *game = studio->game;
    bool member[MAX_TURRETS];
    int members = 0;
    for (int i = 0; i < game->scene.turret_count; i++)
        members += member[i] = studio_shows(studio, i) && takes_turns(studio, i);
    if (members < 2) return -1;
    const Shot *shot = shots_find(&game->shots, game->shots.last_serial);
    for (; shot && shot->fired_at > game_time(game) - TURN_SECONDS;
         shot = shots_find(&game->shots, shot->serial - 1)) {
        if (shot->why.count == 0 || misses_on_purpose(shot)) continue;
        int index = game_find_turret(game, shot->turret);
        if (index >= 0 && member[index]) return index;
    }
    return -1;
}
