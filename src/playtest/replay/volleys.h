/* Makes a replay's calls that shoot, and sets what they give beside what the game got. */
#ifndef PLAYTEST_REPLAY_VOLLEYS_H
#define PLAYTEST_REPLAY_VOLLEYS_H

#include "playtest/replay/flights.h"
#include "playtest/replay/reasons.h"

/* A shot or a hold that the game got from the coming call. */
typedef struct expected_shot {
    aim_shot shot;
    uint32_t played; /* In the fight's shots. */
} expected_shot;

typedef struct Volleys {
    Flights *flights; /* With the world, the cast and the replay's shots. */
    Reasons *reasons;
    int explained_pellet; /* These three are as in replay_def. */
    bool explains_holds, referees_all;
    bool differ; /* Some shot or hold was not the game's. */

    LIST(expected_shot) expected;
    uint32_t matched;   /* Of those. */
    Table twins;        /* By a shot's id in the game: its twin in the replay plus 1, or 0. */
    Table last_reasons; /* By shooter, since a telegraphed volley is aimed before it leaves. */
} Volleys;

/* These are false if memory runs out. The first takes every record, once the cast has. */
bool volleys_follow(Volleys *volleys, const ak_record *record);
bool volleys_shoot(Volleys *volleys, const ak_record *fire_or_act);
void volleys_free(Volleys *volleys);

#endif
