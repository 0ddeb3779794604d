/* The side panel: the selected turret, or else the whole field. */
#include "panel.h"

#include "attack_card.h"
#include "cards.h"
#include "charts.h"
#include "inspector.h"
#include "layout_card.h"
#include "menus.h"
#include "names.h"
#include "playtest/scene/fight.h"
#include "studio/standings.h"

static void turret_row(App *app, Rect row, int index) {
    Ui *ui = &app->ui;
    const Game *game = app->studio->game;
    const Turret *turret = &game->turrets[index];
    Colour colour = turret_colour(turret->id);
    Rect reach = inset(row, -6, 0);
    if (ui_hovers(ui, reach)) draw_box(&ui->canvas, reach, 6, fade(CONTROL, 0.6));
    if (ui_clicks(ui, reach)) studio_select(app->studio, turret->id);

    draw_emblem(&ui->canvas, centre_of(cut_left(&row, 18)), 9, turret->id, colour);
    cut_left(&row, 10);
    Rect line = cut_top(&row, 24);
    const TurretDef *def = &game->scene.turrets[index];
    Tally tally = studio_tally(app->studio, index);
    Path name = path_stem(def->script.text);
    text_draw(ui->text, cut_right(&line, 46), TEXT_BOLD, RIGHT, INK, rate_text(tally).text);
    ui_label(ui, cut_right(&line, 58), TEXT_SMALL, RIGHT, FAINT, "%d/%d", tally.hits, tally.shots);
    double width = fmin(text_width(ui->text, TEXT_BODY, name.text) + 8, line.w);
    text_draw(ui->text, cut_left(&line, width), TEXT_BODY, LEFT, INK, name.text);
    if (line.w > 20)
        text_draw(ui->text, line, TEXT_SMALL, LEFT, FAINT, turret_params(def, " = ", ", ").text);
    ui_bar(ui, cut_top(&row, 4), tally_rate(tally), colour);
}

/* A fight lists the wave in hand, and at its end all that came. */
static bool is_listed(const Studio *studio, int index) {
    const Game *game = studio->game;
    int wave = game->scene.turrets[index].wave, now = game->fight.wave > 0 ? game->fight.wave : 1;
    return wave == 0 || wave == now || (wave < now && fight_is_over(game));
}

static void overview(App *app, Rect *room) {
    Ui *ui = &app->ui;
    int count = app->studio->game->scene.turret_count;
    text_draw(ui->text, cut_top(room, 28), TEXT_LARGE, LEFT, INK, "Turrets");
    const char *hint = count ? "Right-click one to tune it, or a shot to see why it went there."
                             : "There are none. Add a new turret, or drop a script on the window.";
    cut_top(room, text_wrap(ui->text, *room, TEXT_BODY, 3, ACCENT, hint) + 8);
    if (standings_apply(app->studio))
        cut_top(room, text_wrap(ui->text, *room, TEXT_SMALL, 2, FAINT, STANDINGS_ABOUT) + 4);
    for (int i = 0; i < count; i++) {
        if (!is_listed(app->studio, i)) continue;
        Rect row = cut_top(room, 36);
        if (row.y + row.h > ui->reach.y && row.y < ui->reach.y + ui->reach.h)
            turret_row(app, row, i);
    }
    preset_row(app, room);
    cut_top(room, 8);
    ui_heading(ui, cut_top(room, 28), "Player");
    menu_pair(app, room, MENU_PILOT, MENU_MOVEMENT);
    cut_top(room, 4);
}

static void tuning(App *app, Rect *room) {
    bool inspecting = studio_selection(app->studio) >= 0;
    (inspecting ? inspector : overview)(app, room);
    comparison_card(app, room);
    inspecting = studio_selection(app->studio) >= 0 && inspecting;
    if (inspecting) attack_card(app, room);
    if (inspecting) shot_card(app, room);
    charts(app, room);
}

void panel(App *app, Rect room) {
    Ui *ui = &app->ui;
    draw_box(&ui->canvas, cut_left(&room, 1), 0, EDGE);
    draw_box(&ui->canvas, room, 0, PANEL);

    Rect rest = inset(ui_scroll_begin(ui, &app->panel_scroll, room), 14, 8);
    if (app->studio->laying_out) {
        layout_card(app, &rest);
        if (studio_selection(app->studio) >= 0) inspector(app, &rest);
    } else {
        tuning(app, &rest);
    }
    cut_top(&rest, 6);
    ui_scroll_end(ui, &app->panel_scroll, DRAG_PANEL, room, rest);
}
