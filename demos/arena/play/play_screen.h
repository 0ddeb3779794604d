/* Play on screen: the session, and the state of the widgets and the camera over it. */
#ifndef ARENA_PLAY_SCREEN_H
#define ARENA_PLAY_SCREEN_H

#include "play/play_session.h"
#include "tuning/tuning.h"

typedef enum play_overlay {
    OVERLAY_PATHS,
    OVERLAY_AIM,
    OVERLAY_WHY,
    OVERLAY_VELOCITY,
    OVERLAY_LEARNER,
    OVERLAY_COUNT
} play_overlay;

typedef enum play_menu {
    MENU_NONE,
    MENU_SCENE,
    MENU_SCRIPT,
    MENU_WEAPON,
    MENU_PILOT,
    MENU_MOVEMENT,
    MENU_PRESET,
    MENU_COUNT
} play_menu;

typedef enum dragged_thing {
    DRAGS_NOTHING,
    DRAGS_TURRET,
    DRAGS_BODY,
    DRAGS_WALL,
    DRAGS_CORNER,
    DRAGS_FLOOR /* This draws a new wall, and then goes on as a drag of that wall's corner. */
} dragged_thing;

/* What the mouse is dragging on the field. The places are in the field's units. */
typedef struct field_drag {
    dragged_thing thing;
    int body;
    aim_vec3 from;   /* Where the mouse was pressed. */
    aim_vec3 anchor; /* Where the thing was then; or for a corner, the wall's opposite corner. */
    aim_vec3 last;   /* Where the mouse was a frame ago. */
    bool moving;     /* The mouse has gone far enough for this not to be a click. */
} field_drag;

/* Who has the gamepad, when there is only one. */
typedef enum gamepad_owner { OWNER_UNCHOSEN, OWNER_FIRST, OWNER_SECOND } gamepad_owner;

typedef struct play_screen {
    ui_screen screen;
    ui_state *ui;
    play_session *session;
    file_path dropped_recording; /* For the window's owner to show, or "". */

    /* The game is drawn up to a step late, between its last two steps, so that slow motion is
     * smooth. `step_share` is how far through the last step `shown_time` is. */
    ui_camera camera;
    double shown_time, step_share;
    double effect_scale; /* Points to a unit of the default field, to size sparks and the like. */
    bool overlays[OVERLAY_COUNT];
    ui_rect turret_labels[MAX_TURRETS]; /* Where each was last drawn. */

    tuning_panel panel;
    play_menu menu; /* The drop-down list that is open. */
    ui_rect menu_anchor;
    ui_scroll menu_scroll;

    int hovered; /* The id of the turret under the mouse, or NOTHING_SELECTED. */
    field_drag drag;
    bool mouse_aims;    /* The mouse has moved more recently than the right stick. */
    bool fired, dashed; /* The player has asked for this since the last step, however briefly. */
    gamepad_owner gamepad;
} play_screen;

/* ---- Where things are drawn. A size is in points, and is never too small to see. ---- */

static inline aim_vec3 body_place(const play_screen *play, const game_body *body) {
    return to_screen(&play->camera, ak_lerp(body->previous, body->position, play->step_share));
}

static inline double body_size(const play_screen *play, const game_body *body) {
    return fmax(body->def->radius * play->camera.zoom, 4);
}

static inline aim_vec3 turret_place(const play_screen *play, int index) {
    const game_turret *turret = &play->session->game->turrets[index];
    return to_screen(&play->camera, ak_lerp(turret->previous, turret->position, play->step_share));
}

static inline double turret_size(const play_screen *play, int index) {
    return fmax(play->session->game->scene.turrets[index].radius * play->camera.zoom, 6);
}

/* ---- The field and all that is on it: field_view.c ---- */

ui_rect wall_place(const play_screen *play, const field_wall *wall);
aim_vec3 projectile_place(const play_screen *play, const game_projectile *projectile,
                          const run_shot *shot, double time);

void draw_floor(play_screen *play, ui_rect room); /* Also fits the camera to the room. */
void draw_walls(play_screen *play);
void draw_combat(play_screen *play); /* The turrets, the bodies, and the shots of both. */

/* ---- What the library believes, and the turrets' labels: overlays.c ---- */

void draw_overlays(play_screen *play);
void place_turret_labels(play_screen *play); /* Call it before any other label takes a place. */
void draw_turret_labels(play_screen *play);

/* ---- What is shown over the field: hud.c ---- */

void draw_hud(play_screen *play, ui_rect room);
void draw_errors(play_screen *play, ui_rect *room); /* With warnings, under the field. */

/* ---- The side panel and the drop-down lists: play_panel.c ---- */

short_text scene_name(const char *path);
void draw_play_panel(play_screen *play, ui_rect place);
void menu_button(play_screen *play, ui_rect rect, play_menu menu);
void draw_open_menu(play_screen *play);

/* ---- Keys, gamepads and the mouse: controls.c ---- */

void controls_attach(ui_screen *screen); /* Fills in the screen's commands. */
void controls_read(play_screen *play, player_input inputs[MAX_PLAYERS]);
void controls_key_bar(play_screen *play, ui_rect *room);
void controls_overlay_bar(play_screen *play, ui_rect *room);
void controls_point_at_field(play_screen *play);

/* Whether a person is playing now, with no autopilot, ghost or pause in the way. */
static inline bool person_is_playing(const play_session *session) {
    return session->game->bodies[YOU].pilot == PILOT_YOU && !session->ghost_runs &&
           !session_waits(session);
}

/* ---- The whole screen: play_window.c ---- */

/* Sets up play->screen, which window_run can then run. The struct must not move afterwards. */
void play_screen_open(play_screen *play, ui_state *ui, play_session *session);

#endif
