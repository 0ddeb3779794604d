/* Records an hour of four players and twenty enemies at the path given, and times the viewer on it.
 * Times are the processor's. A seek includes drawing the whole frame, at 1280x720. */
#include <stdlib.h>
#include <time.h>

#include "viewer/games.h"
#include "viewer/screen/layout.h"

#define HOUR 3600.
#define SEEK_TARGET 0.25
enum { SEEKS = 200 };

static double seconds_since(clock_t start) {
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static bool record_hour(const char *path) {
    static const char *const scripts[] = {"behaviours/grunt.lua", "behaviours/lead.lua",
                                          "behaviours/rookie.lua", "behaviours/near_miss.lua"};
    small_game game;
    remove(path);
    bool records = small_game_open(&game, small_game_named("crowd"), path, scripts, COUNT(scripts));
    if (records) small_game_play(&game, HOUR);
    small_game_close(&game);
    return records;
}

static double slowest_seek(Viewer *viewer) {
    double slowest = 0;
    for (int i = 0; i < SEEKS; i++) {
        clock_t start = clock();
        review_seek(&viewer->review, fmod(i * 0.618034, 1) * HOUR);
        viewer_draw(viewer);
        slowest = fmax(slowest, seconds_since(start));
    }
    return slowest;
}

int main(int argc, char **argv) {
    static Viewer viewer;
    Message why = {"cannot record"};
    bool ready = argc == 2 && record_hour(argv[1]) && app_open(&viewer.app, NULL, &why) &&
                 app_resize(&viewer.app, 1280, 720, 1);
    clock_t start = clock();
    if (!ready || !review_open(&viewer.review, argv[1], &why))
        return fprintf(stderr, "%s\n", why.text) > 0;
    viewer_draw(&viewer);
    printf("An hour in the arena: %.1f MB, %u shots\n  open, to the first frame  %.2f s\n",
           (double)path_look_up(argv[1]).size / 1e6, (unsigned)viewer.review.fight->shots.count,
           seconds_since(start));
    double slowest = slowest_seek(&viewer);
    printf("  slowest of %d seeks      %.1f ms (target %.0f)\n", SEEKS, 1000 * slowest,
           1000 * SEEK_TARGET);
    fflush(stdout);
    start = clock();
    while (takes_reached(&viewer.review.takes) < AIM_HUGE) review_work(&viewer.review);
    printf("  one whole replay          %.1f s\n", seconds_since(start));
    review_close(&viewer.review);
    app_close(&viewer.app);
    return slowest > SEEK_TARGET;
}
