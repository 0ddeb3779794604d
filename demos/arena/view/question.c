/* Asks whether to save the layout or the sliders, and takes the answer from a button or a key. */
#include "question.h"

#include "studio/saving.h"

#define CARD_WIDTH 520.
#define CARD_HEIGHT 168.

static const struct {
    SDL_Keycode key;
    const char *label; /* NULL for the one that the question gives. */
    Tone tone;
} ANSWERS[] = {
    [ANSWER_SAVE] = {SDLK_RETURN, NULL, TONE_PRIMARY},
    [ANSWER_DISCARD] = {SDLK_DELETE, "Discard (Del)", TONE_PLAIN},
    [ANSWER_STAY] = {SDLK_ESCAPE, "Go back (Esc)", TONE_PLAIN},
};

static const char *const TITLES[] = {
    [LEAVING_TO_QUIT] = "Save your changes before you quit?",
    [LEAVING_FOR_SCENE] = "Save your changes before the next scene?",
    [LEAVING_TO_RELOAD] = "The file has changed. Save your layout?",
};

bool question_key(SDL_Keycode key, Answer *answer) {
    for (int i = 0; i < COUNT(ANSWERS); i++) {
        if (ANSWERS[i].key != key) continue;
        *answer = (Answer)i;
        return true;
    }
    return false;
}

bool question_draw(Ui *ui, Question question, Answer *answer) {
    ui->asleep = false;
    Rect window = canvas_bounds(&ui->canvas);
    Rect card = inset(window, (window.w - CARD_WIDTH) / 2, (window.h - CARD_HEIGHT) / 2);
    draw_box(&ui->canvas, window, 0, fade(BACKDROP, 0.6));
    draw_framed_box(&ui->canvas, card, 10, PANEL, WALL_EDGE);
    card = inset(card, 20, 16);
    text_draw(ui->text, cut_top(&card, 34), TEXT_LARGE, LEFT, INK, question.title);
    text_wrap(ui->text, card, TEXT_BODY, 3, SOFT, question.text);
    Rect row = inset(cut_bottom(&card, 32), -4, 0);
    double width = row.w / COUNT(ANSWERS);
    bool answered = false;
    for (int i = 0; i < COUNT(ANSWERS); i++) {
        const char *label = ANSWERS[i].label ? ANSWERS[i].label : question.save_label;
        Rect place = inset(cut_left(&row, width), 4, 0);
        if (!label || !ui_button(ui, place, ANSWERS[i].tone, label)) continue;
        *answer = (Answer)i;
        answered = true;
    }
    return answered;
}

void question_press(App *app, SDL_Keycode key) {
    Answer answer;
    if (question_key(key, &answer)) studio_answer(app->studio, answer);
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
        "The sliders would be saved to %s%s. To put them in a script, go back and press Write.",
        place.path.text, reason.text);
}

void question_card(App *app) {
    Studio *studio = app->studio;
    if (studio->leaving == STAYING) return;
    Path text = consequence(studio);
    Question question = {TITLES[studio->leaving], text.text, "Save (Enter)"};
    Answer answer;
    if (question_draw(&app->ui, question, &answer)) studio_answer(studio, answer);
}
