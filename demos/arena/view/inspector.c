/* The selected turret's controls: its script, its weapon and a control for each param. */
#include "inspector.h"

#include <string.h>

#include "menus.h"
#include "names.h"
#include "playtest/bom.h"
#include "studio/compare.h"
#include "studio/editing.h"
#include "studio/sliders.h"
#include "studio/standings.h"
#include "studio/tokens.h"

static void header(App *app, Rect row, const Turret *turret, const TurretDef *def) {
    Ui *ui = &app->ui;
    Colour colour = turret_colour(turret->id);
    draw_emblem(&ui->canvas, centre_of(cut_left(&row, 20)), 10, turret->id, colour);
    cut_left(&row, 8);
    Tally tally = studio_tally(app->studio, studio_selection(app->studio));
    if (ui_button(ui, inset(cut_right(&row, 24), 0, 2), TONE_QUIET, "×"))
        studio_select(app->studio, NOBODY);
    cut_right(&row, 6);
    text_draw(ui->text, cut_right(&row, 60), TEXT_LARGE, RIGHT, colour, rate_text(tally).text);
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

/* Its name, its doc and, unless buttons will show it, its value. */
static void param_heading(App *app, Rect *room, const Slider *slider, bool with_value) {
    Ui *ui = &app->ui;
    Rect line = cut_top(room, 19);
    DatumText value = with_value ? datum_text(slider->value) : (DatumText){""};
    double width = fmin(text_width(ui->text, TEXT_BOLD, value.text) + 8, line.w / 2);
    bool moved = !datum_same(slider->value, slider->in_script);
    text_draw(ui->text, cut_right(&line, width), TEXT_BOLD, RIGHT,
              moved ? turret_colour(app->studio->selected) : INK, value.text);
    text_draw(ui->text, cut_left(&line, text_width(ui->text, TEXT_BOLD, slider->name) + 8),
              TEXT_BOLD, LEFT, INK, slider->name);
    double spare = room->w - fmax(width, 40) - (line.x - room->x);
    if (text_width(ui->text, TEXT_SMALL, slider->doc) <= spare)
        text_draw(ui->text, line, TEXT_SMALL, LEFT, FAINT, slider->doc);
    else
        cut_top(room, text_wrap(ui->text, *room, TEXT_SMALL, 2, FAINT, slider->doc));
}

/* Returns true, and sets *value, when it has been moved. */
static bool slider_row(App *app, Rect *room, int id, const Slider *slider, double *value) {
    param_heading(app, room, slider, true);
    double span = slider->high > slider->low ? slider->high - slider->low : 1;
    double share = (slider->value.number - slider->low) / span;
    Drag drag = ui_slider(&app->ui, id, cut_top(room, 20), &share,
                          (slider->in_script.number - slider->low) / span,
                          turret_colour(app->studio->selected));
    cut_top(room, 5);
    if (drag.began) compare_before(app->studio);
    *value = slider_value_at(slider, share);
    return drag.held && *value != slider->value.number;
}

/* A button for each value of a boolean or a string. A string with no choices is only shown. */
static void choice_row(App *app, Rect *room, const Slider *slider) {
    Ui *ui = &app->ui;
    bool boolean = slider->value.kind == AIM_BOOLEAN;
    int count = boolean ? 2 : slider->choice_count;
    param_heading(app, room, slider, count == 0);
    Flow flow = {.area = *room, .row_height = 26, .gap = 5};
    for (int i = 0; i < count; i++) {
        Datum choice = boolean ? boolean_datum(i) : string_datum(slider->choices[i]);
        DatumText label = datum_text(choice);
        bool current = datum_same(choice, slider->value);
        double width = fmin(text_width(ui->text, TEXT_BODY, label.text) + 20, room->w);
        Rect place = inset(flow_place(&flow, width), 0, 2);
        if (!ui_button(ui, place, current ? TONE_PRIMARY : TONE_PLAIN, label.text) || current)
            continue;
        compare_before(app->studio);
        studio_tune(app->studio, slider, choice);
        compare_report(app->studio);
    }
    cut_top(room, (count > 0 ? flow.next.y + flow.row_height : 0) + 5);
}

/* Few scripts read shot.shooter.health, and for the rest its slider would only puzzle. */
static void health_row(App *app, Rect *room, Bytes source) {
    Studio *studio = app->studio;
    double value = studio->game->turrets[studio_selection(studio)].health;
    Slider health = {"health",
                     "this turret's; not written",
                     number_datum(round(100 * value) / 100),
                     number_datum(1),
                     .high = 1,
                     .step = 0.05};
    if (source_has_name(source, "shooter") && slider_row(app, room, DRAG_HEALTH, &health, &value))
        studio_set_health(studio, value);
}

/* Returns true if a param stands away from the script's own value. */
static bool sliders(App *app, Rect *room, Bytes source) {
    Studio *studio = app->studio;
    Slider sliders[MAX_PARAMS];
    int count = studio_sliders(studio, sliders);
    bool unwritten = false;
    for (int i = 0; i < count; i++) {
        const Slider *slider = &sliders[i];
        double value;
        if (slider->value.kind != AIM_NUMBER)
            choice_row(app, room, slider);
        else if (slider_row(app, room, DRAG_SLIDER + i, slider, &value))
            studio_tune(studio, slider, number_datum(value));
        unwritten = unwritten || (slider->tuned && !datum_same(slider->value, slider->in_script));
    }
    if (count == 0)
        text_draw(app->ui.text, cut_top(room, 24), TEXT_SMALL, LEFT, FAINT,
                  "Give the script params, to get sliders.");
    health_row(app, room, source);
    if (app->ui.active >= DRAG_HEALTH && !app->ui.down) compare_report(studio);
    return unwritten;
}

static void buttons(App *app, Rect row, const TurretDef *def, bool unwritten) {
    Ui *ui = &app->ui;
    bool tuned = def->tuned.count > 0;
    if (ui_button(ui, cut_right(&row, 64), tuned ? TONE_PLAIN : TONE_OFF, "Reset") && tuned)
        studio_reset_sliders(app->studio);
    cut_right(&row, 8);
    const char *preset = studio_selected_preset(app->studio);
    Path label =
        path_of("Write to %s%s%s", preset, *preset ? " in " : "", path_name(def->script.text));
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
    preset_row(app, room);
    bool unwritten = sliders(app, room, source);
    buttons(app, cut_top(room, 28), def, unwritten);
    cut_top(room, 10);
}
