/* Holds the replay's referee against the game's. */
#include "playtest/replay/audit.h"

#include <math.h>
#include <stdlib.h>

#include "playtest/replay/flights.h"

struct Audit {
    const Fight *fight;
    Cast cast;
    Answers answers;
    Flights flights;
    fight_shots shots; /* The fight's, with the outcomes that a replay would give them. */
    recording_cursor cursor;
    bool out_of_memory;
};

Audit *audit_open(const Fight *fight) {
    Audit *a = calloc(1, sizeof *a);
    if (!a) return NULL;
    a->fight = a->answers.fight = fight;
    a->answers.cast = &a->cast;
    a->flights = (Flights){.answers = &a->answers, .shots = &a->shots};
    if (cast_begin(&a->cast)) return a;
    audit_close(a);
    return NULL;
}

void audit_close(Audit *a) {
    if (!a) return;
    cast_free(&a->cast);
    answers_free(&a->answers);
    flights_free(&a->flights);
    free(a->shots.items);
    free(a);
}

static bool launch(Audit *a, uint32_t index) {
    fight_shot shot = a->fight->shots.items[index];
    shot.outcome = AIM_VOID;
    return LIST_ADD(a->shots, shot) && (!shot.shot.fire || flights_add(&a->flights, index));
}

static bool take_record(Audit *a, const ak_record *r) {
    bool kept = cast_follow(&a->cast, r) && answers_follow(&a->answers, r) &&
                flights_follow(&a->flights, r);
    if ((int)r->kind < AK_FIRST_EVENT) answers_end_call(&a->answers);
    /* A fight that met damage lacks the shots that came after it. */
    return kept && (a->cast.shot >= a->fight->shots.count || launch(a, a->cast.shot));
}

bool audit_disagrees(Audit *a, Message *warning) {
    static const double most_apart = 0.03;
    for (ak_record r = {0};
         !a->out_of_memory && recording_next(&a->fight->recording, &a->cursor, &r);)
        a->out_of_memory = !take_record(a, &r);
    double shots = 0, played = 0, afresh = 0, disputed = 0;
    for (uint32_t i = 0; i < a->shots.count; i++) {
        aim_outcome by_game = a->fight->shots.items[i].outcome,
                    by_replay = a->shots.items[i].outcome;
        if (by_game == AIM_VOID || by_replay == AIM_VOID) continue;
        shots++;
        played += by_game == AIM_HIT;
        afresh += by_replay == AIM_HIT;
        disputed += by_game != by_replay;
    }
    /* By chance alone, each disputed shot goes either way: two standard deviations are allowed. */
    if (fabs(afresh - played) <= fmax(most_apart * shots, 2 * sqrt(disputed))) return false;
    fail(warning,
         "the game counted %.1f %% of its shots as hits, but a replay would count %.1f %% of the "
         "same shots: %s. Compare a replay with %.1f %%, and confirm it in the game",
         100 * played / shots, 100 * afresh / shots,
         afresh > played
             ? "something that it cannot see stops them, such as other actors, or walls with no "
               "ray_cast"
             : "the game's hits pass through its walls, reach farther than the radii say, or land "
               "on other targets",
         100 * afresh / shots);
    return true;
}
