/* aimkit: decides whom a game's enemies attack, when, and where they aim. This header is the C
 * manual.
 *
 *   your game --positions--> tracker --> behaviour.lua --> solver --shots--> your game
 *
 * A first game needs these calls and fields, in this order, and can leave every other field alone:
 *
 *   1. aim_world_create: set the def's `log` and `flies_shots`, and `ray_cast` if you have walls.
 *   2. aim_target_create, for each player: set `radius` and `max_speed`.
 *   3. aim_shooter_create, for each enemy: set `behaviour` from aim_behaviour_require, and the
 *      weapon's `speed`, `damage` and `lifetime`.
 *   4. Each tick, aim_world_tick; then aim_target_observe for each player who is alive. When one
 *      dies, call aim_target_leave.
 *   5. Then aim_shooter_act, for each enemy. Turn its sprite to the action's `direction`.
 *   6. Then aim_world_fly. Draw its `projectiles`, and deal the damage of its `impacts`.
 *   7. In development, aim_world_reload ten times a second, and show aim_world_script_error.
 *
 * Part one declares those under the same numbers, and part two is for looking things up.
 * docs/embedding.md has a whole program, and demos/game is a whole game.
 *
 * Time is in seconds, angles are in radians, and lengths are in any one unit of yours. Numbers must
 * be finite, and no larger than AIM_HUGE.
 *
 * A def is a struct that describes a thing to create. Start each from its aim_default_ function,
 * and set only the fields that you need. A field's default is zero unless its comment gives
 * another.
 *
 * No call aborts, exits or prints. A call that fails changes nothing, and the log names the cause.
 */
#ifndef AIMKIT_H
#define AIMKIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AIM_VERSION "0.3.0"
#define AIM_HUGE 1e50 /* The largest number accepted; as a limit, it means "none". */

#ifndef AIM_API
#if defined(__GNUC__) && !defined(_WIN32)
#define AIM_API __attribute__((visibility("default")))
#else
#define AIM_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Part one: a first game ================================================================== */

/* ---- Vectors and handles --------------------------------------------------------------------- */

typedef struct aim_vec3 {
    double x, y, z; /* A 2D game leaves z at 0. */
} aim_vec3;

static inline aim_vec3 aim_vec(double x, double y, double z) {
    aim_vec3 vector = {x, y, z};
    return vector;
}

typedef struct aim_world aim_world;

/* Handles are values. An id of 0 is null, and destroying a null handle is harmless. A handle
 * belongs to the world that made it: in another world, it may name something else. */
typedef struct aim_behaviour {
    uint64_t id;
} aim_behaviour;
typedef struct aim_target {
    uint64_t id;
} aim_target;
typedef struct aim_shooter {
    uint64_t id;
} aim_shooter;

/* A first game can ignore statuses: whatever goes wrong, a shot that it gets is fit to fire. */
typedef enum aim_status {
    AIM_OK = 0,

    /* There is a shot to fire, but it is a best effort. */
    AIM_OUTRUN = 1,            /* The target is too fast to be caught. */
    AIM_OUT_OF_RANGE = 2,      /* Gravity, drag or friction stops the shot short. */
    AIM_EXPIRES = 3,           /* The shot would meet the target after its lifetime. */
    AIM_UNDECIDED = 4,         /* The solver reached its bound on work. */
    AIM_TOO_CLOSE = 5,         /* The target is too close to be missed as the script asked. */
    AIM_NOT_GUARANTEED = 6,    /* shot:spare() cannot promise a miss. */
    AIM_RATE_OUT_OF_REACH = 7, /* shot:accuracy() cannot hold its rate against this target. */
    AIM_SCRIPT_ERROR = 8,      /* The behaviour failed, so the shot is a plain full lead. */
    AIM_CANNOT_BEAR = 9,       /* A turret or an offset barrel cannot line up on the target. */

    /* The call was refused. */
    AIM_BAD_HANDLE = 32,     /* A null or stale handle, or a NULL world. */
    AIM_BAD_ARGUMENT = 33,   /* NaN, a value out of range, or an unknown name. */
    AIM_UNSUPPORTED = 34,    /* Weapon fields that do not go together; see aim_weapon_error. */
    AIM_TIME_BACKWARDS = 35, /* A time before the last one given. */
    AIM_NOT_OBSERVED = 36,   /* The target has no position yet, or has left. */
    AIM_NO_MEMORY = 37,      /* The allocator failed, or the buffer is too small. */
    AIM_BUSY = 38,           /* Called from one of this world's callbacks. */
    AIM_BAD_SAVE = 39,       /* The state cannot be saved, or the buffer cannot be restored. */
    AIM_CANNOT_RECORD = 40   /* The recording cannot be written. */
} aim_status;

/* ---- 1. Create a world ----------------------------------------------------------------------- */

/* Each distinct error or warning is logged once. After 63 errors, or 63 warnings, no more are
 * logged until the next reload or level. */
typedef enum aim_log_level {
    AIM_LOG_ERROR,  /* A script's fault, or a refused call. */
    AIM_LOG_INFO,   /* A reload, which ends the behaviour's earlier errors and warnings. */
    AIM_LOG_PRINT,  /* A script's print(). */
    AIM_LOG_WARNING /* Something that was accepted, but is probably a mistake. */
} aim_log_level;

/* Limits on each behaviour. They are counted, not timed, so they act alike on every machine. A
 * behaviour that breaks a limit is suspended until its next reload, or aim_world_clear. */
typedef struct aim_budgets {
    size_t instructions; /* Per call into a script, counting its work in C. Default 500,000. */
    size_t memory;       /* Bytes, plus 1 KB for each shooter that uses it. Default 4 MB. */
    size_t source;       /* Bytes in a file. Default 256 KB. */
} aim_budgets;

/* `resize` acts as realloc, frees when new_size is 0, and may fail by returning NULL. old_size is 0
 * when block is NULL. Leave `resize` NULL to use the C library's allocator. */
typedef struct aim_allocator {
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
} aim_allocator;

struct aim_message;
struct aim_ending;

/* A first game sets `log` and `flies_shots`, `ray_cast` if it has walls, and `up` if that is not
 * +z. */
typedef struct aim_world_def {
    aim_vec3 up;   /* Default +z. */
    uint64_t seed; /* Of every random draw. */
    aim_budgets budgets;
    aim_allocator allocator;

    /* Every callback is optional, and is passed `user`. */
    void *user;

    /* Gets each message's level and text. */
    void (*log)(void *user, aim_log_level level, const char *message);

    /* Replaces the file system, for packed assets. Copy up to `capacity` bytes and return the
     * file's whole size, or -1 if there is no such file. */
    ptrdiff_t (*read_file)(void *user, const char *path, char *buffer, size_t capacity);

    /* Return how far along the line from `from` to `to` the first wall is, from 0 to 1; 1 means
     * that there is none. Floors and ceilings are walls; targets' bodies are not. With this
     * callback, shots and predicted paths stop at walls. */
    double (*ray_cast)(void *user, aim_vec3 from, aim_vec3 to);

    /* For a target on rails: store where it will be at the world's `time` and return true. The
     * lead then follows that path. Return false for targets that move freely. */
    bool (*path)(void *user, aim_target target, double time, aim_vec3 *position);

    /* Gets each message with its file and line as fields, for an editor or an overlay. */
    void (*log_message)(void *user, const struct aim_message *message);

    uint32_t from_defaults; /* In every def, the aim_default_ function sets this. Leave it. */

    /* Set this for a 2D game seen from the side, with `up` along y. Misses, spread and the like
     * then keep to the plane z = 0, instead of going to the left or right. */
    bool side_on;

    /* Takes a recording's bytes in order, in place of a file. Return false to stop recording. */
    bool (*write_recording)(void *user, const void *bytes, size_t size);

    bool flies_shots; /* The world keeps each shot until it stops; see aim_world_fly. */

    /* Gets each shot's outcome, just before the script's :ended() does. */
    void (*shot_ended)(void *user, const struct aim_ending *ending);
} aim_world_def;

AIM_API aim_world_def aim_default_world_def(void);

/* Returns NULL, and tells the def's log why, for a bad def, no memory or the wrong Lua. */
AIM_API aim_world *aim_world_create(const aim_world_def *def);

/* Frees the world and all that is in it. Ignores NULL. */
AIM_API void aim_world_destroy(aim_world *world);

/* ---- 2. Give each player a target ------------------------------------------------------------ */

#define AIM_AUTOMATIC (-1.0) /* For a def's field: let aimkit work it out. */

/* A first game sets `radius` and `max_speed`. */
typedef struct aim_target_def {
    double radius; /* Default 1. Set it: the gap of a miss is measured in radii. */

    /* The target's top speed in any direction, jumps and falls included. It is a speed in the
     * world, so it includes that of a ship or a lift. shot:spare() promises nothing if this is 0,
     * for unknown, or once the target has been seen to exceed it. */
    double max_speed;

    /* A step that is faster than this is a teleport (as in aim_target_jump). The default,
     * AIM_AUTOMATIC, is 3 x max_speed if that is known. The default also allows any step of up to
     * half a radius and, unless the target flies, a stair or a fall. */
    double teleport_speed;

    double half_life; /* Seconds of smoothing, or 0. Default AIM_AUTOMATIC: to suit the noise. */
    double coast;     /* Seconds for which an unobserved target moves on. Default 1. */
    bool flies;       /* Free flight: the target turns about any axis, and accelerates. */
    uint32_t from_defaults;

    /* A target that does not fly is followed up slopes and stairs, and through jumps and falls. */
    bool flat;      /* Predict only the motion across `up`, with no rise or fall. */
    double gravity; /* The acceleration of a fall, against `up`. If 0, it is measured. */
    double height;  /* If over 2 x radius, the body is an upright capsule this tall. */

    int team; /* Shooters choose among the targets of other teams. */

    /* Half the body's length, width and height. Unless this is zero, the body is that box, and
     * `radius` is only the unit of gaps. A 2D game may leave one of the three at 0. */
    aim_vec3 box;

    const char *name; /* For recordings and reports. Its first 63 bytes are kept. */
} aim_target_def;

AIM_API aim_target_def aim_default_target_def(void);

/* Allocates about 21 KB, and up to 1 MB more once a script calls shot:guess() at the target. */
AIM_API aim_target aim_target_create(aim_world *world, const aim_target_def *def);

/* The shots in flight at the target become void: they count as neither hits nor misses. */
AIM_API aim_status aim_target_destroy(aim_world *world, aim_target target);

/* ---- 3. Give each enemy a shooter ------------------------------------------------------------ */

/* The behaviour in the Lua file at this path. A second call with the same string gives the same
 * behaviour, so call this whenever you spawn an enemy. A faulty or missing file still gives a
 * handle, so that a reload can mend it. */
AIM_API aim_behaviour aim_behaviour_require(aim_world *world, const char *path);

typedef enum aim_arc { AIM_ARC_LOW, AIM_ARC_HIGH } aim_arc;

typedef enum aim_integrator {
    AIM_EXACT,
    AIM_EXPLICIT_EULER,     /* Each step moves the shot, then changes its velocity. */
    AIM_SEMI_IMPLICIT_EULER /* Each step changes its velocity, then moves it. */
} aim_integrator;

/* A first game sets `speed`, `damage` and `lifetime`. A script's :arm() can set the rest. */
typedef struct aim_weapon {
    /* Set one of these five. A rocket may leave them all 0, and start from rest. */
    double speed;        /* At launch. */
    bool hitscan;        /* The shot arrives at once. Its velocity is then a unit vector. */
    double flight_time;  /* A lob that always takes this long. */
    double apex;         /* A lob that peaks this far above the muzzle. Needs gravity. */
    double ground_speed; /* This speed across `up`, and whatever speed along `up` is needed. */

    double thrust;    /* A rocket's acceleration along its launch direction. */
    double top_speed; /* Thrust ends at this speed, not counting what is inherited. 0: no limit. */

    aim_vec3 gravity;
    aim_arc arc;     /* Which of a lob's two arcs to take, when `speed` is set. */
    double inherit;  /* The share of the shooter's velocity that the shot keeps. */
    double windup;   /* Seconds from the aim to the launch. The lead allows for them. */
    double muzzle;   /* The barrel's length, from the pose along the aim. */
    double lifetime; /* Seconds of flight. Default 60. */
    double radius;   /* The projectile's size, which is added to the target's. */

    aim_integrator integrator; /* How your game moves a shot under gravity or thrust. */
    double step;               /* The fixed step of that integrator, in seconds. */

    uint32_t from_defaults;

    double drag;     /* Per second: dv/dt = gravity - drag (v - wind). */
    aim_vec3 wind;   /* Wind acts through drag alone; without drag, a world warns. */
    double friction; /* The speed that the shot loses each second, until it stops. */

    /* The barrel sits this far beside and above the pose, and turns with the aim. In a side_on
     * world, muzzle_left is added to muzzle_up. */
    double muzzle_left, muzzle_up;

    double damage;   /* Of one shot that touches a body. Default 1. */
    double interval; /* Seconds between volleys, if the script has no attack. Default 1. */
    int pellets;     /* In a volley under aim_shooter_act, up to 1,024. Default 1; 0 is 1 too. */

    /* The shot bursts where it stops. A body that it did not touch takes damage x (1 - d / blast),
     * where d is the distance to the body's surface, unless a wall is between. */
    double blast;
    bool bursts_at_aim; /* It stops at its aim point: flak, or a mortar in a game with no floor. */
    bool passes_walls;
    bool passes_bodies; /* Its own target still stops it. */
} aim_weapon;

typedef struct aim_joint {
    double angle;    /* Where the joint points now. */
    double rate;     /* Radians a second. Default AIM_HUGE. */
    double min, max; /* The joint's stops. Default -AIM_HUGE and AIM_HUGE: it spins freely. */
} aim_joint;

/* A plain value. Yaw is about `up`, from `forward`; pitch rises toward `up`. */
typedef struct aim_turret {
    aim_vec3 up, forward; /* Default +z and +x. */
    aim_joint yaw, pitch;
    double tolerance; /* The turret is on target when each joint is this near. Default 1e-9. */
} aim_turret;

/* A first game sets `behaviour` and `weapon`. */
typedef struct aim_shooter_def {
    aim_behaviour behaviour; /* Null is a plain full lead. */
    aim_weapon weapon;

    /* An engagement is a run of volleys at one target, which shot.index counts. Under
     * aim_shooter_act it lasts while the shooter keeps the target. It ends after this many seconds
     * without the target or, under aim_shooter_fire, without a volley. Default 5. */
    double forget_after;

    bool host_referees; /* You call aim_shot_report, instead of the world judging hits. */
    uint32_t from_defaults;

    int team;        /* Default 1. */
    aim_target body; /* The shooter's own body, if it is a target. Its shots pass through that. */
    double range;    /* The farthest surface that aim_shooter_act attacks. Default AIM_HUGE. */
    double catch_up; /* Most seconds that one aim_shooter_act plays. Default, and 0: 0.25. */
    bool remembers;  /* Keep an engagement with each target that it fires at. Default true. */

    /* Under aim_shooter_act, the barrel keeps to these rates and stops, and a volley waits until it
     * is lined up. The world's `up` and pose.forward replace the turret's own; in a side_on world,
     * yaw is in the plane of the screen. By default, or all zero, the barrel turns at once. */
    aim_turret turret;
} aim_shooter_def;

AIM_API aim_shooter_def aim_default_shooter_def(void);
AIM_API aim_shooter aim_shooter_create(aim_world *world, const aim_shooter_def *def);

/* Safe with shots in flight: no script hears of their outcomes. */
AIM_API aim_status aim_shooter_destroy(aim_world *world, aim_shooter shooter);

/* ---- 4. Each tick: set the clock, and observe ------------------------------------------------ */

/* Sets the clock. The clock may start at any time and may stand still, but not run backwards. */
AIM_API aim_status aim_world_tick(aim_world *world, double seconds);

/* Gives the present position of the centre of the target's body. A second position for the same
 * time replaces the first. Once every target in play has been observed, the shots in flight
 * advance, which may run a behaviour's :ended(). */
AIM_API aim_status aim_target_observe(aim_world *world, aim_target target, aim_vec3 position);

/* Says that the target is dead, or out of the fight. It is not attacked and stops no shot until it
 * is next observed, which is a teleport. The shots at it become void, so first report the shot that
 * killed it. */
AIM_API aim_status aim_target_leave(aim_world *world, aim_target target);

/* ---- 5. Each tick: let each enemy act -------------------------------------------------------- */

struct aim_explanation;
struct aim_held;

/* The shooter at the moment of the call. A first game gives only `position`, by aim_pose_at. */
typedef struct aim_pose {
    aim_vec3 position, velocity;
    bool hidden;         /* This shooter cannot see the target: shot.visible is false. */
    int pellet, pellets; /* The shot's place in a volley, from 1. Pellet 1 starts a volley. */
    struct aim_explanation *explain; /* If not NULL, it is told why the shot went where it did. */

    /* For aim_shooter_act and aim_shooter_choose. */
    aim_target target; /* If not null, this target overrules the script's choice. */
    bool busy;         /* The shooter cannot fire now, so a volley or a lock that is due waits. */
    aim_vec3 forward;  /* Which way the turret's mount faces. Zero leaves it as it was. */

    const char *tag; /* For aim_shooter_fire and aim_shooter_aim: which weapon to fire. */
} aim_pose;

static inline aim_pose aim_pose_at(aim_vec3 position) {
#ifdef __cplusplus
    aim_pose pose = {};
#else
    aim_pose pose = {.pellet = 0};
#endif
    pose.position = position;
    return pose;
}

typedef struct aim_shot {
    bool fire;          /* False if the behaviour holds its fire, or the call was refused. */
    aim_status status;  /* How good the aim is. Whatever it says, no field is NaN. */
    aim_vec3 velocity;  /* At launch, with what the shot inherits from the shooter. */
    aim_vec3 direction; /* Of the barrel. Always a unit vector. */
    aim_vec3 origin;    /* The tip of the barrel at launch. */
    aim_vec3 point;     /* The aim point: where the shot is after flight_time. */
    double flight_time;
    uint64_t id;      /* For aim_shot_report. 0 unless the shot was fired. */
    unsigned caveats; /* An AIM_CAVEAT for each status that applies; `status` is the latest. */
    double speed;     /* At launch, without what is inherited. A script may have scaled it. */

    aim_target target;
    const char *tag;  /* The volley's tag, or "". A tag lasts as long as the world. */
    int index, round; /* The volley's place in the engagement and in the attack, from 1. */
    unsigned kind;    /* The AIM_SHOT_ bits, if it steers, splits or is a beam. */
} aim_shot;

typedef enum aim_phase {
    AIM_IDLE,     /* The shooter has no target. */
    AIM_WAITING,  /* Between volleys. */
    AIM_TRACKING, /* The aim of the coming volley follows the target. */
    AIM_LOCKED,   /* The aim is fixed, and the volley is about to leave. */
    AIM_BEAMING   /* A beam has been on since the last call. */
} aim_phase;

/* What a shooter does on one tick. What it points to lasts until the world's next
 * aim_shooter_act. */
typedef struct aim_action {
    aim_phase phase;
    aim_status status;     /* A refusal, a script's fault, or how good the latest aim is. */
    int count, held_count; /* The lengths of `shots` and `held`. */
    const aim_shot *shots; /* To spawn now. */
    const struct aim_held *held;
    aim_target target;  /* Null when idle. */
    aim_vec3 direction; /* Of the barrel. Always a unit vector. */
    double progress;    /* Through this wait, track, lock or beam, from 0 to 1. */

    /* The coming volley. Between attacks, these two assume that the next attack will be like the
     * last. */
    double next_in;  /* Seconds until it leaves; AIM_HUGE when idle, or if the attack only waits. */
    const char *tag; /* "" if the volley has no tag. */

    /* While AIM_LOCKED, the shots that are about to leave: draw a lob's circle at each `point`. */
    const aim_shot *coming;
    int coming_count;

    /* While AIM_BEAMING. A beam is not among `shots`: draw it, and deal its damage yourself. */
    const aim_shot *beam; /* Its id, its tag, and this tick's origin and direction; else NULL. */
    aim_vec3 beam_end;
    aim_target beam_target; /* The body that it touches, or null. */
    double beam_damage;     /* To that body, since the last call. */
} aim_action;

/* Call this every tick for each enemy that is awake. It chooses a target, plays the behaviour's
 * attack, and fires the shots that are due. A shooter that is only waiting runs no Lua. */
AIM_API aim_action aim_shooter_act(aim_world *world, aim_shooter shooter, aim_pose pose);

/* ---- 6. Each tick: fly the shots, and deal their damage -------------------------------------- */

typedef struct aim_projectile {
    uint64_t id;
    aim_shooter shooter; /* It may since have been destroyed. */
    const char *tag;
    aim_vec3 position, velocity;
} aim_projectile;

/* A shot that has stopped has an impact for each body that it hurt, or one with a null target. */
typedef struct aim_impact {
    uint64_t id;
    aim_shooter shooter;
    const char *tag;
    aim_vec3 position; /* Where the shot stopped. */
    aim_target target;
    double damage;
    bool direct; /* The shot touched this body; otherwise its blast did. */
} aim_impact;

struct aim_split;

typedef struct aim_flights {
    const aim_projectile *projectiles; /* The shots in the air, oldest first. */
    int projectile_count;
    const aim_impact *impacts; /* Those since the last call. */
    int impact_count;
    aim_status status;
    const struct aim_split *splits; /* The shots that shot:split() has made since the last call. */
    int split_count;
} aim_flights;

/* For a world with flies_shots: call this each tick, after observing and acting. It advances every
 * shot to now. The arrays last until the next call. */
AIM_API aim_flights aim_world_fly(aim_world *world);

/* ---- 7. In development: reload, and show mistakes -------------------------------------------- */

/* Reads every behaviour's files, and swaps in each behaviour whose files have changed and have read
 * the same twice in a row. All of its shooters then run :reloaded() and start a new attack. Returns
 * how many behaviours were swapped. Costs a read of each file, so leave it out of a release. */
AIM_API int aim_world_reload(aim_world *world);

/* The error of any behaviour that has one, as "file:line: what"; or NULL. Show it on the screen. */
AIM_API const char *aim_world_script_error(aim_world *world);

/* ==== Part two: the rest, to look up ========================================================== */

/* What holds for every call, unless its comment says otherwise:
 *
 *   Ownership  Arguments are copied, and pointers are not kept. The world owns what it creates
 *              and the strings that it returns, which last until a call changes the world.
 *   Threads    There are no globals. Use a world, or a tracker, from one thread at a time; give
 *              that thread 512 KB of stack. Calls that take neither are safe anywhere.
 *   Cost       Constant, with no allocation once the world's arrays have grown to fit.
 *   Failure    A call that fails changes nothing, and returns a status, a null handle, NULL or
 *              zero. aim_world_error and the log name the cause. Null and stale handles and NULL
 *              pointers fail in the same way.
 *   Defs       A world warns of a def that did not come from its aim_default_ function, since later
 *              releases add fields. A zero that you leave in a field stays zero.
 *   Callbacks  They run on the calling thread and must return normally. A call from a callback
 *              into the same world is refused with AIM_BUSY; only the _error calls still answer.
 */

/* ---- Statuses and messages ------------------------------------------------------------------- */

/* A best-effort status as a bit of aim_shot.caveats. */
#define AIM_CAVEAT(status) (1u << (status))

/* A status as a short phrase, such as "the target outruns the shot". The text is static. */
AIM_API const char *aim_status_text(aim_status status);

/* Why the last refused call was refused, or NULL if no call has been. */
AIM_API const char *aim_world_error(const aim_world *world);

typedef struct aim_message {
    aim_log_level level;
    const char *text;        /* Ready to show: "file:line: what", or "file:line: warning: what". */
    const char *file;        /* NULL if the message is about no script. */
    int line;                /* 0 if the message is about no line. */
    const char *what;        /* `text` without its file and line. Later lines are a traceback. */
    aim_behaviour behaviour; /* The behaviour that ran the file, or null. */
} aim_message;

/* ---- Levels ---------------------------------------------------------------------------------- */

/* For a new level: drops the targets, shooters, shots, numbers and clock. Keeps the behaviours. */
AIM_API aim_status aim_world_clear(aim_world *world);

/* For a floating origin: adds `offset` to every position that the world holds. From then on, add
 * the offset to the positions that you give. The places that scripts keep in vecs and trackers move
 * too. Visits every target, shot and `self`. After AIM_NO_MEMORY, nothing has moved. */
AIM_API aim_status aim_world_shift(aim_world *world, aim_vec3 offset);

/* ---- Behaviours ------------------------------------------------------------------------------ */

/* As aim_behaviour_require, but it always loads the file anew. Each behaviour has a private Lua
 * state, and serves any number of shooters. Paths are UTF-8. */
AIM_API aim_behaviour aim_behaviour_load(aim_world *world, const char *path);

/* As aim_behaviour_load, but from memory. `name` stands for the path in messages, and `require`
 * looks in its folder. */
AIM_API aim_behaviour aim_behaviour_load_source(aim_world *world, const char *name,
                                                const char *source, size_t size);

/* Swaps in new source at once, as a reload would, and stops watching the behaviour's own file.
 * AIM_SCRIPT_ERROR leaves the last good version running. */
AIM_API aim_status aim_behaviour_replace(aim_world *world, aim_behaviour behaviour,
                                         const char *source, size_t size);

/* The behaviour's standing error as "file:line: what", or NULL. The error stands until the next
 * good reload. Further lines hold the traceback. */
AIM_API const char *aim_behaviour_error(aim_world *world, aim_behaviour behaviour);

/* As aim_behaviour_error, with the message's fields. All are zero if there is no error. */
AIM_API aim_message aim_behaviour_error_message(aim_world *world, aim_behaviour behaviour);

typedef enum aim_method { AIM_METHOD_ATTACK, AIM_METHOD_CHOOSE, AIM_METHOD_ARM } aim_method;

/* Whether the behaviour's running version has this method, for aim_shooter_act to call. */
AIM_API bool aim_behaviour_has(aim_world *world, aim_behaviour behaviour, aim_method method);

/* The behaviour's shooters go on with a plain full lead. Visits every shooter. */
AIM_API aim_status aim_behaviour_destroy(aim_world *world, aim_behaviour behaviour);

/* ---- Targets --------------------------------------------------------------------------------- */

/* For a crouch, a change of side or a new top speed. The target's history stays. */
AIM_API aim_status aim_target_set_def(aim_world *world, aim_target target,
                                      const aim_target_def *def);

/* As aim_target_observe, for a packet stamped with a time up to now. `velocity` may be NULL. A
 * packet that is older than the last is dropped, with AIM_TIME_BACKWARDS. */
AIM_API aim_status aim_target_observe_at(aim_world *world, aim_target target, double time,
                                         aim_vec3 position, const aim_vec3 *velocity);

/* Says that the target's next position is a teleport, however near: a respawn or a portal. */
AIM_API aim_status aim_target_jump(aim_world *world, aim_target target);

/* Says which way the length of the target's box lies. Until then it is +x. Call this, and
 * aim_target_set_def, before the tick's observation. */
AIM_API aim_status aim_target_orient(aim_world *world, aim_target target, aim_vec3 forward);

/* For a game that hides a target from its enemies, or shows them a rough position: says where the
 * body really is. From the first call on, shots meet the body only where this puts it, so call it
 * every tick, after any observation. Only aim_target_jump and aim_target_leave then teleport it. */
AIM_API aim_status aim_target_place(aim_world *world, aim_target target, aim_vec3 position);

/* Says which way the target is looking, so that a miss can pass in its view. Zero means unknown. */
AIM_API aim_status aim_target_face(aim_world *world, aim_target target, aim_vec3 direction);

/* ---- Weapons and shooters -------------------------------------------------------------------- */

AIM_API aim_weapon aim_default_weapon(void);

/* NULL for a sound weapon, or static text that names the field or the combination at fault. */
AIM_API const char *aim_weapon_error(const aim_weapon *weapon);

AIM_API aim_turret aim_default_turret(void);

/* A different behaviour starts with a new `self` and no overrides. */
AIM_API aim_status aim_shooter_set_behaviour(aim_world *world, aim_shooter shooter,
                                             aim_behaviour behaviour);

/* Replaces the shooter's main weapon. Shots in flight and a locked volley keep the old one. */
AIM_API aim_status aim_shooter_set_weapon(aim_world *world, aim_shooter shooter,
                                          const aim_weapon *weapon);

/* Volleys that a script fires with this tag use this weapon, in place of any that the tag had
 * before. */
AIM_API aim_status aim_shooter_add_weapon(aim_world *world, aim_shooter shooter, const char *tag,
                                          const aim_weapon *weapon);

/* The weapon that fires this tag, or the main one for NULL or "", as the script's :arm() has set
 * it. Changes nothing. All zero if the call is refused. */
AIM_API aim_weapon aim_shooter_weapon(aim_world *world, aim_shooter shooter, const char *tag);

/* ---- Keeping the trigger --------------------------------------------------------------------- */

/* Runs the shooter's behaviour and commits the shot. For a telegraphed attack, call it as the
 * telegraph starts and spawn later. Costs one call into Lua, within the budgets. */
AIM_API aim_shot aim_shooter_fire(aim_world *world, aim_shooter shooter, aim_target target,
                                  aim_pose pose);

/* A preview: the shot that aim_shooter_fire would give, for a turning barrel or a laser sight. It
 * counts, claims and referees nothing, and undoes whatever the script changes. */
AIM_API aim_shot aim_shooter_aim(aim_world *world, aim_shooter shooter, aim_target target,
                                 aim_pose pose);

/* Whom the behaviour would attack now, or null, for a host that keeps the trigger. Costs a call
 * into Lua and up to one ray for each target. */
AIM_API aim_target aim_shooter_choose(aim_world *world, aim_shooter shooter, aim_pose pose);

/* ---- Attacks --------------------------------------------------------------------------------- */

/* The finer rules of aim_shooter_act:
 *
 * With a ray cast, a waiting shooter looks at its target ten times a second. An idle shooter looks
 * for a target five times a second.
 *
 * An attack carries over to the next target if its own is lost. A new pose.target takes over at
 * once, but waits for a lock or a beam to end. A lock starts again if pose.busy, or a tick longer
 * than catch_up, makes its volley miss its time. pose.busy ends a beam. If the calls stop while a
 * volley is locked or a beam is on, aim_world_tick interrupts the attack after one to two seconds.
 *
 * A turret's yaw goes the long way round if a stop is in the short way. A volley that is due and is
 * beyond the stops cancels its attack, with AIM_CANNOT_BEAR.
 *
 * pose.hidden means that the shooter sees no target. pose.explain is filled for the last volley
 * that the call aims or tracks, and for its pellet number pose.pellet; otherwise its count is 0. */

/* A shot that a script held back. */
typedef struct aim_held {
    aim_target target;
    const char *tag;
    int index, round;
    char reason[64];
} aim_held;

/* Ends the attack, for a stun. The waits after its last volley still run. */
AIM_API aim_status aim_shooter_interrupt(aim_world *world, aim_shooter shooter);

typedef enum aim_step_kind {
    AIM_STEP_FIRE,
    AIM_STEP_WAIT,
    AIM_STEP_TRACK,
    AIM_STEP_LOCK,
    AIM_STEP_BEAM
} aim_step_kind;

typedef struct aim_step {
    aim_step_kind kind;
    int pellets;     /* Of a volley; 0 for the other kinds. */
    const char *tag; /* A volley's or a beam's tag, or "". */

    /* By the world's clock. A volley's step is its wind-up, and the volley leaves at `end`. */
    double start, end;
} aim_step;

/* Lists the attack in progress, for a debug view. Stores up to `capacity` steps, and returns how
 * many there are. */
AIM_API int aim_shooter_steps(aim_world *world, aim_shooter shooter, aim_step *steps, int capacity);

/* ---- Why a shot went where it did ------------------------------------------------------------ */

/* One stage of a shot's plan, and the aim as it stood after that stage. Until a verb has chosen an
 * aim, `point` is where the shooter sees the target. */
typedef struct aim_stage {
    const char *verb; /* Static: "target" first, then "lag", "lead", "spread" and so on. */
    double amount;    /* The verb's first number, as the script gave it, or 0. */
    aim_vec3 point, direction;
    aim_status status;
} aim_stage;

/* From shot:mark(). Here and in the structs below, text that is too long for its field is cut. */
typedef struct aim_mark {
    aim_vec3 point;
    char label[32];
} aim_mark;

/* Whether a script called shot:claim() for a shot, and the answer. */
typedef enum aim_claim {
    AIM_CLAIM_NONE,    /* The script made no claim, or the script failed. */
    AIM_CLAIM_REFUSED, /* Every claim that the script made was refused. */
    AIM_CLAIM_GRANTED  /* At least one claim was granted. */
} aim_claim;

typedef struct aim_explanation {
    int count;
    aim_stage stages[28];
    char reason[64]; /* From shot:hold(), or "". */
    int mark_count;
    aim_mark marks[8];
    aim_claim claim;
} aim_explanation;

/* ---- What becomes of a shot ------------------------------------------------------------------ */

/* The world referees each shot. A shot is stopped by a wall, by any target's body, or by the end of
 * its lifetime. It passes through its shooter's body, and through any body that it starts inside.
 * Its outcome is given as soon as it can no longer hurt its target.
 *
 * With flies_shots, a shot outlives its shooter and its target. With host_referees too, the world
 * only moves a shot, until you report it. After AIM_NO_MEMORY, the next aim_world_fly makes up for
 * what is missing. */

/* The bits of aim_shot.kind. A plain shot has none. */
enum {
    AIM_SHOT_STEERS = 1, /* It homes or curves, so only aim_world_fly knows its way. */
    AIM_SHOT_SPLITS = 2,
    AIM_SHOT_BEAM = 4
};

/* A shot that shot:split() has made. It is among the projectiles too. Its parent has ended as void,
 * with an impact on no one. */
typedef struct aim_split {
    uint64_t parent;
    aim_shooter shooter;
    aim_shot shot;
} aim_split;

typedef enum aim_outcome { AIM_MISS, AIM_HIT, AIM_VOID /* Neither: not counted. */ } aim_outcome;

/* Ends a shot in flight, and runs its behaviour's :ended(). A hit deals the weapon's damage. `gap`
 * is the clear air at the shot's closest pass, in radii; pass 0 if you don't know. An unreported
 * shot leaves target.incoming once it is well past, and is void ten seconds after its lifetime. You
 * may also report a shot that the world referees, say when it meets a shield. Returns
 * AIM_BAD_HANDLE, with no log line, for a shot that has already ended. */
AIM_API aim_status aim_shot_report(aim_world *world, uint64_t shot_id, aim_outcome outcome,
                                   double gap);

/* As aim_shot_report, for a game that knows the damage that the shot did to its own target. Over 0
 * is a hit. `direct` says that the shot touched that target. */
AIM_API aim_status aim_shot_report_damage(aim_world *world, uint64_t shot_id, bool direct,
                                          double damage);

typedef struct aim_stats {
    uint64_t fired, hits, misses; /* The other fired shots are in flight, or void. */
    uint64_t in_flight;
    double damage; /* That the shots did to their own targets. */
} aim_stats;

AIM_API aim_stats aim_shooter_stats(aim_world *world, aim_shooter shooter);

typedef struct aim_pass {
    double distance; /* Between centres; AIM_HUGE if the shot is not in flight during the step. */
    double time;     /* After launch. */
    aim_vec3 offset; /* From the body to the shot. */
} aim_pass;

typedef enum aim_stopper { AIM_BY_NOTHING, AIM_BY_WALL, AIM_BY_BODY } aim_stopper;

/* A shot's outcome, for aim_world_def.shot_ended. */
typedef struct aim_ending {
    uint64_t id;
    aim_shooter shooter;
    aim_target target;
    aim_outcome outcome;    /* AIM_HIT if the shot hurt its target. */
    bool direct;            /* The shot touched its target. */
    aim_stopper stopped_by; /* A body may be its target's. Nothing, if the shot had passed. */
    double damage, gap;     /* To its target; and the clear air of a miss, in radii. */
    aim_pass closest;       /* So far, if the world has refereed the shot. */
} aim_ending;

/* ---- Params and numbers ------------------------------------------------------------------- */

typedef struct aim_param {
    const char *name, *doc; /* doc is "" if the script gives none. */
    double value;           /* A shooter's override, or else the preset's, or else the default. */
    double min, max;        /* -AIM_HUGE and AIM_HUGE if the script gives no range. */
    double step;            /* A hint for sliders: 1 for a count, 0 for any value. */
} aim_param;

/* Lists the number params of the running version, in order of name. Stores up to `capacity`, and
 * returns how many there are. The strings last until the behaviour is next swapped. */
AIM_API int aim_behaviour_params(aim_world *world, aim_behaviour behaviour, aim_param *params,
                                 int capacity);
AIM_API int aim_shooter_params(aim_world *world, aim_shooter shooter, aim_param *params,
                               int capacity);

typedef enum aim_param_kind { AIM_NUMBER, AIM_BOOLEAN, AIM_STRING } aim_param_kind;
typedef enum aim_param_source {
    AIM_FROM_DEFAULT,
    AIM_FROM_PRESET,
    AIM_FROM_OVERRIDE
} aim_param_source;

typedef struct aim_any_param {
    const char *name, *doc;
    aim_param_kind kind;
    aim_param_source source;      /* Where the value comes from. */
    double value, min, max, step; /* As in aim_param. A boolean goes from 0 to 1, in a step of 1. */
    const char *string;           /* A string's value; "" for the other kinds. */
    const char *const *choices;   /* The values that a string may take, in the script's order. */
    int choice_count;             /* 0 if the string may be anything. */
    int order; /* Its place among the params as the script writes them, from 0. */
} aim_any_param;

/* As aim_behaviour_params and aim_shooter_params, for params of every kind. An override's string
 * lasts until the shooter's overrides next change. */
AIM_API int aim_behaviour_all_params(aim_world *world, aim_behaviour behaviour,
                                     aim_any_param *params, int capacity);
AIM_API int aim_shooter_all_params(aim_world *world, aim_shooter shooter, aim_any_param *params,
                                   int capacity);

/* Overrides a param for one shooter, across reloads; a boolean takes 0 or 1. An unknown name, or a
 * value outside min..max, is refused. While the behaviour has no working version, any name is
 * accepted. */
AIM_API aim_status aim_shooter_set_param(aim_world *world, aim_shooter shooter, const char *name,
                                         double value);

/* Overrides a string param. The value has up to 63 bytes, and must be one of the param's choices if
 * it has any. */
AIM_API aim_status aim_shooter_set_string_param(aim_world *world, aim_shooter shooter,
                                                const char *name, const char *value);

/* Drops an override; all of them if `name` is NULL. */
AIM_API aim_status aim_shooter_reset_param(aim_world *world, aim_shooter shooter, const char *name);

/* Chooses one of the scripts' `presets`, such as "hard", or none for NULL or "". A behaviour that
 * lacks the preset uses its defaults. The choice acts at once, outlives reloads and
 * aim_world_clear, and is saved. The name has up to 31 bytes. Visits every shooter. */
AIM_API aim_status aim_world_set_preset(aim_world *world, const char *name);

/* The name of the chosen preset, or "". */
AIM_API const char *aim_world_preset(aim_world *world);

/* Lists the names of the presets of a behaviour, and of the behaviours that it requires, as the
 * script orders them. Stores up to `capacity`, and returns how many there are. The names last until
 * the behaviour is next swapped. */
AIM_API int aim_behaviour_presets(aim_world *world, aim_behaviour behaviour, const char **names,
                                  int capacity);

/* Writes a shooter's `self` as print(self) shows it, for a debug view: up to 1,000 bytes and a NUL,
 * cut short to fit. It is "{}" with no behaviour. Runs none of the script, and changes nothing. */
AIM_API aim_status aim_shooter_self_text(aim_world *world, aim_shooter shooter, char *text,
                                         size_t capacity);

/* Host numbers, which scripts read as shot.game.NAME, shot.target.NAME and shot.shooter.NAME. A
 * name, here and for a param, has up to 31 bytes. The name of a built-in field of shot.target, such
 * as "distance", is refused for a target. The first use of a name allocates. */
AIM_API aim_status aim_world_set_number(aim_world *world, const char *name, double value);
AIM_API aim_status aim_target_set_number(aim_world *world, aim_target target, const char *name,
                                         double value);
AIM_API aim_status aim_shooter_set_number(aim_world *world, aim_shooter shooter, const char *name,
                                          double value);

/* Whether a behaviour's running version has yet read a host number, whether or not it was set. Name
 * the number as "game.NAME", "target.NAME" or "shooter.NAME". A tool can then offer only the
 * numbers that matter. The answer is not saved, and is false again after a reload. */
AIM_API bool aim_behaviour_has_read(aim_world *world, aim_behaviour behaviour, const char *number);

/* ---- Saved games -------------------------------------------------------------------------- */

/* Writes all of the world's state but its code and callbacks, as bytes that any platform and any
 * later release can restore. Stores the size needed in *size, so pass a NULL buffer to measure.
 * A function in a `self` is left out, with a warning. Cost is linear in the size. */
AIM_API aim_status aim_world_save(aim_world *world, void *buffer, size_t capacity, size_t *size);

/* Replaces the world's state, so that the saved target and shooter handles work again. Load the
 * same behaviours first: each is matched by the longest common ending of its path. A missing
 * behaviour or a damaged buffer gives AIM_BAD_SAVE. */
AIM_API aim_status aim_world_restore(aim_world *world, const void *buffer, size_t size);

/* ---- Recordings --------------------------------------------------------------------------- */

/* Records the fight from now on, for `aimkit eval`, `aimkit tune` and the arena. A NULL path stops
 * the recording, and so does aim_world_destroy. It runs on through reloads, new levels and
 * restores, and is written four times a second of the world's time. An earlier file at the path is
 * kept, as fight.1.aimrec and so on. If writing fails, the recording stops and the log says why.
 * Recording changes no shot, but casts rays of its own to survey the level. */
AIM_API aim_status aim_world_record(aim_world *world, const char *path);

/* A shot for a tool that plays a recorded fight again. A game has no use for this. */
typedef struct aim_rehearsal {
    aim_shot shot; /* One that was just fired; or, with an id of 0, one that no script aimed. */
    const aim_weapon *weapon; /* It flies as this weapon's would. NULL keeps a fired shot's way. */
    aim_shooter shooter;      /* These two are for a shot that no script aimed. */
    double delay;             /* Seconds until it leaves. */

    /* The world referees the shot, even with host_referees. If its target leaves, is destroyed or
     * stops being observed, the target is carried forward for it. Any other body that does so no
     * longer stops it. */
    bool afresh;
    bool hides_gap; /* The script hears a gap of 0. */
} aim_rehearsal;

/* Returns the shot's id, or 0. It is refused while recording, and a save leaves out its flags. */
AIM_API uint64_t aim_shot_rehearse(aim_world *world, const aim_rehearsal *rehearsal);

/* ---- Debug drawing ------------------------------------------------------------------------ */

typedef enum aim_layer {
    AIM_LAYER_BODY = 1,         /* The target's radius, or its box. */
    AIM_LAYER_TURNING = 2,      /* The target's predicted path. */
    AIM_LAYER_STRAIGHT = 4,     /* Its path if it stopped turning. */
    AIM_LAYER_VELOCITY = 8,     /* A quarter second of the velocity that the tracker believes. */
    AIM_LAYER_RAW = 16,         /* A quarter second of the velocity of the last step alone. */
    AIM_LAYER_LEARNER = 32,     /* Where shot:guess() expects the target; larger is likelier. */
    AIM_LAYER_EXPLANATION = 64, /* A shot's stages. */
    AIM_LAYER_ALL = 0x7fffffff
} aim_layer;

/* Positions are in your world's space. Pick colours by layer. Any callback may be NULL. */
typedef struct aim_draw {
    unsigned layers; /* Which to draw, or-ed together. */
    void *user;
    void (*line)(void *user, aim_layer layer, aim_vec3 from, aim_vec3 to);
    void (*circle)(void *user, aim_layer layer, aim_vec3 centre, double radius);
    void (*text)(void *user, aim_layer layer, aim_vec3 at, const char *text);
} aim_draw;

/* Draws every target, looking a second ahead, and each shooter's latest shot with its stages. */
AIM_API aim_status aim_world_draw(aim_world *world, const aim_draw *draw);

/* Draws what the world believes about a target, looking `seconds` ahead. */
AIM_API aim_status aim_target_draw(aim_world *world, aim_target target, double seconds,
                                   const aim_draw *draw);

/* Draws a labelled circle of this radius at each stage, joined in order, and at each mark. */
AIM_API void aim_explanation_draw(const aim_explanation *explanation, double radius,
                                  const aim_draw *draw);

/* ---- Solvers: no world, no Lua, no allocation ---------------------------------------------- */

/* A body that keeps its speed and its turn rate. */
typedef struct aim_motion {
    aim_vec3 position, velocity, acceleration;
    double turn_rate; /* By the right-hand rule about `axis`. */
    aim_vec3 axis;    /* Zero is the problem's `up`; for aim_predict, +z. */
} aim_motion;

/* Where the body is after `seconds`, with its speed scaled by `linear` and its turn rate by
 * `angular`. For bad input it returns the body's position, or zero if that is bad too. */
AIM_API aim_vec3 aim_predict(const aim_motion *motion, double seconds, double linear,
                             double angular);

typedef struct aim_problem {
    aim_weapon weapon;
    aim_vec3 from, shooter_velocity;
    aim_vec3 up; /* Default +z. */
    aim_motion target;
} aim_problem;

AIM_API aim_problem aim_default_problem(void);

/* The earliest shot that meets the target (the latest, on the high arc). They meet weapon.windup +
 * flight_time from now. If no shot can, the status says why, and the aim is at the target's present
 * position, or for a lob the longest throw that way. `fire` is false only for bad input. */
AIM_API aim_shot aim_intercept(const aim_problem *problem);

/* The commonest case, several times faster: a shot of constant speed and no lifetime, at a target
 * of constant velocity. Stores the launch velocity and returns the flight time. If the target
 * cannot be caught or the input is bad, it stores nothing and returns -1. */
AIM_API double aim_intercept_straight(const aim_vec3 *from, double speed, const aim_vec3 *position,
                                      const aim_vec3 *velocity, aim_vec3 *launch_velocity);

/* Where a shot is, `seconds` after its launch. A hitscan shot is at its aim point. */
AIM_API aim_vec3 aim_shot_position(const aim_weapon *weapon, const aim_shot *shot, double seconds);

/* The closest that a shot comes to a body that goes in a straight line from p0 to p1, between t0
 * and t1 seconds after the launch. A hitscan shot is a ray, at time 0. */
AIM_API aim_pass aim_shot_pass(const aim_weapon *weapon, const aim_shot *shot, double t0,
                               aim_vec3 p0, double t1, aim_vec3 p1);

/* A body going in a straight line from p0 to p1, between t0 and t1 seconds after a shot's launch.
 * Set the radius; any other field may be left at zero. */
typedef struct aim_body_step {
    double t0, t1;
    aim_vec3 p0, p1;
    double radius, max_speed; /* As in aim_target_def. */
    double height;            /* As in aim_target_def. */
    aim_vec3 up;              /* The direction of that height; zero is +z. */
    aim_vec3 box, forward;    /* As in aim_target_def and aim_target_orient. */
} aim_body_step;

typedef struct aim_verdict {
    bool hit;         /* The shot has touched the body. */
    bool passed;      /* The shot has gone by or expired. Unless `hit` is set, it has missed. */
    double gap;       /* The least clear air so far, in units of the two radii together. */
    aim_pass closest; /* The closest pass so far. */
} aim_verdict;

/* The world's rule for one shot and one body, with no walls and no blast. Call it for each step of
 * the body until the verdict has hit or passed. `so_far` is NULL at first, and then the last
 * verdict. For bad input, the verdict has passed, with a gap of AIM_HUGE. */
AIM_API aim_verdict aim_shot_judge(const aim_weapon *weapon, const aim_shot *shot,
                                   const aim_body_step *step, const aim_verdict *so_far);

/* ---- A turret on its own ------------------------------------------------------------------ */

/* Turns toward `direction` for `seconds`, the short way unless that crosses a stop. Returns true if
 * the turret is then on target. */
AIM_API bool aim_turret_turn(aim_turret *turret, aim_vec3 direction, double seconds);
AIM_API aim_vec3 aim_turret_direction(const aim_turret *turret);

/* For a slow turret: the first shot that the turret can line up in time, within a minute. Turn
 * toward that shot, and fire after *wait seconds. Costs up to 170 solves. It may overlook an
 * opening that is shorter than 20 ms plus 4 % of the wait. */
AIM_API aim_shot aim_turret_intercept(const aim_turret *turret, const aim_problem *problem,
                                      double *wait);

/* ---- The tracker on its own --------------------------------------------------------------- */

typedef struct aim_tracker aim_tracker;

typedef struct aim_tracker_def {
    aim_vec3 up;           /* Default +z. */
    double half_life;      /* As for a target. Default AIM_AUTOMATIC. */
    double teleport_speed; /* Default AIM_HUGE. */
    double coast;          /* Default 1. */
    bool flies;
    aim_allocator allocator;

    /* Default true: unless the body flies, only its motion across `up` is predicted. If false, the
     * tracker follows slopes, stairs and jumps as for a world's target, but with no ray cast to
     * find the floor. */
    bool flat;
    double gravity;         /* As for a target. */
    uint32_t from_defaults; /* Set by aim_default_tracker_def. Leave it. */
} aim_tracker_def;

AIM_API aim_tracker_def aim_default_tracker_def(void);

/* One allocation, of about 20 KB, which you free with aim_tracker_destroy. */
AIM_API aim_tracker *aim_tracker_create(const aim_tracker_def *def);
AIM_API void aim_tracker_destroy(aim_tracker *tracker);

/* As aim_target_observe_at. */
AIM_API aim_status aim_tracker_observe(aim_tracker *tracker, double time, aim_vec3 position,
                                       const aim_vec3 *velocity);

/* As aim_target_jump: the next position is a teleport. */
AIM_API void aim_tracker_jump(aim_tracker *tracker);

/* The motion at `time`, carried forward from the last observation. All zero before the first. */
AIM_API aim_motion aim_tracker_motion(aim_tracker *tracker, double time);

#ifdef __cplusplus
}
#endif

#endif
