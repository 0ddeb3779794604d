/* The log of a run: every shot that was fired or held, and what came of it.
 *
 * A run is one play of a trace (duel.h), a scene (scene/game.h) or a recording (replay/recording.h
 * as it was played, replay/replay.h with other scripts). Each of those simulators fills a shot_log,
 * and the command and the arena read their results from that log and its score (score.h). */
#ifndef PLAYTEST_RUN_H
#define PLAYTEST_RUN_H

#include "playtest/containers.h"

/* The simulators tell a teleport from a step with the numbers that aim_target_def documents. */
#define TELEPORT_PER_MAX_SPEED                                                                     \
    3.0                 /* A step this many times faster than max_speed is a teleport.             \
                         */
#define STAIR_RADII 2.0 /* A target may rise this many radii at once, as onto a stair. */

/* ---- One shot ---- */

/* Why a shot missed. A host that referees its own shots does not say, so those are MISS_WIDE. */
typedef enum miss_cause {
    MISS_WIDE,       /* The shot went by its target, or fell short. */
    MISS_WALL,       /* A wall stopped the shot. */
    MISS_OTHER_BODY, /* A body other than its target stopped the shot. */
    MISS_TARGET_DIED /* In a scene, the target died while the shot was on its way. */
} miss_cause;

/* The moment at which a shot was nearest to its target. */
typedef struct shot_pass {
    double radii;       /* Between their centres, in the target's radii. NaN if not measured. */
    aim_vec3 target_at; /* Where the target was: in a duel or a recording, its nearest sample. */

    /* Only a scene measures these three. */
    aim_vec3 offset; /* From the target's centre to the shot. */
    double facing;   /* The way that the target faced, in radians. */
    double reach;    /* The shot hits within this distance: the target's radius plus its own. */
} shot_pass;

/* Why a shot went where it did: an aim_explanation, in no more memory than its content needs. The
 * pellets of one volley may share an explanation. */
typedef struct shot_explanation {
    int count, mark_count; /* The lengths of `stages` and `marks`. */
    aim_stage *stages;
    aim_mark *marks;
    aim_claim claim;
    const char *self; /* The shooter's `self` as text, after aiming; "" if it was not kept. */
    size_t owners;    /* The explanation is freed when its last owner releases it. */
} shot_explanation;

/* One moment of a shot that steers, or of a beam, in the run's seconds. */
typedef struct way_point {
    double time;
    aim_vec3 at;   /* The shot's place, or the beam's far end. */
    aim_vec3 from; /* Only for a beam: its muzzle. */
} way_point;

typedef struct run_shot {
    uint64_t serial; /* The shot's number in its log, from 1. */

    /* In a duel all three are 0. In a recording they are indexes in its roster, and the behaviour
     * is the game's own even if a replay runs another script in its place. In a scene they are the
     * turret's id, an index in `bodies`, and an index in `scripts`. */
    uint32_t shooter, target, behaviour;

    /* The weapon that fired the shot, as any :arm() had set it. It is all zero until
     * shot_set_weapon. A beam has its weapon's fields, though it is a ray whatever they say. */
    const aim_weapon *weapon;

    /* In the run's seconds: when the library gave the shot, when the shot left the barrel after any
     * wind-up, and when its outcome was known. `ended` is AIM_HUGE until then. */
    double time, launch, ended;

    /* As the library gave it. For a held shot `aim.fire` is false, and only the target, tag, index
     * and round are to be read. `aim.kind` marks a shot that steers, splits or is a beam. A shot
     * that has split is void, and each of its children is a shot of its own. */
    aim_shot aim;
    int pellet;         /* The shot's place in its volley, or in a recorded call, from 1. */
    const char *reason; /* What the script gave as its reason to hold the shot, or "". */

    aim_outcome outcome; /* AIM_VOID if the shot is held, still open, or not to be scored. */
    miss_cause cause;
    bool direct; /* The shot touched its target. A hit that did not was by its blast. */
    aim_stopper stopped_by;
    double damage; /* To its target. */
    double gap;    /* The clear air by which the shot missed, as in aim_verdict. */
    shot_pass pass;

    /* Of a shot that steers, or a beam, in order of time. A duel keeps none, and a scene keeps
     * those of the shots that have an explanation. */
    LIST(way_point) way;

    shot_explanation *why; /* NULL if no explanation was kept. */
    uint64_t twin; /* In a replay, the serial of the played shot with the same bits; or else 0. */
} run_shot;

/* Whether the shot was fired and has no outcome yet. */
static inline bool shot_is_open(const run_shot *shot) {
    return shot->ended == AIM_HUGE;
}

/* Whether the shot counts toward a hit rate, as a hit or as a miss. */
static inline bool shot_is_scored(const run_shot *shot) {
    return shot->outcome != AIM_VOID;
}

/* Whether the shot ended by splitting. Its children are counted in its place. */
static inline bool shot_has_split(const run_shot *shot) {
    return (shot->aim.kind & AIM_SHOT_SPLITS) && !shot_is_open(shot) && !shot_is_scored(shot);
}

static inline bool shot_is_beam(const run_shot *shot) {
    return shot->aim.kind & AIM_SHOT_BEAM;
}

/* Whether only the shot's `way` says where it went, and not its weapon. */
static inline bool shot_has_way(const run_shot *shot) {
    return shot->aim.kind & (AIM_SHOT_STEERS | AIM_SHOT_BEAM);
}

/* The way of such a shot at a time. Before its first point and after its last, it rests there. */
way_point shot_way_at(const run_shot *shot, double time);

/* A plain shot that goes from one point of a way to the next, and then straight on. */
typedef struct way_leg {
    aim_weapon weapon;
    aim_shot aim;
    double launch;
} way_leg;

/* The leg that ends at point number `to`, from 1, of a shot that steers. */
way_leg shot_leg(const run_shot *shot, uint32_t to);

/* The word for a status in reports, such as "ok" or "outrun". */
const char *shot_status_name(aim_status status);

/* The word for what stopped a shot: "wall", "body" or "". */
const char *shot_stopper_name(const run_shot *shot);

/* The shot's explanation in the library's form, for drawing. It is empty if the shot has none. */
aim_explanation shot_explain(const run_shot *shot);

/* ---- The log ---- */

/* An all-zero log is empty and has no limit. The log owns its shots' texts and explanations, so it
 * may outlive the world that fired them.
 *
 * With no limit, items[i] is the shot whose serial is i + 1, and the shots are in order of `time`.
 * With a limit, `items` is a ring in which a new shot takes the place of the oldest. */
typedef struct shot_log {
    LIST(run_shot);
    uint64_t last_serial; /* The newest shot's serial, which is how many were ever added. */
    uint32_t limit;       /* The most shots to keep, or 0. Set it before the first is added. */
    LIST(aim_weapon *) weapons; /* One copy of each weapon that the shots point to. */
    hash_table weapon_keys;     /* By ak_weapon_key: an index in `weapons`. */
} shot_log;

/* NULL if there is no such shot, or if a log with a limit has forgotten it. The pointer lasts until
 * the next shot is added; keep the serial to refer to a shot for longer. */
run_shot *shot_log_find(const shot_log *log, uint64_t serial);

void shot_log_free(shot_log *log); /* Leaves the log empty. */

/* ---- For the simulators, which fill a log ---- */

/* Adds a shot that the library gave at `time`, and returns the entry for the simulator to
 * complete, or NULL if memory runs out. A fired shot starts open, with no wind-up. */
run_shot *shot_log_add(shot_log *log, double time, const aim_shot *aim, const char *reason);

/* Points the shot at the log's own copy of this weapon. False if memory runs out. */
bool shot_set_weapon(shot_log *log, run_shot *shot, const aim_weapon *weapon);

/* Adds to the way of a shot that steers, or of a beam. Give it every tick's point, of which it
 * keeps some thirty a second, and always the latest. It does nothing for any other shot, and
 * returns false if memory runs out. */
bool shot_add_to_way(run_shot *shot, way_point point);

/* An action's held shot in the form in which aim_shooter_fire gives one, to be added to a log. */
aim_shot held_as_shot(const aim_held *held);

/* Ends a shot with the outcome that the world gave. Its `pass` is left to the simulator. */
void shot_end(run_shot *shot, double time, const aim_ending *ending);
void shot_void(run_shot *shot, double time);

/* The endings that the world has given during one call, of shots that were not in the log. A short
 * beam, or the child of a split, can end within the very call that makes it. */
typedef struct early_endings {
    LIST(aim_ending);
    hash_table ids; /* Gives an index. */
} early_endings;

bool early_endings_add(early_endings *endings, const aim_ending *ending); /* False: no memory. */
const aim_ending *early_ending_of(const early_endings *endings, uint64_t id); /* Or NULL. */
void early_endings_free(early_endings *endings); /* Leaves them empty. */

/* Ends as void each open shot whose serial is above `after`. */
void shot_log_void_open(shot_log *log, uint64_t after, double time);

/* Copies an explanation, with `shift` subtracted from each point. The caller owns the copy, and may
 * hand it to a shot's `why`. NULL if memory runs out. */
shot_explanation *explanation_copy(const aim_explanation *why, aim_vec3 shift, const char *self);

/* These add an owner and remove one. Both accept NULL. */
shot_explanation *explanation_share(shot_explanation *why);
void explanation_release(shot_explanation *why);

#endif
