/* Records an hour of four players and twenty enemies at the path given, and times the viewer on it.
 * Times are the processor's. A seek includes drawing the whole frame, at 1280x720. */
#include <stdlib.h>
#include <time.h>

#include "replay/replay_screen.h"
#include "small_games.h"

#define HOUR 3600.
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

static double slowest_seek(ui_window *window, replay_screen *replay) {
    double slowest = 0;
    for (int i = 0; i < SEEKS; i++) {
        clock_t start = clock();
        playback_seek(&replay->session, fmod(i * 0.618034, 1) * HOUR);
        window_draw(window, &replay->screen);
        slowest = fmax(slowest, seconds_since(start));
    }
    return slowest;
}

int main(int argc, char **argv) {
    static ui_window window;
    static replay_screen replay;
    replay_session *session = &replay.session;
    message_text why = {"cannot record"};
    bool ready = argc == 2 && record_hour(argv[1]) && window_open(&window, &why) &&
                 window_resize(&window, 1280, 720, 1);
    clock_t start = clock();
    if (!ready || !playback_open(session, argv[1], &why))
        return fprintf(stderr, "%s\n", why.text) > 0;
    replay_screen_open(&replay, &window.ui);
    window_draw(&window, &replay.screen);
    printf("An hour in the arena: %.1f MB, %u shots\n  open, to the first frame  %.2f s\n",
           (double)path_look_up(argv[1]).size / 1e6, (unsigned)session->recording->log.count,
           seconds_since(start));
    printf("  slowest of %d seeks      %.1f ms\n", SEEKS, 1000 * slowest_seek(&window, &replay));
    fflush(stdout);

    start = clock();
    while (versions_reached(&session->versions) < AIM_HUGE) playback_work(session);
    printf("  one whole replay          %.1f s\n", seconds_since(start));
    start = clock();
    playback_score(session);
    printf("  counting its scores       %.1f ms\n", 1000 * seconds_since(start));
    playback_close(session);
    window_close(&window);
    return 0;
}
