/* A recording on screen: the session, and the state of the map, the timeline and the panel. */
#ifndef ARENA_REPLAY_SCREEN_H
#define ARENA_REPLAY_SCREEN_H

#include "replay/replay_session.h"
#include "tuning/tuning.h"

enum { MOST_BARS = 1024 };

/* The stretch of the recording that the timeline shows, with its shots counted into bars. */
typedef struct timeline_view {
    ui_rect place;
    double start, span; /* Seconds. */
    bool zoomed;        /* If false, the timeline spans the whole recording. */
    double playhead;    /* Where the playhead was in the last frame. */

    /* Each bar starts at a multiple of its length, so that the bars stay put as the view moves. */
    score played[MOST_BARS], now[MOST_BARS];
    int bar_count;
    size_t tallest;
    double first_bar, bar_seconds;
    unsigned scorings; /* The session's `scorings` when the bars were counted. */
} timeline_view;

typedef struct replay_screen {
    ui_screen screen;
    ui_state *ui;
    replay_session session;
    unsigned opened; /* The session's `opened` when the map and the timeline were last fitted. */

    ui_camera camera;
    bool from_side, mirrored;
    bool hides_now;    /* Only the shots as played are drawn. */
    uint32_t followed; /* The target that the camera follows, or NOWHERE. */
    uint32_t level;    /* The level at the playhead. */
    uint32_t in_view;  /* The target whose storey is shown, or NOWHERE. */
    level_storey storey;

    /* What is under the mouse on the map. The two indexes may be NOWHERE. */
    picked_shot hovered_shot;
    uint32_t hovered_target, hovered_shooter;
    aim_vec3 grabbed_at; /* Where the mouse last held the map. */
    bool panning;        /* The mouse has gone far enough for this not to be a click. */

    timeline_view timeline;
    tuning_panel panel;
} replay_screen;

/* The first script gets the emblem of play's first turret, and so on. The numbers wrap round long
 * after emblems can no longer be told apart. Shooters with no script are grey. */
static inline int behaviour_emblem(uint32_t behaviour) {
    return (int)((behaviour + 999) % 1000);
}

static inline ui_colour behaviour_colour(uint32_t behaviour) {
    return behaviour == NO_BEHAVIOUR ? SOFT : emblem_colour(behaviour_emblem(behaviour));
}

/* ---- What the map is drawn on: ground.c ---- */

/* The grid, and the floors and walls of the storey in view. */
void draw_ground(replay_screen *replay);
void draw_scale_and_axes(replay_screen *replay);

/* ---- The map: map.c ---- */

void draw_map(replay_screen *replay, ui_rect room);
void map_fit(replay_screen *replay);

/* Has the camera follow the target, or stop if it is already following that target. */
void map_follow(replay_screen *replay, uint32_t target);
void map_follow_next(replay_screen *replay);

/* ---- The timeline, with the buttons that play it: timeline.c ---- */

void draw_timeline(replay_screen *replay, ui_rect *room);
void draw_timeline_tip(
    replay_screen *replay); /* For what the mouse is on. Draw it over all else. */
double timeline_x(const timeline_view *view, double time);

/* ---- The side panel: replay_panel.c ---- */

void draw_replay_panel(replay_screen *replay, ui_rect place);

/* ---- The whole screen: replay_window.c ---- */

/* Sets up replay->screen, which window_run can then run. The session must already be open, and the
 * struct must not move afterwards. */
void replay_screen_open(replay_screen *replay, ui_state *ui);

/* Prints each behaviour's hits, as played and as now. */
void replay_print_scores(replay_screen *replay);
void replay_keys_help(FILE *out);

#endif
