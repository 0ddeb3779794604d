/* A script's params as sliders, and the values that the designer has tuned with them. Play keeps a
 * list of tuned values for each turret, and a replay keeps one for each behaviour. Needs no SDL. */
#ifndef ARENA_SLIDERS_H
#define ARENA_SLIDERS_H

#include "playtest/scene/scene.h"
#include "ui/notices.h"

/* ---- Sliders ---- */

/* The control for one param. A boolean or a string gets buttons in place of a thumb to drag. */
typedef struct param_slider {
    char name[NAME_SIZE], doc[200];
    param_value value;     /* Where the slider stands. */
    param_value in_script; /* The script's own value, under the preset in use. */
    bool from_preset;      /* `in_script` is the preset's value, and not the default. */
    double low, high, step;
    const char *const *choices; /* A string's choices. They last until the script is reloaded. */
    int choice_count;
    const char *cautions[2]; /* Notes to show under the slider. Either may be NULL. */
} param_slider;

/* Fills in a slider for each param, in the script's order and at its own value. Returns how many.
 */
int sliders_of(aim_world *world, aim_behaviour behaviour, param_slider sliders[MAX_PARAMS]);

/* The round number that is `share` of the way along the slider, from 0 to 1. */
double slider_value_at(const param_slider *slider, double share);

/* ---- Tuned values ---- */

/* The preset that a script's sliders belong to: the world's if the script has it, or else "". */
const char *preset_of_script(aim_world *world, aim_behaviour behaviour);

/* Notes that the slider was moved to `value`. False if the list has no room for it. */
bool tuned_set(override_list *tuned, const param_slider *slider, param_value value);

/* Those of the tuned values that differ from the script's own. */
override_list tuned_changes(const override_list *tuned);

/* Call this when the script's own values may have changed. It drops each tuned value that the param
 * no longer allows. It also drops one that the script now has itself, unless that tuned value is
 * still needed to outrank one of `overrides`, which may be NULL. With `edited_by_hand`, a value
 * that was changed in the file wins over its slider. A script that has not loaded drops nothing. */
void tuned_rebase(override_list *tuned, aim_world *world, aim_behaviour behaviour,
                  const override_list *overrides, bool edited_by_hand);

short_text tuned_text(const override_list *tuned); /* Such as "rate = 0.3, gap = 2". */

/* ---- Writing them ---- */

/* What the Write button would do. The panel shows this, and sliders_write carries it out. */
typedef struct write_offer {
    const override_list *tuned; /* NULL if no turret or behaviour is chosen. */
    const char *path;           /* The script's file, or NULL if it is not on this machine. */
    file_bytes loaded;          /* The source that the sliders were made from. */
    const char *preset;         /* The preset that takes the values, or "" for the defaults. */

    /* The path came from a recording, so the designer must see all of it and not just its name. */
    bool shows_whole_path;

    message_text refusal; /* Why the script cannot be written, or "". */
    short_text remark;    /* Added to the notice of a write, to tell of its side effects. */
} write_offer;

/* Refuses the offer if a moved slider's value comes from a preset that is in another file. Write
 * could only change the default, which that preset would hide and other presets would show. */
void offer_check_preset(write_offer *offer, const param_slider *sliders, int count);

/* Gives a notice of what it wrote, or of why it wrote nothing. `how_to_choose` tells a designer
 * with nothing to write how to bring out some sliders, such as "click a turret". */
bool sliders_write(const write_offer *offer, const char *how_to_choose, ui_notices *notices);

#endif
