/* The roster of a recorded game: who is in it, and what time it is, as of the last record read.
 *
 * A game uses its handles again after a new level, so the roster gives each behaviour, target,
 * shooter and weapon an index that is never used for another. */
#ifndef PLAYTEST_REPLAY_ROSTER_H
#define PLAYTEST_REPLAY_ROSTER_H

#include "playtest/run.h"
#include "playtest/text.h"
#include "record/record.h"

/* The first of a roster's behaviours is for shooters that have none, and so fire a plain full lead.
 * Its path is "". */
enum { NO_BEHAVIOUR = 0 };

typedef struct roster_behaviour {
    const char *path; /* As the game gave it, such as "enemies/grunt.lua". */
    const char *file; /* The last part of the path: "grunt.lua". */
    char name[64];    /* The bare name: "grunt". */
    bool from_memory; /* The game passed the source itself, and did not ask for a file. */
} roster_behaviour;

/* Where a target or a shooter was at one time. */
typedef struct trail_point {
    double time;
    aim_vec3 at;
    bool teleported; /* It did not travel here from its previous place, but teleported or appeared.
                      */
    bool left;       /* It then left the game, until its next point. */
} trail_point;

typedef struct target_sighting {
    trail_point point;
    double moved_at; /* When the target was last seen in a new place. */
} target_sighting;

typedef struct roster_target {
    aim_target handle;
    aim_target_def def;
    bool present;
    uint32_t level;
    target_sighting last, before; /* The newest sighting, and the one at the time before that. */
    bool travels;                 /* If false, the target's next place is a teleport. */
    bool is_placed; /* Its places come from aim_target_place, and not from observations. */
} roster_target;

typedef struct roster_weapon {
    aim_weapon def;
    const char *tag; /* "" for a main weapon. */
    uint32_t next;   /* The index of the same shooter's next tagged weapon, or NOWHERE. */
} roster_weapon;

typedef struct roster_shooter {
    aim_shooter handle;
    aim_target body;
    bool host_referees, present;
    uint32_t level, behaviour;
    uint32_t weapon;         /* The index of the main weapon. */
    uint32_t tagged_weapons; /* The index of the first tagged weapon, or NOWHERE. */
    uint32_t armed_weapons;  /* Likewise for those that the game's script has armed. */
} roster_shooter;

typedef struct game_roster {
    LIST(roster_behaviour) behaviours; /* One for each path. */
    LIST(roster_target) targets;
    LIST(roster_shooter) shooters;
    LIST(roster_weapon) weapons;
    hash_table behaviour_ids, behaviour_paths, target_ids, shooter_ids; /* These give indexes. */
    uint32_t first_target, first_shooter; /* The first indexes of the present level. */

    double time;          /* Starts at 0, and runs on through new levels and restores. */
    double clock;         /* The time that the game last gave to its world. */
    double clock_at_zero; /* Subtract this from the game's clock to get the roster's time. */
    bool clock_is_new;    /* The game has not ticked since it began, cleared or restored. */
    uint32_t level;       /* How many times the world has been cleared. */
    uint32_t beginnings;  /* How many times it has been cleared or restored. */
    aim_vec3 shift;       /* Subtract this from a position to undo every aim_world_shift. */
    uint64_t shot_count;  /* The recorded shots that count so far, fired or held. */

    /* What the last record was about. */
    bool is_shot;      /* It was a shot that counts, whose serial as played is `shot_count`. */
    uint32_t observed; /* The index of the target that it observed, or NOWHERE. */
    trail_point place; /* That target's place, in the roster's time and with the shift undone. */
} game_roster;

/* These two are false if memory runs out. Free the roster whether or not it began. */
bool roster_begin(game_roster *roster);
bool roster_read(game_roster *roster, const ak_record *record); /* Give it every record in turn. */
void roster_free(game_roster *roster);

/* Each gives an index, or NOWHERE if the handle or the path names nothing at present. */
uint32_t roster_target_of(const game_roster *roster, aim_target handle);
uint32_t roster_shooter_of(const game_roster *roster, aim_shooter handle);
uint32_t roster_behaviour_at(const game_roster *roster, const char *path);

/* NO_BEHAVIOUR if the handle names no behaviour. */
uint32_t roster_behaviour_of(const game_roster *roster, aim_behaviour handle);

/* Whether a name that the user typed means this behaviour. "grunt", "grunt.lua" and any path to
 * such a file mean the behaviours of that name, or those of them whose paths end most like the
 * typed one. NULL means every behaviour. */
bool roster_selects(const game_roster *roster, const char *typed, uint32_t behaviour);

/* The target's name in the game, or else "target" and its number. */
short_text roster_target_name(const game_roster *roster, uint32_t target);

/* The weapon that the shooter fired for this tag in the game. */
const aim_weapon *roster_weapon_of(const game_roster *roster, uint32_t shooter, const char *tag);

/* Whether a shot counts, as played or in a replay: the roster must have its shooter and target. */
bool roster_counts_shot(const game_roster *roster, aim_shooter shooter, aim_target target);

/* Adds a shot that counts to a log, at the roster's time, with the roster's indexes, and with the
 * shift undone. NULL if memory runs out. */
run_shot *roster_log_shot(const game_roster *roster, shot_log *log, aim_shooter shooter,
                          const aim_shot *aim, const char *reason);

#endif
