/* The studio: the live game, what is selected in it, and what the designer has been told. */
#ifndef ARENA_STUDIO_H
#define ARENA_STUDIO_H

#include "fault.h"
#include "playtest/replay/table.h"
#include "playtest/scene/scene_file.h"
#include "recorder.h"
#include "rerun.h"
#include "script_log.h"
#include "stock_names.h"

enum { NOBODY = -1 };

/* The same movement, scored on each side of the last change. */
typedef struct Comparison {
    bool scored; /* There is an `after`... */
    bool paired; /* ...and a `before`. */
    bool owed;   /* The `after` of a crowded scene waits for the end of the drag. */
    Rerun before, after;
    double seconds;
    char change[96];
} Comparison;

typedef struct Notice {
    Message message;
    bool bad;
    double at; /* On the studio's clock. */
} Notice;

typedef struct PresetChoice {
    bool chosen; /* Over the scene's own. */
    char name[NAME_SIZE];
} PresetChoice;

/* What the mouse has done to the scene since it was read. */
typedef struct Edits {
    bool unsaved;
    Bytes base;               /* The source that they were made to. None for the open field. */
    int origins[MAX_TURRETS]; /* Each turret's place in that source, or NOBODY for a new one. */
} Edits;

typedef enum Leaving { STAYING, LEAVING_TO_QUIT, LEAVING_FOR_SCENE, LEAVING_TO_RELOAD } Leaving;

typedef struct Studio {
    Stock stock;
    ScriptLog log; /* Notices are echoed to its streams too. */
    double clock;  /* Real seconds, which run on while the game is paused. */

    PathList given;           /* The scripts named on the command line. */
    Path given_scene;         /* The scene that they were given to. */
    PathList own_scenes;      /* Every scene opened so far, wherever it is. */
    PathList folders;         /* Where scripts have come from... */
    PathList scripts, scenes; /* ...and what there is to choose from. */
    Table file_kinds;         /* Which of the two each file is. */
    double polled_at, listed_at;

    Path scene_path;                     /* Empty for the open field. */
    Bytes scene_source, scene_last_read; /* As last run, and as last read. */
    SceneError scene_error;
    PresetChoice preset, given_preset; /* For this scene, and from the command line. */
    Edits edits;
    Leaving leaving; /* The game waits while the designer is asked about unsaved edits... */
    Path next_scene; /* ...before this is opened. */
    double asked_at;
    bool quit;
    Scene draft; /* Room for a scene that is being read: it is too large for the stack. */
    Game *game;
    Snapshot snapshot;

    bool laying_out; /* The game is held at its start. */
    bool paused, slow;
    double owed;  /* Game time not yet stepped: less than a step. */
    int selected; /* A turret's id, or NOBODY. */
    int wall;     /* The one that is selected while laying out, or NOBODY... */
    int wave;     /* ...and the wave that is shown. */
    long pinned;  /* The serial of the shot being explained; 0 follows the newest. */

    History history;
    Track track; /* What the ghost runs, and what comparisons are scored on. */
    bool ghosting;
    int ghost_step;
    Comparison comparison;
    Tally standings[MAX_TURRETS];
    Recorder recorder;

    Notice notice;
    Fault fault;
} Studio;

void studio_say(Studio *studio, const char *format, ...) LIKE_PRINTF(2);
void studio_complain(Studio *studio, const Message *why);

void studio_ask(Studio *studio, Leaving leaving); /* Whether to save the edits first. */

void studio_preview(Studio *studio); /* game_preview, with its prints thinned out. */

bool studio_waits(const Studio *studio); /* No time passes in the game. */

/* Whether a turret is on the field now or, while laying out, in the wave that is shown. */
bool studio_shows(const Studio *studio, int index);

int studio_selection(const Studio *studio); /* An index into the turrets, or -1. */
void studio_select(Studio *studio, int id);
const Shot *studio_shot(const Studio *studio); /* The one to explain, or NULL. */
void studio_pin(Studio *studio, const Shot *shot);
void studio_pin_next(Studio *studio, int direction); /* -1 for older, 1 for newer. */

#endif
