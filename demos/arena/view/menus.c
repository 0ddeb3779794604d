/* One table says what each drop-down list holds, and what a choice from it does. */
#include "menus.h"

#include "names.h"
#include "studio/editing.h"
#include "studio/leaving.h"
#include "studio/presets.h"
#include "studio/session.h"

#define ITEM_HEIGHT 24.
#define MENU_WIDTH 230.

typedef struct Choices {
    int count, current;
    Path name;        /* Of the item asked about... */
    const char *note; /* ...and a few words on it, or NULL. */
} Choices;

static Choices scenes(const Studio *studio, int item) {
    const PathList *list = &studio->scenes;
    return (Choices){list->count, list_find(list, studio->scene_path.text),
                     scene_name(item < 0 ? studio->scene_path.text : list->at[item].text), NULL};
}

static Choices scripts(const Studio *studio, int item) {
    int index = studio_selection(studio);
    if (index < 0) return (Choices){0};
    const char *running = studio->game->scene.turrets[index].script.text;
    const char *path = item < 0 ? running : studio->scripts.at[item].text;
    bool stock = path_same(path_folder(path).text, studio->stock.folders[STOCK_BEHAVIOUR]);
    return (Choices){studio->scripts.count, list_find(&studio->scripts, running), path_stem(path),
                     stock ? NULL : "yours"};
}

static Choices weapons(const Studio *studio, int item) {
    int index = studio_selection(studio);
    if (index < 0) return (Choices){0};
    const TurretDef *def = &studio->game->scene.turrets[index];
    int current = weapon_index(&def->weapon) < 0 ? CUSTOM_WEAPON : weapon_index(&def->weapon);
    if (item < 0) item = current;
    const Weapon *weapon = item == CUSTOM_WEAPON ? &def->custom : &WEAPONS[item];
    return (Choices){WEAPON_COUNT + (def->custom.name != NULL), current,
                     path_of("%s", weapon->name), weapon->about};
}

static Choices pilots(const Studio *studio, int item) {
    int current = studio->ghosting ? -1 : (int)studio->game->bodies[YOU].pilot;
    if (item < 0) item = current;
    return (Choices){PILOT_COUNT, current, path_of("%s", item < 0 ? "ghost" : PILOT_NAMES[item]),
                     NULL};
}

static Choices movements(const Studio *studio, int item) {
    int current = (int)studio->game->bodies[YOU].movement;
    if (item < 0) item = current;
    return (Choices){MOVEMENT_COUNT, current, path_of("%s", MOVEMENT_NAMES[item]),
                     MOVEMENT_ABOUT[item]};
}

static Choices presets(const Studio *studio, int item) {
    Presets all = studio_presets(studio);
    const char *current = studio->game->scene.preset, *name = item < 0 ? current : all.names[item];
    return (Choices){all.count, presets_find(&all, current),
                     path_of("%s", *name ? name : "defaults"), NULL};
}

static void choose_preset(Studio *studio, int item) {
    studio_set_preset(studio, studio_presets(studio).names[item]);
}

static void choose_scene(Studio *studio, int item) {
    studio_change_scene(studio, studio->scenes.at[item].text);
}

static void choose_script(Studio *studio, int item) {
    studio_set_script(studio, studio->scripts.at[item].text);
}

static void choose_pilot(Studio *studio, int item) {
    studio_set_pilot(studio, (Pilot)item);
}

static void choose_movement(Studio *studio, int item) {
    studio_set_movement(studio, (Movement)item);
}

static const struct {
    const char *caption;
    Choices (*describe)(const Studio *studio, int item); /* Item -1 is the present choice. */
    void (*choose)(Studio *studio, int item);
} MENUS[MENU_COUNT] = {
    [MENU_SCENE] = {"scene", scenes, choose_scene},
    [MENU_SCRIPT] = {"behaviour", scripts, choose_script},
    [MENU_WEAPON] = {"weapon", weapons, studio_set_weapon},
    [MENU_PILOT] = {"pilot", pilots, choose_pilot},
    [MENU_MOVEMENT] = {"movement", movements, choose_movement},
    [MENU_PRESET] = {"preset", presets, choose_preset},
};

void menu_field(App *app, Rect rect, Menu menu) {
    if (!ui_dropdown(&app->ui, rect, MENUS[menu].describe(app->studio, -1).name.text)) return;
    app->menu = menu;
    app->menu_anchor = rect;
    app->menu_scroll = (Scroll){0};
}

static void captioned_field(App *app, Rect box, Menu menu) {
    text_draw(app->ui.text, cut_top(&box, 18), TEXT_SMALL, LEFT, FAINT, MENUS[menu].caption);
    menu_field(app, box, menu);
}

void menu_pair(App *app, Rect *room, Menu left, Menu right) {
    Rect row = cut_top(room, 45);
    captioned_field(app, cut_left(&row, row.w * 0.54), left);
    cut_left(&row, 8);
    captioned_field(app, row, right);
    cut_top(room, 8);
}

void preset_row(App *app, Rect *room) {
    if (studio_presets(app->studio).count == 1) return;
    Rect row = cut_top(room, 27);
    text_draw(app->ui.text, cut_left(&row, row.w * 0.54 + 8), TEXT_SMALL, LEFT, FAINT,
              "preset, for all");
    menu_field(app, row, MENU_PRESET);
    cut_top(room, 8);
}

/* Under its field, but moved as far as it takes to stay in the window. */
static Rect place_popup(const App *app, int count) {
    Rect window = inset(canvas_bounds(&app->ui.canvas), 6, 6), anchor = app->menu_anchor;
    double height = fmin(count * ITEM_HEIGHT + 8, window.h);
    return (Rect){fmin(anchor.x, window.x + window.w - MENU_WIDTH),
                  fmin(anchor.y + anchor.h + 3, window.y + window.h - height), MENU_WIDTH, height};
}

static bool menu_item(Ui *ui, Rect row, const Choices *item, bool current) {
    if (ui_hovers(ui, row)) draw_box(&ui->canvas, row, 4, HOVER);
    Rect inside = inset(row, 6, 0);
    text_draw(ui->text, inside, current ? TEXT_BOLD : TEXT_BODY, LEFT, current ? ACCENT : INK,
              item->name.text);
    if (item->note) text_draw(ui->text, inside, TEXT_SMALL, RIGHT, SOFT, item->note);
    return ui_clicks(ui, row);
}

void menu_popup(App *app) {
    Ui *ui = &app->ui;
    if (app->menu == MENU_NONE) return;
    ui->asleep = false;
    Choices choices = MENUS[app->menu].describe(app->studio, -1);
    Rect box = place_popup(app, choices.count), view = inset(box, 0, 4);
    draw_box(&ui->canvas, inset(box, -4, -4), 10, fade(BACKDROP, 0.5));
    draw_framed_box(&ui->canvas, box, 6, CONTROL, WALL_EDGE);

    int chosen = -1;
    Rect rest = inset(ui_scroll_begin(ui, &app->menu_scroll, view), 7, 0);
    for (int i = 0; i < choices.count; i++) {
        Choices item = MENUS[app->menu].describe(app->studio, i);
        if (menu_item(ui, cut_top(&rest, ITEM_HEIGHT), &item, i == choices.current)) chosen = i;
    }
    ui_scroll_end(ui, &app->menu_scroll, DRAG_MENU, view, rest);
    if (chosen >= 0 && chosen != choices.current) MENUS[app->menu].choose(app->studio, chosen);
    if (chosen >= 0 || ui->pressed || choices.count == 0) app->menu = MENU_NONE;
}
