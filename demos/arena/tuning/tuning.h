/* The tuning panel, which play and replays share. Each of them calls these parts in its own order,
 * adds the few that only it has, and acts on what the parts report. */
#ifndef ARENA_TUNING_H
#define ARENA_TUNING_H

#include "playtest/score.h"
#include "tuning/sliders.h"
#include "ui/camera.h"
#include "ui/ui.h"

/* ---- The panel: panel.c ---- */

typedef enum write_click { CLICKED_NOTHING, CLICKED_WRITE, CLICKED_RESET } write_click;

typedef struct tuning_panel {
    ui_scroll scroll;
    ui_rect view; /* The part of the panel that scrolls, which is all but the box with Write. */

    /* Set by panel_begin. */
    write_click clicked;
    bool showed_path; /* The script's whole path was on screen. */
} tuning_panel;

ui_rect panel_cut(ui_rect *room); /* Cuts the panel's place off the right of the room. */

/* Draws the background and, unless the offer is NULL, the box with Write and Reset at the foot.
 * Returns the room for the parts below. Pass what is left of that room to panel_end. */
ui_rect panel_begin(ui_state *ui, tuning_panel *panel, ui_rect place, const write_offer *offer);
void panel_end(ui_state *ui, tuning_panel *panel, ui_rect rest);

/* A turret, a behaviour or a target, with how often its shots hit and what they dealt. */
typedef struct score_line {
    const char *name;
    const score *total; /* In a comparison this may be NULL, and `detail` then takes its place. */
    ui_colour colour;
    int emblem;         /* As for draw_emblem, or -1 for a target, which is drawn as a disc. */
    const char *detail; /* A few more words, or NULL. */
} score_line;

short_text rate_text(const score *total);   /* "42%", or a dash if no shot has been scored. */
short_text damage_text(const score *total); /* "1.25 dmg", or "" if no shot has been scored. */

/* The title of the page for one turret or behaviour. True if its button to go back is clicked. */
bool panel_title(ui_state *ui, ui_rect *room, score_line line);

/* One row of a list of turrets, behaviours or targets. True if it is clicked. A replay also gives
 * `now`, the score with today's scripts, for a second column. */
bool panel_list_row(ui_state *ui, ui_rect *room, score_line line, const score *now);

/* "Before and after", with a line for each version of the script that was scored. */
void panel_comparison(ui_state *ui, ui_rect *room, const char *remark, ui_colour remark_colour,
                      const score_line *lines, int count);

/* What the mouse did to the sliders in this frame. A click on a button does all three at once. */
typedef struct slider_change {
    int index; /* Which slider. */
    bool began, moved, ended;
    param_value value; /* Where it has moved to. */
} slider_change;

slider_change panel_sliders(ui_state *ui, ui_rect *room, const param_slider *sliders, int count,
                            ui_colour colour);

/* ---- Why a shot went where it did: explanation.c ---- */

typedef struct shot_story {
    const char *title;
    const char *close_label; /* For a button that puts the shot away, or NULL for no button. */
    const run_shot *shot;    /* NULL if there is no shot to explain yet. */
    bool fell_short;         /* If the shot missed, it was by falling short. */
    short_text about;        /* A line above the outcome, or "". */
    short_text other_fate;   /* What would come of the shot with other scripts, or "". */

    aim_explanation why;
    aim_status status;
    const char *self;   /* The shooter's `self` after it aimed, or NULL. */
    const char *lack;   /* A sentence on why there are no stages, or NULL. */
    bool lack_is_fault; /* `lack` is shown as a warning. */

    double target_radius;
    ui_colour colour;
} shot_story;

typedef enum shot_click { SHOT_OLDER = -1, SHOT_STAYS, SHOT_NEWER, SHOT_CLOSED } shot_click;

shot_click panel_shot(ui_state *ui, ui_rect *room, const shot_story *story);
short_text outcome_text(const run_shot *shot, bool fell_short);

/* "self = " and the library's text, with each number cut to three digits or to its whole part. */
message_text self_text(const char *self);

/* Draws on the map: a ring of `radius` points at each stage of an aim, and a diamond at each point
 * that the script gave to shot:mark(). */
void draw_stages(ui_state *ui, const ui_camera *camera, const aim_explanation *why, double radius,
                 ui_colour colour);
void draw_marks(ui_state *ui, const ui_camera *camera, const aim_explanation *why);

#endif
