/* The arena on screen: a studio, the widgets over it, and the devices that drive it. */
#ifndef ARENA_APP_H
#define ARENA_APP_H

#include <SDL.h>

#include "sim/studio.h"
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
    MENU_COUNT
} Menu;

/* Ids for ui_drag. Each param's slider takes one from DRAG_KNOB up. */
enum { DRAG_TURRET = 1, DRAG_PANEL, DRAG_MENU, DRAG_HEALTH, DRAG_KNOB };

/* Where the field is on the canvas, and the instant that is shown, between two steps. */
typedef struct Camera {
    Rect field;
    double zoom;
    double time;
    Vec player;
} Camera;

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
    Rect labels[MAX_TURRETS]; /* Where each turret's was last drawn. */
    int hovered;              /* The id of the turret under the mouse, or NOBODY. */
    Vec grab;                 /* Where the mouse took hold of a turret... */
    bool carried;             /* ...and whether it has since gone far enough to be moving it. */

    bool keys[SDL_NUM_SCANCODES];
} App;

typedef struct Command {
    const char *key, *label; /* As listed on screen; a NULL key is not listed. */
    SDL_Keycode keycode;
    SDL_GameControllerButton button;
    const char *button_name;
    void (*run)(App *app);
    bool (*lit)(const App *app);
} Command;

/* ---- app.c ---- */

bool app_open(App *app, Studio *studio, Message *why);
void app_close(App *app);
bool app_resize(App *app, int width, int height, double density); /* In pixels. */
void app_frame(App *app, double seconds); /* Lets that much time pass, and redraws the canvas. */
bool app_screenshot(const App *app, const char *path, Message *why);

/* ---- input.c ---- */

void input_handle(App *app, const SDL_Event *event);
void input_poll(App *app);
Vec input_stick(const App *app);
bool input_has_gamepad(void);

/* ---- commands.c ---- */

extern const Command COMMANDS[];
extern const int COMMAND_COUNT;

/* ---- The parts of the screen, a file each ---- */

void top_bar(App *app, Rect *room); /* These three cut their strip off the room. */
void key_bar(App *app, Rect *room);
void overlay_bar(App *app, Rect *room);

void stage(App *app, Rect room);
Vec to_screen(const Camera *camera, Vec at);
Vec to_screen_lifted(const Camera *camera, Vec at); /* Height shows as a rise up the screen. */
Vec to_field(const Camera *camera, Vec at);
void draw_turrets(App *app);
void draw_turret_labels(App *app);
void draw_player(App *app);
void draw_shots(App *app);
void draw_overlays(App *app);
void point_at_field(App *app);
void draw_banners(App *app, Rect room);

void panel(App *app, Rect room);
void inspector(App *app, Rect *room);
void comparison_card(App *app, Rect *room);
void shot_card(App *app, Rect *room);
void charts(App *app, Rect *room);

Path scene_name(const char *path);
Path turret_name(const TurretDef *def); /* Its script, and each param that it overrides. */
Path rate_text(Tally tally);

/* A closed menu showing its present choice, and the one that is open, over all else. */
void menu_field(App *app, Rect rect, Menu menu);
void menu_pair(App *app, Rect *room, Menu left, Menu right); /* Side by side, with captions. */
void menu_popup(App *app);

#endif
