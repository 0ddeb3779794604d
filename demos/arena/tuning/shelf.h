/* The shelf keeps tuned values while their script or their preset is not the one in use, until the
 * designer comes back to it. Needs no SDL. */
#ifndef ARENA_SHELF_H
#define ARENA_SHELF_H

#include "playtest/containers.h"
#include "tuning/sliders.h"

enum { NO_TURRET = -1 };

/* What a list of tuned values belongs to. */
typedef struct slider_owner {
    file_path script;
    char preset[NAME_SIZE]; /* As preset_of_script gives it. */
    int turret;             /* An index. It is NO_TURRET in a replay, or once the turret is gone. */
    bool is_scenes;         /* The values are the scene's `params`, which hold for every preset. */
} slider_owner;

typedef struct shelved_values {
    slider_owner owner;
    override_list values;
    bool unsaved; /* No file holds these values. */
} shelved_values;

typedef LIST(shelved_values) slider_shelf;

slider_owner slider_owner_of(const char *script, const char *preset, int turret);

/* Moves the values to the shelf, and leaves their list empty. */
void shelf_put(slider_shelf *shelf, const slider_owner *owner, override_list *values, bool unsaved);

/* Moves the owner's newest values off the shelf. If it has none, this is false and changes nothing.
 */
bool shelf_take(slider_shelf *shelf, const slider_owner *owner, override_list *values);

void shelf_clear(slider_shelf *shelf);

/* The unsaved values, such as "rate = 0.3 for hard in guard.lua". Empty if there are none. */
short_text shelf_unsaved_text(const slider_shelf *shelf);

/* Lists any unsaved values in a new text file, and gives a notice. shelf_save_path says which file
 * that will be, unless the working folder cannot be written. */
bool shelf_save(slider_shelf *shelf, ui_notices *notices);
file_path shelf_save_path(void);

#endif
