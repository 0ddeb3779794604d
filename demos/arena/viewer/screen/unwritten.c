/* Asks about each script whose sliders were moved and not written, one after another. */
#include "unwritten.h"

#include "knobs.h"
#include "view/question.h"
#include "viewer/wording.h"

static bool is_unwritten(const Tuning *tuning) {
    return tuning && tuning_moved(tuning).count > 0;
}

static void leave(Viewer *viewer) {
    const char *path = viewer->next_recording.text;
    Message why;
    if (!*path)
        viewer->quit = true;
    else if (review_open(&viewer->review, path, &why))
        review_say(&viewer->review, false, "Opened %s", path);
    else
        review_say(&viewer->review, true, "%s", why.text);
}

/* Brings out the sliders of the next such script, so that its whole path is on screen. */
static void ask_or_leave(Viewer *viewer, uint32_t behaviour) {
    Review *review = &viewer->review;
    const Tunings *tunings = &review->tunings;
    while (behaviour < tunings->of.count && !is_unwritten(&tunings->of.items[behaviour]))
        behaviour++;
    viewer->asking = behaviour < tunings->of.count;
    if (!viewer->asking) {
        leave(viewer);
        return;
    }
    viewer->asked_at = review->clock;
    review->behaviour = behaviour;
    review->pick.shot = NOWHERE;
}

void viewer_change_recording(Viewer *viewer, const char *path) {
    viewer->next_recording = path_of("%s", path);
    ask_or_leave(viewer, 0);
}

void viewer_quit(Viewer *viewer) {
    viewer_change_recording(viewer, "");
}

void viewer_quit_at_once(Viewer *viewer) {
    const Tunings *tunings = &viewer->review.tunings;
    for (uint32_t i = 0; i < tunings->of.count; i++) {
        const Tuning *tuning = &tunings->of.items[i];
        if (is_unwritten(tuning))
            review_say(&viewer->review, true, "Not written to %s: %s",
                       tuning->file ? tuning->file : tuning->named, tuning_moved_text(tuning).text);
    }
    viewer->quit = true;
}

/* The question stands if the write fails. */
static void take_answer(Viewer *viewer, Answer answer) {
    if (answer == ANSWER_STAY)
        viewer->asking = false;
    else if (answer == ANSWER_DISCARD || write_shown_file(viewer))
        ask_or_leave(viewer, viewer->review.behaviour + 1);
}

void unwritten_press(Viewer *viewer, SDL_Keycode key) {
    Answer answer;
    if (question_key(key, &answer)) take_answer(viewer, answer);
}

void unwritten_card(Viewer *viewer) {
    /* An edit to the script, or a new recording, may have taken the sliders away meanwhile. */
    if (viewer->asking && !is_unwritten(review_tuning(&viewer->review))) ask_or_leave(viewer, 0);
    if (!viewer->asking) return;
    const Tuning *tuning = review_tuning(&viewer->review);
    const Notice *notice = &viewer->review.notice;
    Message why;
    bool writable = tuning_can_be_written(tuning, &why);
    Path moved = tuning_moved_text(tuning);
    Path outcome = writable ? path_of("%s would be written to %s.", moved.text, tuning->file)
                            : path_of("%s would be lost. %s", moved.text, why.text);
    bool just_failed = writable && notice->bad && notice->at >= viewer->asked_at;
    Message text = just_failed ? notice->message : printable(outcome.text);
    Question question = {*viewer->next_recording.text ? "Write your sliders before the next fight?"
                                                      : "Write your sliders before you quit?",
                         text.text, "Write (Enter)"};
    if (!writable) question = (Question){"Your sliders cannot be written", text.text, NULL};
    Answer answer;
    if (question_draw(&viewer->app.ui, question, &answer)) take_answer(viewer, answer);
}
