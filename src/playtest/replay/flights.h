/* Referees the shots of a replay that the game never saw. */
#ifndef PLAYTEST_REPLAY_FLIGHTS_H
#define PLAYTEST_REPLAY_FLIGHTS_H

#include "playtest/replay/answers.h"

typedef struct flight {
    uint32_t shot; /* In Flights.shots. */
    aim_verdict verdict;
} flight;

typedef LIST(flight) flight_list;

typedef struct Flights {
    aim_world *world;       /* To tell of each outcome, or NULL. */
    const Answers *answers; /* With the fight and the replay's cast. */
    fight_shots *shots;
    LIST(flight_list) by_target; /* By the cast's indexes. */
} Flights;

/* These are false if memory runs out. */
bool flights_add(Flights *flights, uint32_t shot);

/* Takes every record, once the cast has and before the world does. It ends the shots that the
 * record decides, and tells the world. */
bool flights_follow(Flights *flights, const ak_record *record);
void flights_free(Flights *flights);

#endif
