/* The arena: play against behaviours, see why they aim as they do, and tune them. */
#include <stdlib.h>

#include "options.h"
#include "studio/ghost.h"
#include "studio/leaving.h"
#include "studio/presets.h"
#include "studio/session.h"
#include "studio/standings.h"
#include "view/frame.h"
#include "view/input.h"
#include "view/names.h"
#include "view/window.h"

enum { EXIT_FAULT = 1, EXIT_WRONG_CALL = 2 };
#define SHORTEST_FRAME (1 / 150.) /* Spares the processor where there is no vertical sync. */

static int quit_with(int status, const Message *why) {
    fprintf(stderr, "arena: %s\n", why->text);
    if (status == EXIT_WRONG_CALL) fputs("Try arena --help.\n", stderr);
    return status;
}

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* A recording that is dropped on the arena takes its window over, until that is closed. */
static void view_dropped_recording(App *app, Window *window) {
    Message why;
    if (viewer_run(&(Viewing){.recording = app->dropped_recording.text}, window, &why))
        studio_quit(app->studio);
    else
        studio_complain(app->studio, &why);
    app->dropped_recording = (Path){""};
}

static double shortest_frame(const Window *window, bool counted) {
    if (counted && window->unseen) return 0;
    return counted || window->unseen ? STEP : SHORTEST_FRAME;
}

/* Counted frames are a step each, so that such a run is the same on every machine. */
static bool play(App *app, Window *window, long frames, Message *why) {
    double last = now(), shortest = shortest_frame(window, frames > 0);
    for (long frame = 0; !app->studio->quit && (frames == 0 || frame < frames); frame++) {
        double early = last + shortest - now();
        if (early > 0) SDL_Delay((Uint32)ceil(early * 1000));
        double seconds = now() - last;
        last += seconds;

        if (app->dropped_recording.text[0]) view_dropped_recording(app, window);
        if (!window_fit(window, app, why)) return false;
        input_poll(app);
        /* Only the last frame of a counted run with no screen can ever be seen. */
        if (window->unseen && frame < frames - 1)
            studio_advance(app->studio, STEP, NO_INPUT);
        else
            app_frame(app, frames > 0 ? STEP : seconds);
        window_show(window, &app->ui.canvas);
    }
    return true;
}

static void print_scores(const Studio *studio) {
    const Scene *scene = &studio->game->scene;
    if (standings_apply(studio)) puts(STANDINGS_ABOUT);
    for (int i = 0; i < scene->turret_count; i++)
        if (studio->game->turrets[i].presence != TURRET_AWAITED)
            printf("%s: %d of %d shots hit\n", turret_name(&scene->turrets[i]).text,
                   studio_tally(studio, i).hits, studio_tally(studio, i).shots);
}

static bool run(Studio *studio, const Options *options, Message *why) {
    Window window;
    App app = {0};
    bool ok = window_open(&window, why);
    if (ok && window.unseen && options->frames == 0 && !getenv("SDL_VIDEODRIVER"))
        ok = fail(why, "there is no display; try aimkit eval, or --frames=N --screenshot=FILE.bmp");
    ok = ok && app_open(&app, studio, why) && play(&app, &window, options->frames, why);
    studio_quit_at_once(studio);
    if (ok) print_scores(studio);
    ok = ok && (!options->screenshot || app_screenshot(&app, options->screenshot, why));
    app_close(&app);
    window_close(&window);
    return ok;
}

static int run_arena(int argc, char **argv) {
    static Options options;
    Message why;
    Stock stock;
    Path scene;
    stream_flush_each_line(stdout);
    if (!options_parse(&options, argc, argv, &why)) return quit_with(EXIT_WRONG_CALL, &why);
    if (options.help || options.version) {
        if (options.help)
            options_usage(stdout);
        else
            puts("arena " AIM_VERSION);
        return 0;
    }
    if (options.viewing.recording)
        return viewer_run(&options.viewing, NULL, &why) ? 0 : quit_with(EXIT_FAULT, &why);
    if (!stock_locate(&stock, STOCK_SCENE, getenv("AIMKIT_DATA"), argv[0], &why))
        return quit_with(EXIT_FAULT, &why);
    if (!options_resolve(&options, &stock, &scene, &why)) return quit_with(EXIT_WRONG_CALL, &why);

    Studio *studio = studio_create(&stock, scene.text, &options.scripts, stdout, stderr);
    int status = 0;
    if (studio && options.preset) studio_give_preset(studio, options.preset);
    if (studio && options.trace && !studio_load_ghost(studio, options.trace))
        status = EXIT_FAULT;
    else if (!(studio ? run(studio, &options, &why) : fail(&why, "cannot create a world")))
        status = quit_with(EXIT_FAULT, &why);
    studio_destroy(studio);
    return status;
}

int main(int argc, char **argv) {
    return system_run(run_arena, argc, argv);
}
