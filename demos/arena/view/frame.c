/* Lays out the parts of the screen. */
#include "frame.h"

#include "bars.h"
#include "controls.h"
#include "menus.h"
#include "panel.h"
#include "question.h"
#include "stage.h"
#include "studio/session.h"

#define PANEL_WIDTH 320.
#define NARROW_PANEL_WIDTH 280.

static void play(App *app, double seconds) {
    Input inputs[MAX_PLAYERS];
    long step = app->studio->game->step;
    controls_read(app, inputs);
    studio_advance(app->studio, seconds, inputs);
    if (app->studio->game->step != step || studio_waits(app->studio))
        app->fired = app->dashed = false;
}

void app_frame(App *app, double seconds) {
    Ui *ui = &app->ui;
    play(app, seconds);

    Rect room = canvas_bounds(&ui->canvas);
    ui_limit(ui, room);
    ui->asleep = app->menu != MENU_NONE || app->studio->leaving != STAYING;
    top_bar(app, &room);
    key_bar(app, &room);
    panel(app, cut_right(&room, room.w < 3 * PANEL_WIDTH ? NARROW_PANEL_WIDTH : PANEL_WIDTH));
    stage(app, room);
    if (app->studio->leaving != STAYING) app->menu = MENU_NONE;
    menu_popup(app);
    question_card(app);

    ui->pressed = false;
    ui->wheel = 0;
    if (!ui->down) ui->active = 0;
}
