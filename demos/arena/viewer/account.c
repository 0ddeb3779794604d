/* Looks a shot's reasons up in the replay that has them. */
#include "account.h"

#include "shots.h"

/* Its place among a replay's shots, or NOWHERE. */
static uint32_t find_in(const Replay *replay, Take take, uint32_t index, double time) {
    const fight_shots *shots = &replay->shots;
    if (take != AS_PLAYED) return index < shots->count ? index : NOWHERE;
    for (uint32_t i = shots_from(shots, time); i < shots->count && shots->items[i].time == time;
         i++)
        if (shots->items[i].played == index) return i;
    return NOWHERE;
}

static bool share_reasons(const fight_shot *a, const fight_shot *b) {
    return a->why == b->why && a->shooter == b->shooter && a->time == b->time;
}

/* The pellet that a replay must explain to get this shot's stages, or 0 if none would. A call
 * explains only its last volley, and the place of a pellet is unknown once any of that is held. */
static int pellet_to_explain(const fight_shots *shots, uint32_t index) {
    const fight_shot *shot = &shots->items[index], *first = shot, *last = shot;
    while (first > shots->items && share_reasons(first - 1, shot)) first--;
    while (last + 1 < shots->items + shots->count && share_reasons(last + 1, shot)) last++;
    int pellet = 0;
    for (const fight_shot *other = first; other <= last; other++) {
        if (other->shot.index > shot->shot.index) return 0;
        if (other->shot.index < shot->shot.index) continue;
        if (other->shot.fire != shot->shot.fire) return 0;
        pellet += other <= shot;
    }
    return pellet;
}

Account account_of(Takes *takes, Take take, uint32_t shot) {
    double time = takes_shots(takes, take)->items[shot].time;
    const Replay *replay = takes_explaining(takes, take, 1, time);
    if (!replay) return (Account){.state = ACCOUNT_PENDING};
    uint32_t index = find_in(replay, take, shot, time);
    if (index == NOWHERE) return (Account){.state = ACCOUNT_DIFFERS};

    int pellet = pellet_to_explain(&replay->shots, index);
    if (pellet > 1) replay = takes_explaining(takes, take, pellet, time);
    if (!replay) return (Account){.state = ACCOUNT_PENDING};
    index = find_in(replay, take, shot, time);
    if (index == NOWHERE) return (Account){.state = ACCOUNT_DIFFERS};

    const fight_shot *twin = &replay->shots.items[index];
    Account account = {ACCOUNT_NO_STAGES, .status = twin->shot.status};
    if (twin->why == NOWHERE) return account;
    account.self = reasons_get(&replay->reasons, twin->why, &account.why);
    if (pellet > 0)
        account.state = ACCOUNT_KNOWN;
    else
        account.why = (aim_explanation){0};
    return account;
}
