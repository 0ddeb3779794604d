/* Checks whether a replay's referee judges the shots that a game really fired as the game did. */
#include <math.h>
#include <stdlib.h>

#include "playtest/replay/replay_state.h"

struct referee_check {
    /* A replay that makes no calls, and so has no world. Its log has a copy of each played shot,
     * under the same serial, with the outcome that the replay's referee gives it. */
    game_replay *replay;
};

referee_check *referee_check_open(const recorded_game *recording) {
    referee_check *check = malloc(sizeof *check);
    if (!check) return NULL;
    check->replay = replay_open(recording, &(replay_def){0});
    if (check->replay) return check;
    free(check);
    return NULL;
}

void referee_check_close(referee_check *check) {
    if (check) replay_close(check->replay);
    free(check);
}

static bool launch_copy(game_replay *replay, const run_shot *played) {
    run_shot *copy = shot_log_add(&replay->log, played->time, &played->aim, "");
    if (!copy) return false;
    copy->shooter = played->shooter;
    copy->target = played->target;
    copy->weapon = played->weapon;
    copy->launch = played->launch;
    return !copy->aim.fire || flights_add(replay, copy);
}

/* False if memory runs out. */
static bool read_record(game_replay *replay, const ak_record *record) {
    if (!roster_read(&replay->roster, record) || !callbacks_read(replay, record) ||
        !flights_read(replay, record))
        return false;
    if (record_is_call(record)) callbacks_end_call(replay);
    if (!replay->roster.is_shot) return true;
    /* If the recording's reader stopped at damage, its log lacks the shots that come after that. */
    const run_shot *played = shot_log_find(&replay->recording->log, replay->roster.shot_count);
    return !played || launch_copy(replay, played);
}

bool referee_check_disagrees(referee_check *check, message_text *warning) {
    static const double most_apart = 0.03; /* Three points of hit rate. */
    game_replay *replay = check->replay;
    const recorded_game *recording = replay->recording;
    ak_record record = {0};
    while (!replay->failed &&
           recording_file_next(&recording->file, &replay->state->cursor, &record))
        replay->failed = !read_record(replay, &record);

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
             ? "something that it cannot see stops them, such as other actors, or walls with no "
               "ray_cast"
             : "the game's hits pass through its walls, reach farther than the radii say, or land "
               "on other targets",
         100 * afresh / shots);
    return true;
}
