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
enum { DRAG_TURRET = 1, DRAG_PANEL, DRAG_MENU, DRAG_HEALTH, DRAG_SLIDER };

typedef struct App {
    Studio *studio;
    Ui ui;
    Camera camera;
    double density; /* Pixels to each of the window's own units: 2 on most high-DPI screens. */
    bool quit, fullscreen;
    bool overlays[OVERLAY_COUNT];

    Menu menu;
    Rect menu_anchor;
    Scroll menu_scroll, panel_scroll;
    Labels labels;
    Rect tags[MAX_TURRETS]; /* Where each turret's label was last drawn. */
    int hovered;            /* The id of the turret under the mouse, or NOBODY. */
    Vec grab;               /* Where the mouse took hold of a turret... */
    bool carried;           /* ...and whether it has since gone far enough to be moving it. */

    bool keys[SDL_NUM_SCANCODES];
} App;

bool app_open(App *app, Studio *studio, Message *why);
void app_close(App *app);
bool app_resize(App *app, int width, int height, double density); /* In pixels. */
bool app_screenshot(const App *app, const char *path, Message *why);

#endif
