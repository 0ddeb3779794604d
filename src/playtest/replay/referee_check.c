/* Checks whether a replay's referee judges the shots that a game really fired as the game did. */
#include <math.h>
#include <stdlib.h>

#include "playtest/replay/replay.h"

struct referee_check {
    game_replay *replay; /* It has `copies_shots`. */
};

referee_check *referee_check_open(const recorded_game *recording) {
    referee_check *check = malloc(sizeof *check);
    if (!check) return NULL;
    check->replay = replay_open(recording, &(replay_def){.copies_shots = true});
    if (check->replay) return check;
    free(check);
    return NULL;
}

void referee_check_close(referee_check *check) {
    if (check) replay_close(check->replay);
    free(check);
}

bool referee_check_disagrees(referee_check *check, message_text *warning) {
    static const double most_apart = 0.03; /* Three points of hit rate. */
    game_replay *replay = check->replay;
    const recorded_game *recording = replay->recording;
    replay_run(replay, SIZE_MAX);

    /* Among the shots that both the game and the replay scored, these count the hits as played,
     * the hits as refereed afresh, and the shots on which the two differ. */
    double shots = 0, played = 0, afresh = 0, disputed = 0;
    for (uint32_t i = 0; i < replay->log.count; i++) {
        aim_outcome by_game = recording->log.items[i].outcome;
        aim_outcome by_replay = replay->log.items[i].outcome;
        if (by_game == AIM_VOID || by_replay == AIM_VOID) continue;
        shots++;
        played += by_game == AIM_HIT;
        afresh += by_replay == AIM_HIT;
        disputed += by_game != by_replay;
    }
    /* If each disputed shot went either way by chance, the difference in hits would have a standard
     * deviation of sqrt(disputed). Two of those are allowed. */
    if (fabs(afresh - played) <= fmax(most_apart * shots, 2 * sqrt(disputed))) return false;
    fail(warning,
         "the game counted %.1f %% of its shots as hits, but a replay would count %.1f %% of the "
         "same shots: %s. Compare a replay with %.1f %%, and confirm it in the game",
         100 * played / shots, 100 * afresh / shots,
         afresh > played
             ? "something that it cannot see stops them, such as actors that are not targets, or "
               "walls with no ray_cast"
             : "the game's hits pass through its walls, reach farther than the radii say, or land "
               "on other targets",
         100 * afresh / shots);
    return true;
}
