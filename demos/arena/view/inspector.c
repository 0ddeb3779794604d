/* The selected turret's controls: its script, its weapon and a slider for each param. */
#include <string.h>

#include "app.h"

static void header(App *app, Rect row, const Turret *turret, const TurretDef *def) {
    Ui *ui = &app->ui;
    Colour colour = turret_colour(turret->id);
    draw_emblem(&ui->canvas, centre_of(cut_left(&row, 20)), 10, turret->id, colour);
    cut_left(&row, 8);
    if (ui_button(ui, inset(cut_right(&row, 24), 0, 2), TONE_QUIET, "×"))
        studio_select(app->studio, NOBODY);
    cut_right(&row, 6);
    text_draw(ui->text, cut_right(&row, 60), TEXT_LARGE, RIGHT, colour,
              rate_text(turret->tally).text);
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
static bool knob_row(App *app, Rect *room, int id, const Knob *knob, double *value) {
    Ui *ui = &app->ui;
    Colour colour = turret_colour(app->studio->selected);
    Rect line = cut_top(room, 19);
    Path number = path_of("%g", knob->value);
    double number_width = text_width(ui->text, TEXT_BOLD, number.text) + 8;
    text_draw(ui->text, cut_right(&line, number_width), TEXT_BOLD, RIGHT,
              knob->value == knob->saved ? INK : colour, number.text);
    text_draw(ui->text, cut_left(&line, text_width(ui->text, TEXT_BOLD, knob->name) + 8), TEXT_BOLD,
              LEFT, INK, knob->name);
    bool doc_fits =
        text_width(ui->text, TEXT_SMALL, knob->doc) <= room->w - 40 - (line.x - room->x);
    if (doc_fits)
        text_draw(ui->text, line, TEXT_SMALL, LEFT, FAINT, knob->doc);
    else
        cut_top(room, text_wrap(ui->text, *room, TEXT_SMALL, 2, FAINT, knob->doc));

    double span = knob->high > knob->low ? knob->high - knob->low : 1;
    double share = (knob->value - knob->low) / span;
    Drag drag =
        ui_slider(ui, id, cut_top(room, 20), &share, (knob->saved - knob->low) / span, colour);
    cut_top(room, 5);
    if (drag.began) compare_before(app->studio);
    *value = knob_value_at(knob, share);
    return drag.held && *value != knob->value;
}

/* Returns true if a slider stands away from the script's own value. */
static bool sliders(App *app, Rect *room, const TurretDef *def, Bytes source) {
    Studio *studio = app->studio;
    Knob knobs[MAX_PARAMS];
    int count = studio_knobs(studio, knobs);
    bool unsaved = false;
    double value;
    for (int i = 0; i < count; i++) {
        if (knob_row(app, room, DRAG_KNOB + i, &knobs[i], &value))
            studio_tune(studio, &knobs[i], value);
        unsaved = unsaved || (knobs[i].tuned && knobs[i].value != knobs[i].saved);
    }
    if (count == 0)
        text_draw(app->ui.text, cut_top(room, 24), TEXT_SMALL, LEFT, FAINT,
                  "Give the script params, to get sliders.");

    /* Few scripts read shot.shooter.health, and for the rest its slider would only puzzle. */
    Knob health = {"health", "this turret's; not saved", def->health, 1, 0, 1, 0.05, false};
    bool reads_health = source.data && strstr(source.data, ".shooter");
    if (reads_health && knob_row(app, room, DRAG_HEALTH, &health, &value))
        studio_set_health(studio, value);
    if (app->ui.active >= DRAG_HEALTH && !app->ui.down) compare_report(studio);
    return unsaved;
}

static void buttons(App *app, Rect row, const TurretDef *def, bool unsaved) {
    Ui *ui = &app->ui;
    bool tuned = def->tuned.count > 0;
    if (ui_button(ui, cut_right(&row, 64), tuned ? TONE_PLAIN : TONE_OFF, "Reset") && tuned)
        studio_reset_knobs(app->studio);
    cut_right(&row, 8);
    Path label = path_of("Write to %s", path_name(def->script.text));
    if (ui_button(ui, row, unsaved ? TONE_PRIMARY : TONE_OFF, label.text))
        studio_write_back(app->studio);
}

void inspector(App *app, Rect *room) {
    Studio *studio = app->studio;
    int index = studio_selection(studio);
    const TurretDef *def = &studio->sim->scene.turrets[index];
    Bytes source = snapshot_file(&studio->snapshot, def->script.text);

    header(app, cut_top(room, 28), &studio->sim->turrets[index], def);
    if (studio->selected == NOBODY) return; /* The header has just been closed. */
    Path about = opening_comment(source);
    cut_top(room, text_wrap(app->ui.text, *room, TEXT_SMALL, 3, SOFT, about.text) + 4);
    menu_pair(app, room, MENU_SCRIPT, MENU_WEAPON);
    bool unsaved = sliders(app, room, def, source);
    buttons(app, cut_top(room, 28), def, unsaved);
    cut_top(room, 10);
}
