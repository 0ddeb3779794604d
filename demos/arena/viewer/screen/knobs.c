/* A control for each param, and what the user must see before a script is written. */
#include "knobs.h"

#include <string.h>

#include "prose.h"
#include "viewer/wording.h"

#define BUTTON_HEIGHT 28.

static Datum drag_number(Ui *ui, Rect *room, int id, const Slider *slider, Colour colour) {
    double low = slider->low, span = slider->high > low ? slider->high - low : 1;
    double share = (slider->value.number - low) / span,
           mark = (slider->in_script.number - low) / span;
    bool held = ui_slider(ui, id, cut_top(room, 20), &share, mark, colour).held;
    return held ? number_datum(slider_value_at(slider, share)) : slider->value;
}

static Datum press_choice(Ui *ui, Rect *room, const Slider *slider) {
    Datum value = slider->value;
    Flow flow = {*room, 26, 5, xy(0, 0)};
    int count = value.kind == AIM_BOOLEAN ? 2 : slider->choice_count;
    for (int i = 0; i < count; i++) {
        Datum choice =
            value.kind == AIM_BOOLEAN ? boolean_datum(i) : string_datum(slider->choices[i]);
        Message label = printable(datum_text(choice).text);
        Rect place =
            flow_place(&flow, fmin(text_width(ui->text, TEXT_BODY, label.text) + 20, room->w));
        Tone tone = datum_same(choice, slider->value) ? TONE_PRIMARY : TONE_PLAIN;
        if (ui_button(ui, inset(place, 0, 2), tone, label.text)) value = choice;
    }
    if (count > 0) cut_top(room, flow.next.y + flow.row_height);
    return value;
}

static void knob_row(Viewer *viewer, Rect *room, const Tuning *tuning, int index) {
    Ui *ui = &viewer->app.ui;
    Review *review = &viewer->review;
    Knob *knob = &tuning->knobs[index];
    const Slider *slider = &knob->slider;
    Colour colour = behaviour_colour(review->behaviour);
    Rect line = cut_top(room, 19);
    text_draw(ui->text, cut_right(&line, line.w / 3), TEXT_BOLD, RIGHT,
              datum_same(slider->value, slider->in_script) ? INK : colour,
              printable(datum_text(slider->value).text).text);
    text_draw(ui->text, line, TEXT_BOLD, LEFT, INK, printable(slider->name).text);
    cut_top(room, text_wrap(ui->text, *room, TEXT_SMALL, 2, FAINT, printable(slider->doc).text));
    tunings_set(&review->tunings, knob,
                slider->value.kind == AIM_NUMBER
                    ? drag_number(ui, room, HOLD_SLIDER + index, slider, colour)
                    : press_choice(ui, room, slider));
    if (tunings_is_overridden(&review->tunings, review->behaviour, slider->name))
        prose_add(ui, room, TEXT_SMALL, CAUTION,
                  "The game sets this for some shooters. There it outweighs what you write.");
    if (knob->from_preset && !tuning->preset[0] && tuning->file)
        prose_add(ui, room, TEXT_SMALL, CAUTION,
                  "A preset in another file sets this. It outweighs what you write.");
    cut_top(room, 5);
}

void knob_rows(Viewer *viewer, Rect *room) {
    const Tuning *tuning = review_tuning(&viewer->review);
    if (!tuning || viewer->review.behaviour == NO_BEHAVIOUR) return;
    for (int i = 0; i < tuning->count; i++) knob_row(viewer, room, tuning, i);
    if (tuning->count == 0)
        prose_add(&viewer->app.ui, room, TEXT_SMALL, FAINT,
                  tuning->listed ? "Give the script params, to get sliders."
                                 : "The replay has not reached this script yet.");
    cut_top(room, 4);
}

bool write_shown_file(Viewer *viewer) {
    const Tuning *tuning = review_tuning(&viewer->review);
    Message why;
    if (tuning && tuning_can_be_written(tuning, &why) &&
        strcmp(tuning->file, viewer->shown_file.text) != 0) {
        review_say(&viewer->review, true,
                   "Nothing was written: the script's whole path must be on screen first");
        return false;
    }
    return review_write(&viewer->review);
}

static void write_buttons(Viewer *viewer, Rect row, const Tuning *tuning, bool writable) {
    Ui *ui = &viewer->app.ui;
    bool moved = tuning_moved(tuning).count > 0;
    if (ui_button(ui, cut_right(&row, 64), moved ? TONE_PLAIN : TONE_OFF, "Reset"))
        tunings_reset(&viewer->review.tunings, viewer->review.behaviour);
    cut_right(&row, 8);
    Path label =
        tuning->preset[0] ? path_of("Write to the preset %s", tuning->preset) : path_of("Write");
    if (ui_button(ui, row, moved && writable ? TONE_PRIMARY : TONE_OFF, printable(label.text).text))
        write_shown_file(viewer);
}

void write_box(Viewer *viewer, Rect *room) {
    Ui *ui = &viewer->app.ui;
    const Tuning *tuning = review_tuning(&viewer->review);
    viewer->shown_file.text[0] = '\0';
    if (!tuning || tuning->count == 0) return;
    Message why;
    bool writable = tuning_can_be_written(tuning, &why);
    const char *text = writable ? tuning->file : why.text;
    double height = prose_draw(ui, inset(*room, 14, 0), TEXT_SMALL, fade(INK, 0), text);
    bool fits = height + BUTTON_HEIGHT + 22 <= room->h;
    Rect box = cut_bottom(room, fmin(height + BUTTON_HEIGHT + 22, room->h));
    draw_box(&ui->canvas, box, 0, WELL);
    draw_box(&ui->canvas, cut_top(&box, 1), 0, EDGE);
    box = inset(box, 14, 8);
    Rect row = cut_bottom(&box, BUTTON_HEIGHT);
    if (fits) prose_draw(ui, box, TEXT_SMALL, writable ? SOFT : CAUTION, text);
    if (fits && writable) viewer->shown_file = path_of("%s", tuning->file);
    write_buttons(viewer, row, tuning, writable);
}
