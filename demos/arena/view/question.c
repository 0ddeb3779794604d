/* Asks whether to save the layout or the sliders, and takes the answer from a button or a key. */
#include "question.h"

#include "studio/leaving.h"
#include "studio/saving.h"

#define CARD_WIDTH 520.
#define CARD_HEIGHT 168.

static const struct {
    SDL_Keycode key;
    const char *label;
    Tone tone;
} ANSWERS[] = {
    [ANSWER_SAVE] = {SDLK_RETURN, "Save (Enter)", TONE_PRIMARY},
    [ANSWER_DISCARD] = {SDLK_DELETE, "Discard (Del)", TONE_PLAIN},
    [ANSWER_STAY] = {SDLK_ESCAPE, "Go on with it (Esc)", TONE_PLAIN},
};

static const char *const TITLES[] = {
    [LEAVING_TO_QUIT] = "Save your changes before you quit?",
    [LEAVING_FOR_SCENE] = "Save your changes before the next scene?",
    [LEAVING_TO_RELOAD] = "The file has changed. Save your layout?",
};

void question_press(App *app, SDL_Keycode key) {
    for (int i = 0; i < COUNT(ANSWERS); i++)
        if (ANSWERS[i].key == key) studio_answer(app->studio, (Answer)i);
}

static Path consequence(const Studio *studio) {
    if (studio->notice.bad && studio->notice.at >= studio->asked_at)
        return path_of("%s", studio->notice.message.text);
    SavePlace place = studio_save_place(studio);
    Path reason = place.spared
                      ? path_of(", since %s %s", path_name(studio->scene_path.text), place.spared)
                      : (Path){""};
    if (studio->edits.unsaved)
        return path_of("The layout would be saved to %s%s.", place.path.text, reason.text);
    return path_of(
        "The sliders would be saved to %s%s. To put them in a script, go on and press Write.",
        place.path.text, reason.text);
}

void question_card(App *app) {
    Ui *ui = &app->ui;
    Studio *studio = app->studio;
    if (studio->leaving == STAYING) return;
    ui->asleep = false;
    Rect window = canvas_bounds(&ui->canvas);
    Rect card = inset(window, (window.w - CARD_WIDTH) / 2, (window.h - CARD_HEIGHT) / 2);
    draw_box(&ui->canvas, window, 0, fade(BACKDROP, 0.6));
    draw_framed_box(&ui->canvas, card, 10, PANEL, WALL_EDGE);
    card = inset(card, 20, 16);
    text_draw(ui->text, cut_top(&card, 34), TEXT_LARGE, LEFT, INK, TITLES[studio->leaving]);
    text_wrap(ui->text, card, TEXT_BODY, 3, SOFT, consequence(studio).text);
    Rect row = inset(cut_bottom(&card, 32), -4, 0);
    double width = row.w / COUNT(ANSWERS);
    for (int i = 0; i < COUNT(ANSWERS); i++)
        if (ui_button(ui, inset(cut_left(&row, width), 4, 0), ANSWERS[i].tone, ANSWERS[i].label))
            studio_answer(studio, (Answer)i);
}
