/* The studio: the live game and all that a designer can do to it, apart from any screen. */
#ifndef ARENA_STUDIO_H
#define ARENA_STUDIO_H

#include "data.h"
#include "fault.h"
#include "replay.h"

enum { NOBODY = -1 };

/* The same movement, scored on each side of the last change. */
typedef struct Comparison {
    bool scored; /* There is an `after`... */
    bool paired; /* ...and a `before`. */
    Score before, after;
    double seconds;
    char change[96];
} Comparison;

typedef struct Notice {
    Message message;
    bool bad;
    double at; /* On the studio's clock. */
} Notice;

/* A param of the selected turret. */
typedef struct Knob {
    char name[NAME_SIZE], doc[200];
    double value, saved; /* For this turret, and in the script. */
    double low, high, step;
    bool tuned; /* Its slider has been moved from where the script or the scene had it. */
} Knob;

typedef struct Studio {
    Data data;
    FILE *out, *err; /* Notices are echoed to these, unless they are NULL. */
    double clock;    /* Real seconds, which run on while the game is paused. */

    PathList cast;            /* The scripts named on the command line. */
    Path cast_scene;          /* The scene that they were given to. */
    PathList own_scenes;      /* Every scene opened so far, wherever it is. */
    PathList folders;         /* Where scripts have come from... */
    PathList scripts, scenes; /* ...and what there is to choose from. */
    double polled_at, listed_at;

    Path scene_path;                   /* Empty for the open field. */
    Bytes scene_source, scene_glimpse; /* As last run, and as last read. */
    Message scene_error;
    Sim *sim;
    Snapshot snapshot;

    bool paused, slow;
    double owed;  /* Game time not yet stepped: less than a step. */
    int selected; /* A turret's id, or NOBODY. */
    long pinned;  /* The serial of the shot being explained; 0 follows the newest. */

    History history;
    Track track; /* What the ghost runs, and what comparisons are scored on. */
    bool ghosting;
    int ghost_step;
    Comparison comparison;
    Recorder recorder;

    Notice notice;
    Fault fault;
} Studio;

/* ---- studio.c ---- */

/* `scene` is a path, or empty for an open field with a turret for each of `cast`. Returns NULL if
 * memory runs out. */
Studio *studio_create(const Data *data, const char *scene, const PathList *cast, FILE *out,
                      FILE *err);
void studio_destroy(Studio *studio);

/* Lets real time pass. Any push on the stick takes over from an autopilot or the ghost. */
void studio_advance(Studio *studio, double seconds, Vec stick);
void studio_step(Studio *studio, Vec stick);

void studio_set_pilot(Studio *studio, Pilot pilot);
void studio_set_movement(Studio *studio, Movement movement);

void studio_say(Studio *studio, const char *format, ...) LIKE_PRINTF(2);
void studio_complain(Studio *studio, const Message *why);

int studio_selection(const Studio *studio); /* An index into the turrets, or -1. */
void studio_select(Studio *studio, int id);
const Shot *studio_shot(const Studio *studio); /* The one to explain, or NULL. */
void studio_pin(Studio *studio, const Shot *shot);
void studio_pin_next(Studio *studio, int direction); /* -1 for older, 1 for newer. */

/* ---- loading.c ---- */

bool studio_open_scene(Studio *studio, const char *path);
bool studio_open_file(Studio *studio, const char *path); /* A behaviour, a scene or a trace. */
void studio_poll(Studio *studio);
void studio_list_files(Studio *studio);

/* ---- ghost.c ---- */

void studio_toggle_ghost(Studio *studio);
bool studio_load_ghost(Studio *studio, const char *path);
void studio_toggle_recording(Studio *studio);

/* Bracket a change with these. A drag calls compare_after as it goes. */
void compare_before(Studio *studio);
void compare_after(Studio *studio, const char *format, ...) LIKE_PRINTF(2);
void compare_report(Studio *studio);

/* ---- tuning.c: these act on the selected turret ---- */

int studio_knobs(const Studio *studio, Knob knobs[MAX_PARAMS]);
double knob_value_at(const Knob *knob, double share); /* A round number that far along it. */
void studio_tune(Studio *studio, const Knob *knob, double value);
void studio_set_health(Studio *studio, double health);
void studio_move_turret(Studio *studio, Vec position);

void studio_set_script(Studio *studio, const char *path);
void studio_set_weapon(Studio *studio, int weapon);
void studio_add_turret(Studio *studio, const char *script, Vec position);
void studio_remove_turret(Studio *studio);
void studio_reset_knobs(Studio *studio);
void studio_write_back(Studio *studio);

/* After a save: a default that was edited by hand wins over the slider. */
void studio_drop_stale_tuning(Studio *studio);

#endif
