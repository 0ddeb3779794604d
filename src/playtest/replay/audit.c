/* Holds the replay's referee against the game's. */
#include "playtest/replay/audit.h"

#include <math.h>
#include <stdlib.h>

#include "playtest/replay/flights.h"

typedef struct audit {
    Cast cast;
    Answers answers;
    Flights flights;
    fight_shots shots; /* The fight's, with the outcomes that a replay would give them. */
    recording_cursor cursor;
} audit;

static bool launch_next(audit *a, const Fight *fight, const ak_record *r) {
    if (cast_shooter_of(&a->cast, r->shooter) == NOWHERE ||
        cast_target_of(&a->cast, r->target) == NOWHERE)
        return true;
    fight_shot shot = fight->shots.items[a->shots.count];
    shot.outcome = AIM_VOID;
    return LIST_ADD(a->shots, shot) &&
           (!shot.shot.fire || flights_add(&a->flights, a->shots.count - 1));
}

static bool referee_afresh(audit *a, const Fight *fight) {
    a->answers.fight = fight;
    a->answers.cast = &a->cast;
    a->flights = (Flights){.answers = &a->answers, .shots = &a->shots};
    bool sound = cast_begin(&a->cast);
    for (ak_record r = {0}; sound && recording_next(&fight->recording, &a->cursor, &r);) {
        bool is_shot =
            (r.kind == AK_R_SHOT || r.kind == AK_R_HELD) && a->shots.count < fight->shots.count;
        sound = cast_follow(&a->cast, &r) && answers_follow(&a->answers, &r) &&
                flights_follow(&a->flights, &r) && (!is_shot || launch_next(a, fight, &r));
        if ((int)r.kind < AK_FIRST_EVENT) answers_end_call(&a->answers);
    }
    return sound;
}

bool audit_disagrees(const Fight *fight, Message *warning) {
    static const double most_apart = 0.03;
    audit *a = calloc(1, sizeof *a);
    if (!a) return false;
    double shots = 0, played = 0, afresh = 0, disputed = 0;
    for (uint32_t i = referee_afresh(a, fight) ? a->shots.count : 0; i > 0; i--) {
        aim_outcome by_game = fight->shots.items[i - 1].outcome,
                    by_replay = a->shots.items[i - 1].outcome;
        if (by_game == AIM_VOID || by_replay == AIM_VOID) continue;
        shots++;
        played += by_game == AIM_HIT;
        afresh += by_replay == AIM_HIT;
        disputed += by_game != by_replay;
    }
    cast_free(&a->cast);
    answers_free(&a->answers);
    flights_free(&a->flights);
    free(a->shots.items);
    free(a);
    if (fabs(afresh - played) <= fmax(most_apart * shots, 2 * sqrt(disputed))) return false;
    fail(warning,
         "the game counted %.1f %% of its shots as hits, but a replay would count %.1f %% of the "
         "same shots: %s. "
         "Compare a replay with %.1f %%, and confirm it in the game",
         100 * played / shots, 100 * afresh / shots,
         afresh > played
             ? "something that it cannot see stops them, such as other actors, or walls with no "
               "ray_cast"
             : "the game's hits reach farther than the radii say, or land on other targets",
         100 * afresh / shots);
    return true;
}
