/* The sliders of each of a fight's behaviours, and the file that they can be written to. */
#ifndef VIEWER_TUNING_H
#define VIEWER_TUNING_H

#include "playtest/replay/replay.h"
#include "studio/sliders.h"

typedef struct Knob {
    Slider slider;
    bool from_preset;
} Knob;

typedef struct Tuning {
    Knob *knobs;
    int count;
    bool listed;            /* Since its script last changed on disk. */
    char *named;            /* The script's path as the game gave it, or NULL... */
    char *file;             /* ...and its whole path on this machine, or NULL. */
    Bytes source;           /* That the knobs were read from. */
    char preset[NAME_SIZE]; /* Whose entry Write changes, or "" for the defaults. */
} Tuning;

typedef struct Tunings {
    LIST(Tuning) of;  /* By the cast's behaviours. */
    Table overridden; /* The params that the game has set for a shooter of its own. */
    Reasons texts;
    bool changed; /* What the sliders ask for has, since this was last cleared. */
} Tunings;

bool tunings_grow(Tunings *tunings, uint32_t behaviours); /* False if memory runs out. */
void tunings_free(Tunings *tunings);

/* Reads the params of the scripts that this replay has loaded. One that is already listed is read
 * again only if the replay is under `preset`. A slider stays where it was put, unless the script's
 * own value has moved. */
void tunings_list(Tunings *tunings, Replay *replay, const char *preset);

void tunings_note_overrides(Tunings *tunings, const Replay *replay, uint32_t shooter);
bool tunings_is_overridden(const Tunings *tunings, uint32_t behaviour, const char *name);

void tunings_set(Tunings *tunings, Knob *knob, Datum value);
void tunings_reset(Tunings *tunings, uint32_t behaviour);
Values tuning_moved(const Tuning *tuning);
Path tuning_moved_text(const Tuning *tuning);

/* As replay_changes.own, for the caller to free. NULL if no slider has been moved. */
setting_list *tunings_settings(Tunings *tunings);

bool tuning_can_be_written(const Tuning *tuning, Message *why);
bool tuning_write(const Tuning *tuning, Message *why);

#endif
