/* Says how to lay out, picks the wave to show, and saves. */
#include "layout_card.h"

#include "studio/layout.h"
#include "studio/saving.h"

static const char *const HINTS[] = {
    "Drag on the floor to draw a wall.",
    "Drag a turret, a player or a wall to move it.",
    "Click a wall, and drag a corner to reshape it.",
};

static void wave_buttons(App *app, Rect *room) {
    Studio *studio = app->studio;
    if (studio->game->scene.wave_count == 0) return;
    Flow flow = {.area = *room, .row_height = 28, .gap = 4};
    text_draw(app->ui.text, flow_place(&flow, 40), TEXT_SMALL, LEFT, FAINT, "wave");
    for (int wave = 1; wave <= studio->game->scene.wave_count; wave++) {
        Tone tone = wave == studio->wave ? TONE_PRIMARY : TONE_PLAIN;
        if (!ui_button(&app->ui, inset(flow_place(&flow, 28), 0, 2), tone,
                       path_of("%d", wave).text))
            continue;
        studio->wave = wave;
        studio_select(studio, NOBODY);
    }
    cut_top(room, flow.next.y + flow.row_height + 6);
}

void layout_card(App *app, Rect *room) {
    Ui *ui = &app->ui;
    Studio *studio = app->studio;
    text_draw(ui->text, cut_top(room, 28), TEXT_LARGE, LEFT, INK, "Lay out");
    Rect row = cut_top(room, 28);
    if (ui_button(ui, cut_right(&row, 64), TONE_PLAIN, "Play")) studio_toggle_layout(studio);
    cut_right(&row, 8);
    if (ui_button(ui, row, studio->edits.unsaved ? TONE_PRIMARY : TONE_PLAIN, "Save the scene"))
        studio_save_scene(studio);
    cut_top(room, 8);
    for (int i = 0; i < COUNT(HINTS); i++)
        cut_top(room, text_wrap(ui->text, *room, TEXT_SMALL, 2, SOFT, HINTS[i]) + 2);
    cut_top(room, 6);
    wave_buttons(app, room);
}
