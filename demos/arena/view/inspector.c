/* The selected turret's controls: its script, its weapon and a slider for each param. */
#include "inspector.h"

#include <string.h>

#include "menus.h"
#include "names.h"
#include "playtest/scene/bom.h"
#include "studio/compare.h"
#include "studio/editing.h"
#include "studio/sliders.h"

static void header(App *app, Rect row, const Turret *turret, const TurretDef *def) {
    Ui *ui = &app->ui;
    Colour colour = turret_colour(turret->id);
    draw_emblem(&ui->canvas, centre_of(cut_left(&row, 20)), 10, turret->id, colour);
    cut_left(&row, 8);
    if (ui_button(ui, inset(cut_right(&row, 24), 0, 2), TONE_QUIET, "×"))
        studio_select(app->studio, NOBODY);
    cut_right(&row, 6);
    text_draw(ui->text, cut_right(&row, 60), TEXT_LARGE, RIGHT, colour,
              rate_text(turret->hit_rate.tally).text);
    text_draw(ui->text, row, TEXT_LARGE, LEFT, INK, path_stem(def->script.text).text);
}

/* The comment that the script opens with, as one line, up to any editor annotations. */
static Path opening_comment(Bytes source) {
    Path about = {""};
    const char *line = source.data ? source.data + bytes_bom(source) : "";
    while (strncmp(line, "--", 2) == 0 && line[2] != '[' && strncmp(line, "---@", 4) != 0) {
        line += strspn(line, "- ");
        int length = (int)strcspn(line, "\r\n");
        about = path_of("%s%s%.*s", about.text, about.text[0] ? " " : "", length, line);
        line += length;
        line += strspn(line, "\r\n");
    }
    return about;
}

/* A slider with its name and value. Returns true, and sets *value, when it has been moved. */
static bool slider_row(App *app, Rect *room, int id, const Slider *slider, double *value) {
    Ui *ui = &app->ui;
    Colour colour = turret_colour(app->studio->selected);
    Rect line = cut_top(room, 19);
    Path number = path_of("%g", slider->value);
    double number_width = text_width(ui->text, TEXT_BOLD, number.text) + 8;
    text_draw(ui->text, cut_right(&line, number_width), TEXT_BOLD, RIGHT,
              slider->value == slider->in_script ? INK : colour, number.text);
    text_draw(ui->text, cut_left(&line, text_width(ui->text, TEXT_BOLD, slider->name) + 8),
              TEXT_BOLD, LEFT, INK, slider->name);
    bool doc_fits =
        text_width(ui->text, TEXT_SMALL, slider->doc) <= room->w - 40 - (line.x - room->x);
    if (doc_fits)
        text_draw(ui->text, line, TEXT_SMALL, LEFT, FAINT, slider->doc);
    else
        cut_top(room, text_wrap(ui->text, *room, TEXT_SMALL, 2, FAINT, slider->doc));

    double span = slider->high > slider->low ? slider->high - slider->low : 1;
    double share = (slider->value - slider->low) / span;
    Drag drag = ui_slider(ui, id, cut_top(room, 20), &share,
                          (slider->in_script - slider->low) / span, colour);
    cut_top(room, 5);
    if (drag.began) compare_before(app->studio);
    *value = slider_value_at(slider, share);
    return drag.held && *value != slider->value;
}

/* Returns true if a slider stands away from the script's own value. */
static bool sliders(App *app, Rect *room, const TurretDef *def, Bytes source) {
    Studio *studio = app->studio;
    Slider sliders[MAX_PARAMS];
    int count = studio_sliders(studio, sliders);
    bool unwritten = false;
    double value;
    for (int i = 0; i < count; i++) {
        if (slider_row(app, room, DRAG_SLIDER + i, &sliders[i], &value))
            studio_tune(studio, &sliders[i], value);
        unwritten = unwritten || (sliders[i].tuned && sliders[i].value != sliders[i].in_script);
    }
    if (count == 0)
        text_draw(app->ui.text, cut_top(room, 24), TEXT_SMALL, LEFT, FAINT,
                  "Give the script params, to get sliders.");

    /* Few scripts read shot.shooter.health, and for the rest its slider would only puzzle. */
    Slider health = {"health",
                     "this turret's; not written",
                     studio->game->turrets[studio_selection(studio)].health,
                     1,
                     0,
                     1,
                     0.05,
                     false};
    bool reads_health = source.data && strstr(source.data, ".shooter");
    if (reads_health && slider_row(app, room, DRAG_HEALTH, &health, &value))
        studio_set_health(studio, value);
    if (app->ui.active >= DRAG_HEALTH && !app->ui.down) compare_report(studio);
    return unwritten;
}

static void buttons(App *app, Rect row, const TurretDef *def, bool unwritten) {
    Ui *ui = &app->ui;
    bool tuned = def->tuned.count > 0;
    if (ui_button(ui, cut_right(&row, 64), tuned ? TONE_PLAIN : TONE_OFF, "Reset") && tuned)
        studio_reset_sliders(app->studio);
    cut_right(&row, 8);
    Path label = path_of("Write to %s", path_name(def->script.text));
    if (ui_button(ui, row, unwritten ? TONE_PRIMARY : TONE_OFF, label.text))
        studio_write_back(app->studio);
}

void inspector(App *app, Rect *room) {
    Studio *studio = app->studio;
    int index = studio_selection(studio);
    const TurretDef *def = &studio->game->scene.turrets[index];
    Bytes source = snapshot_file(&studio->snapshot, def->script.text);

    header(app, cut_top(room, 28), &studio->game->turrets[index], def);
    if (studio->selected == NOBODY) return; /* The header has just been closed. */
    Path about = opening_comment(source);
    cut_top(room, text_wrap(app->ui.text, *room, TEXT_SMALL, 3, SOFT, about.text) + 4);
    menu_pair(app, room, MENU_SCRIPT, MENU_WEAPON);
    bool unwritten = sliders(app, room, def, source);
    buttons(app, cut_top(room, 28), def, unwritten);
    cut_top(room, 10);
}
