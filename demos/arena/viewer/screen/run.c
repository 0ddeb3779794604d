/* The viewer's loop. Each frame takes input, replays for a while, and draws. */
#include "run.h"

#include <stdlib.h>

#include "controls.h"
#include "layout.h"
#include "view/window.h"
#include "viewer/wording.h"

#define FRAME (1 / 60.)
#define BUSY_WORK 0.008 /* Seconds of replay in a frame, while the picture moves... */
#define IDLE_WORK 0.03  /* ...while it is still... */
#define LAST_WORK 0.25  /* ...and on closing, since a Write may just have restarted it. */

static double seconds_since(Uint64 count) {
    return (double)(SDL_GetPerformanceCounter() - count) / (double)SDL_GetPerformanceFrequency();
}

/* The widgets must see each press and release before any later event. */
static void take_events(Viewer *viewer) {
    SDL_Event event = {0};
    while (event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP &&
           SDL_PollEvent(&event))
        viewer_handle(viewer, &event);
}

static void replay_for(Review *review, double seconds) {
    Uint64 start = SDL_GetPerformanceCounter();
    while (review_work(review) && seconds_since(start) < seconds) continue;
    review_count(review);
}

/* Counted frames wait for the replays, so that such a run is the same on every machine. */
static void counted_frame(Viewer *viewer, bool seen) {
    review_advance(&viewer->review, FRAME);
    replay_for(&viewer->review, AIM_HUGE);
    if (!seen) return;
    viewer_draw(viewer);
    if (!review_work(&viewer->review)) return;
    replay_for(&viewer->review, AIM_HUGE); /* Drawing has asked for a pellet's reasons. */
    viewer_draw(viewer);
}

static void timed_frame(Viewer *viewer, Uint64 *last) {
    double early = FRAME - seconds_since(*last);
    if (early > 0.002) SDL_Delay((Uint32)(early * 1000) - 1);
    double seconds = seconds_since(*last);
    *last = SDL_GetPerformanceCounter();
    review_advance(&viewer->review, seconds);
    bool still = viewer->review.head.paused && !viewer->app.ui.down;
    replay_for(&viewer->review, still ? IDLE_WORK : BUSY_WORK);
    viewer_draw(viewer);
}

static bool show_frames(Viewer *viewer, Window *window, long frames, Message *why) {
    Uint64 last = SDL_GetPerformanceCounter();
    for (long frame = 1; !viewer->quit && (frames == 0 || frame <= frames); frame++) {
        if (!window_fit(window, &viewer->app, why)) return false;
        take_events(viewer);
        if (frames > 0)
            counted_frame(viewer, !window->unseen || frame == frames);
        else
            timed_frame(viewer, &last);
        window_show(window, &viewer->app.ui.canvas);
    }
    return true;
}

static void print_rates(const Review *review) {
    const Rates *rates = &review->rates;
    for (uint32_t i = 0; i < rates->behaviour_count; i++) {
        Tally played = rates->behaviours[i].played;
        Tally now = rates->behaviours[i].takes[takes_now(&review->takes)];
        if (played.shots + now.shots == 0) continue;
        printf("%s: %d of %d shots hit as played",
               printable(review->fight->cast.behaviours.items[i].name).text, played.hits,
               played.shots);
        if (rates->reached == AIM_HUGE) printf(", %d of %d now", now.hits, now.shots);
        putchar('\n');
    }
}

static bool open_review(Viewer *viewer, const Viewing *viewing, Message *why) {
    Review *review = &viewer->review;
    *review = (Review){stdout, stderr, .preset = viewing->preset};
    viewer->lens.mirrored = viewing->mirror;
    if (!review_open(review, viewing->recording, why)) return false;
    if (viewing->shot > 0 && (unsigned long)viewing->shot > review->fight->shots.count)
        return fail(why, "%s has only %u shots", viewing->recording,
                    (unsigned)review->fight->shots.count);
    if (viewing->shot > 0) review_go_to_shot(review, (uint32_t)viewing->shot - 1);
    if (viewing->at.given) {
        review_seek(review, viewing->at.seconds);
        playhead_pause(&review->head);
    }
    return true;
}

static bool show_in(Window *window, Viewer *viewer, const Viewing *viewing, Message *why) {
    bool ok = app_open(&viewer->app, NULL, why);
    viewer->app.fullscreen = window->fullscreen;
    ok = ok && show_frames(viewer, window, viewing->frames, why);
    if (ok && takes_reached(&viewer->review.takes) < AIM_HUGE)
        replay_for(&viewer->review, LAST_WORK);
    if (ok) print_rates(&viewer->review);
    if (ok && viewing->screenshot) ok = app_screenshot(&viewer->app, viewing->screenshot, why);
    app_close(&viewer->app);
    return ok && (!viewer->review.damage.text[0] || fail(why, "%s", viewer->review.damage.text));
}

static bool show_in_own_window(Viewer *viewer, const Viewing *viewing, Message *why) {
    Window window;
    bool ok = window_open(&window, why);
    if (ok && window.unseen && viewing->frames == 0 && !getenv("SDL_VIDEODRIVER"))
        ok = fail(why, "there is no display; try aimkit eval %s", viewing->recording);
    ok = ok && show_in(&window, viewer, viewing, why);
    window_close(&window);
    return ok;
}

bool viewer_run(const Viewing *viewing, Window *window, Message *why) {
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer) return fail(why, "out of memory");
    bool ok =
        open_review(viewer, viewing, why) &&
        (window ? show_in(window, viewer, viewing, why) : show_in_own_window(viewer, viewing, why));
    if (!ok) *why = printable(why->text);
    review_close(&viewer->review);
    free(viewer);
    return ok;
}
