/* The arena on screen: a studio, and the state of the widgets over it. */
#ifndef ARENA_APP_H
#define ARENA_APP_H

#include <SDL.h>

#include "camera.h"
#include "labels.h"
#include "studio/studio.h"
#include "ui.h"

typedef enum Overlay {
    OVERLAY_PATHS,
    OVERLAY_AIM,
    OVERLAY_WHY,
    OVERLAY_VELOCITY,
    OVERLAY_LEARNER,
    OVERLAY_COUNT
} Overlay;

typedef enum Menu {
    MENU_NONE,
    MENU_SCENE,
    MENU_SCRIPT,
    MENU_WEAPON,
    MENU_PILOT,
    MENU_MOVEMENT,
    MENU_PRESET,
    MENU_COUNT
} Menu;

/* Ids for ui_drag. Each param's slider takes one from DRAG_SLIDER up. */
enum { DRAG_FIELD = 1, DRAG_TRIGGER, DRAG_PANEL, DRAG_MENU, DRAG_HEALTH, DRAG_SLIDER };

typedef enum Held { HELD_NOTHING, HELD_TURRET, HELD_BODY, HELD_WALL, HELD_CORNER, HELD_FLOOR } Held;

/* What the mouse has taken hold of on the field. */
typedef struct Grip {
    Held held;
    int body;
    Vec from;     /* On the field: where the mouse was... */
    Vec anchor;   /* ...and where the thing was, or a wall's other corner. */
    Vec last;     /* Where the mouse was a frame ago. */
    bool carried; /* The mouse has since gone far enough to be moving it. */
} Grip;

/* Whose a lone gamepad is. Until that is chosen, it is the second player's if one stands idle. */
typedef enum Seat { SEAT_EITHER, SEAT_FIRST, SEAT_SECOND } Seat;

typedef struct App {
    Studio *studio;
    Ui ui;
    Camera camera;
    double density; /* Pixels to each of the window's own units: 2 on most high-DPI screens. */
    bool fullscreen;
    bool closing; /* The window's button was pressed, so the SDL_QUIT that follows is no signal. */
    Path dropped_recording; /* For whoever owns the window to show. */
    bool overlays[OVERLAY_COUNT];

    Menu menu;
    Rect menu_anchor;
    Scroll menu_scroll, panel_scroll;
    Labels labels;
    Rect tags[MAX_TURRETS]; /* Where each turret's label was last drawn. */
    int hovered;            /* The id of the turret under the mouse, or NOBODY. */
    Grip grip;

    bool keys[SDL_NUM_SCANCODES];
    bool right_button;  /* It was the last to be pressed. */
    bool mouse_aims;    /* It has moved since your right stick did. */
    bool fired, dashed; /* Asked for since the last step, however briefly. */
    Seat seat;
} App;

bool app_open(App *app, Studio *studio, Message *why);
void app_close(App *app);
bool app_resize(App *app, int width, int height, double density); /* In pixels. */
bool app_screenshot(const App *app, const char *path, Message *why);

#endif
