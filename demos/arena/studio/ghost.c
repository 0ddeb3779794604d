/* Starts and stops the ghost. */
#include "ghost.h"

#include "compare.h"
#include "standings.h"

static void start_ghost(Studio *studio) {
    studio->ghosting = true;
    studio->paused = false;
    studio->ghost_step = studio->track.count - 1;
    compare_before(studio);
    standings_update(studio);
}

void studio_toggle_ghost(Studio *studio) {
    if (studio->ghosting) {
        studio->ghosting = false;
        studio_say(studio, "Ghost off");
    } else if (compare_take_track(studio)) {
        start_ghost(studio);
        studio_say(studio, "Ghost: looping the last %.0f s. Move to take over.",
                   track_seconds(&studio->track));
    } else {
        studio_say(studio, "Move about for a few seconds first: the ghost repeats your movement");
    }
}

bool studio_load_ghost(Studio *studio, const char *path) {
    Message why;
    if (!track_load(&studio->track, path, &studio->game->scene.field, &why)) {
        studio_complain(studio, &why);
        return false;
    }
    start_ghost(studio);
    char scaled[48] = "";
    if (studio->track.scale != 1)
        print_to(scaled, sizeof scaled, ", scaled by %.2g to fit", studio->track.scale);
    studio_say(studio, "Ghost: looping %s%.0f s of %s%s", studio->track.cut ? "the first " : "",
               track_seconds(&studio->track), path_name(path), scaled);
    return true;
}
