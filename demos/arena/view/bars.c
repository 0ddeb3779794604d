/* The strips along the edges: scenes and status, keys, and overlay switches. */
#include "bars.h"

#include "commands.h"
#include "controls.h"
#include "menus.h"
#include "names.h"
#include "studio/leaving.h"

#define MARGIN 14.
#define TAB_PADDING 22.
#define BESIDE_TABS 360. /* The title and a status, so that the tabs stay when that goes. */

typedef struct Key {
    char cap[24];
    const char *label;
    bool lit;
    void (*run)(App *app);
} Key;

static void status_pill(Ui *ui, Rect *bar, Colour colour, const char *text) {
    Rect pill = inset(cut_right(bar, text_width(ui->text, TEXT_SMALL, text) + 26), 3, 11);
    draw_box(&ui->canvas, pill, 11, fade(colour, 0.18));
    text_draw(ui->text, pill, TEXT_SMALL, CENTRE, colour, text);
}

static void status(App *app, Rect *bar) {
    const Studio *studio = app->studio;
    Pilot pilot = studio->game->bodies[YOU].pilot;
    if (studio->edits.unsaved) status_pill(&app->ui, bar, ORANGE, "Ctrl+S saves the layout");
    if (studio->laying_out)
        status_pill(&app->ui, bar, SKY, "laying out");
    else if (studio->ghosting)
        status_pill(&app->ui, bar, SKY,
                    path_of("ghost, %.0f s", track_seconds(&studio->track)).text);
    else if (pilot != PILOT_YOU)
        status_pill(&app->ui, bar, SOFT, "autopilot: move to take over");
    if (studio->recorder.file) status_pill(&app->ui, bar, DANGER, "recording");
    if (studio->slow) status_pill(&app->ui, bar, YELLOW, "slow");
    if (studio->paused) status_pill(&app->ui, bar, YELLOW, "paused");
}

static double tab_width(App *app, int index) {
    Path name = scene_name(app->studio->scenes.at[index].text);
    return text_width(app->ui.text, TEXT_BODY, name.text) + TAB_PADDING;
}

static void scene_tabs(App *app, Rect bar) {
    Studio *studio = app->studio;
    double needed = 0;
    for (int i = 0; i < studio->scenes.count; i++) needed += tab_width(app, i);
    if (needed > fmin(bar.w, canvas_bounds(&app->ui.canvas).w - BESIDE_TABS)) {
        menu_field(app, cut_left(&bar, fmin(bar.w, 150)), MENU_SCENE);
        return;
    }
    int current = list_find(&studio->scenes, studio->scene_path.text);
    for (int i = 0; i < studio->scenes.count; i++) {
        const char *path = studio->scenes.at[i].text;
        Rect tab = inset(cut_left(&bar, tab_width(app, i)), 1, 0);
        if (ui_button(&app->ui, tab, i == current ? TONE_PLAIN : TONE_QUIET, scene_name(path).text))
            studio_change_scene(studio, path);
    }
}

void top_bar(App *app, Rect *room) {
    Ui *ui = &app->ui;
    Rect bar = cut_top(room, 44);
    draw_box(&ui->canvas, bar, 0, PANEL);
    draw_box(&ui->canvas, cut_bottom(&bar, 1), 0, EDGE);
    bar = inset(bar, MARGIN, 0);

    Vec logo = centre_of(cut_left(&bar, 22));
    draw_ring(&ui->canvas, logo, 8, 2, ACCENT);
    draw_disc(&ui->canvas, ak_add(logo, xy(3, -3)), 3, ORANGE);
    cut_left(&bar, 8);
    double title = text_width(ui->text, TEXT_LARGE, "aimkit");
    text_draw(ui->text, cut_left(&bar, title + 22), TEXT_LARGE, LEFT, INK, "aimkit");
    status(app, &bar);
    scene_tabs(app, inset(bar, 0, 8));
}

/* Cuts as many rows as the keys need off the bottom of the room. Returns the one clicked, or -1. */
static int key_strip(Ui *ui, Rect *room, const Key *keys, int count, Colour ground) {
    const Flow start = {.area = inset(*room, MARGIN, 0), .row_height = 23, .gap = 14};
    Flow flow = start;
    for (int i = 0; i < count; i++) flow_place(&flow, ui_key_width(ui, keys[i].cap, keys[i].label));
    Rect strip = cut_bottom(room, flow.next.y + flow.row_height + 10);
    draw_box(&ui->canvas, strip, 0, ground);

    flow = start;
    flow.area.y = strip.y + 5;
    int clicked = -1;
    for (int i = 0; i < count; i++) {
        Rect place = flow_place(&flow, ui_key_width(ui, keys[i].cap, keys[i].label));
        if (ui_key(ui, place, keys[i].cap, keys[i].label, keys[i].lit)) clicked = i;
    }
    return clicked;
}

static Path cap_at(SDL_Scancode place) {
    SDL_Keycode key = SDL_GetKeyFromScancode(place);
    return path_of("%s", key ? SDL_GetKeyName(key) : SDL_GetScancodeName(place));
}

static Key command_key(const App *app, const Command *command, SDL_Scancode place) {
    bool both = input_has_gamepad() && command->button_name;
    Key key = {
        .label = command->label, .lit = command->lit && command->lit(app), .run = command->run};
    print_to(key.cap, sizeof key.cap, "%s%s%s", command->key ? command->key : cap_at(place).text,
             both ? " · " : "", both ? command->button_name : "");
    return key;
}

void key_bar(App *app, Rect *room) {
    enum { CONTROLS = 3 };
    bool gamepad = input_has_gamepad();
    Key keys[CONTROLS + MAX_COMMANDS] = {{.label = "move"}, {.label = "shoot"}, {.label = "dash"}};
    print_to(keys[0].cap, sizeof keys[0].cap, "%s%s%s%s", cap_at(SDL_SCANCODE_W).text,
             cap_at(SDL_SCANCODE_A).text, cap_at(SDL_SCANCODE_S).text, cap_at(SDL_SCANCODE_D).text);
    print_to(keys[1].cap, sizeof keys[1].cap, "Click%s", gamepad ? " · RT" : "");
    print_to(keys[2].cap, sizeof keys[2].cap, "Shift%s", gamepad ? " · LT" : "");
    int count = CONTROLS;
    SDL_Scancode places[MAX_COMMANDS];
    commands_place(places);
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (COMMANDS[i].label && (!COMMANDS[i].offered || COMMANDS[i].offered(app)))
            keys[count++] = command_key(app, &COMMANDS[i], places[i]);
    int clicked = key_strip(&app->ui, room, keys, count, PANEL);
    draw_box(&app->ui.canvas, cut_bottom(room, 1), 0, EDGE);
    if (clicked >= CONTROLS) keys[clicked].run(app);
}

void overlay_bar(App *app, Rect *room) {
    static const char *const names[OVERLAY_COUNT] = {
        [OVERLAY_PATHS] = "paths",       [OVERLAY_AIM] = "aim points",  [OVERLAY_WHY] = "why",
        [OVERLAY_VELOCITY] = "velocity", [OVERLAY_LEARNER] = "learner",
    };
    Key keys[OVERLAY_COUNT];
    for (int i = 0; i < OVERLAY_COUNT; i++)
        keys[i] = (Key){{(char)('1' + i)}, names[i], app->overlays[i], NULL};
    int clicked = key_strip(&app->ui, room, keys, OVERLAY_COUNT, BACKDROP);
    if (clicked >= 0) app->overlays[clicked] = !app->overlays[clicked];
}
