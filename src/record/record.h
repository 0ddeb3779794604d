/* What a recording is made of. The library writes records, and the programs read them.
 *
 * Each call is preceded by the events that happened during it. These two tables are the format: a
 * number, once released, keeps its fields. docs/recording.md has the rest. */
#ifndef AK_RECORD_H
#define AK_RECORD_H

#include "aimkit.h"

/* The fields that a record can have, in the order that they are stored. */
enum {
    AK_F_BEHAVIOUR = 1 << 0,
    AK_F_TARGET = 1 << 1,
    AK_F_SHOOTER = 1 << 2,
    AK_F_ID = 1 << 3,
    AK_F_FLAG = 1 << 4,
    AK_F_QUESTION = 1 << 5,
    AK_F_NUMBER = 1 << 6,
    AK_F_NAME = 1 << 7,
    AK_F_DATA = 1 << 8,
    AK_F_VECTOR = 1 << 9,
    AK_F_POINT = 1 << 10,    /* `vector`, to a float's precision. */
    AK_F_PLACE = 1 << 11,    /* `vector`, packed by the target's earlier ones. */
    AK_F_FACING = 1 << 12,   /* The same. */
    AK_F_VELOCITY = 1 << 13, /* If `flag` is set. */
    AK_F_POSE = 1 << 14,
    AK_F_WORLD_DEF = 1 << 15,
    AK_F_TARGET_DEF = 1 << 16,
    AK_F_SHOOTER_DEF = 1 << 17, /* Without its weapon. */
    AK_F_WEAPON = 1 << 18,      /* shooter_def.weapon */
    AK_F_SHOT = 1 << 19
};

/* clang-format off */

/* Calls that are replayed as they stand: a name, a number, the fields, and the call. In that, `w` is
 * the world and `r` the record, with its behaviour's handle as the replay knows it. */
#define AK_PLAIN_CALLS(X) \
    X(TICK, 1, AK_F_NUMBER, aim_world_tick(w, r->number)) \
    X(CLEAR, 2, 0, aim_world_clear(w)) \
    X(SHIFT, 3, AK_F_VECTOR, aim_world_shift(w, r->vector)) \
    X(RELOAD, 4, 0, aim_world_reload(w)) \
    X(REPLACE, 5, AK_F_BEHAVIOUR | AK_F_DATA, aim_behaviour_replace(w, r->behaviour, r->data, r->size)) \
    X(BEHAVIOUR_DESTROY, 6, AK_F_BEHAVIOUR, aim_behaviour_destroy(w, r->behaviour)) \
    X(TARGET_CREATE, 7, AK_F_TARGET | AK_F_TARGET_DEF, aim_target_create(w, &r->target_def)) \
    X(TARGET_DESTROY, 8, AK_F_TARGET, aim_target_destroy(w, r->target)) \
    X(OBSERVE, 9, AK_F_TARGET | AK_F_PLACE, aim_target_observe(w, r->target, r->vector)) \
    X(OBSERVE_AT, 10, AK_F_TARGET | AK_F_FLAG | AK_F_NUMBER | AK_F_PLACE | AK_F_VELOCITY, \
      aim_target_observe_at(w, r->target, r->number, r->vector, r->flag ? &r->velocity : NULL)) \
    X(JUMP, 11, AK_F_TARGET, aim_target_jump(w, r->target)) \
    X(FACE, 12, AK_F_TARGET | AK_F_FACING, aim_target_face(w, r->target, r->vector)) \
    X(SHOOTER_DESTROY, 13, AK_F_SHOOTER, aim_shooter_destroy(w, r->shooter)) \
    X(SET_BEHAVIOUR, 14, AK_F_BEHAVIOUR | AK_F_SHOOTER, aim_shooter_set_behaviour(w, r->shooter, r->behaviour)) \
    X(SET_WEAPON, 15, AK_F_SHOOTER | AK_F_WEAPON, aim_shooter_set_weapon(w, r->shooter, &r->shooter_def.weapon)) \
    X(ADD_WEAPON, 16, AK_F_SHOOTER | AK_F_NAME | AK_F_WEAPON, \
      aim_shooter_add_weapon(w, r->shooter, r->name, &r->shooter_def.weapon)) \
    X(PREVIEW, 17, AK_F_TARGET | AK_F_SHOOTER | AK_F_POSE, aim_shooter_aim(w, r->shooter, r->target, r->pose)) \
    X(INTERRUPT, 18, AK_F_SHOOTER, aim_shooter_interrupt(w, r->shooter)) \
    X(CHOOSE, 19, AK_F_SHOOTER | AK_F_POSE, aim_shooter_choose(w, r->shooter, r->pose)) \
    X(SET_PARAM, 20, AK_F_SHOOTER | AK_F_NUMBER | AK_F_NAME, aim_shooter_set_param(w, r->shooter, r->name, r->number)) \
    X(SET_STRING_PARAM, 21, AK_F_SHOOTER | AK_F_NAME | AK_F_DATA, \
      aim_shooter_set_string_param(w, r->shooter, r->name, r->data)) \
    X(RESET_PARAM, 22, AK_F_SHOOTER | AK_F_FLAG | AK_F_NAME, \
      aim_shooter_reset_param(w, r->shooter, r->flag ? r->name : NULL)) \
    X(SET_PRESET, 23, AK_F_NAME, aim_world_set_preset(w, r->name)) \
    X(WORLD_NUMBER, 24, AK_F_NUMBER | AK_F_NAME, aim_world_set_number(w, r->name, r->number)) \
    X(TARGET_NUMBER, 25, AK_F_TARGET | AK_F_NUMBER | AK_F_NAME, aim_target_set_number(w, r->target, r->name, r->number)) \
    X(SHOOTER_NUMBER, 26, AK_F_SHOOTER | AK_F_NUMBER | AK_F_NAME, \
      aim_shooter_set_number(w, r->shooter, r->name, r->number)) \
    X(RESTORE, 27, AK_F_DATA, aim_world_restore(w, r->data, r->size))

/* Calls whose results a replay must look at. */
#define AK_OTHER_CALLS(X) \
    /* First of all. `name` is the game's folder, `data` its AIM_VERSION, and `flag` the bits below. */ \
    X(WORLD, 32, AK_F_FLAG | AK_F_NAME | AK_F_DATA | AK_F_WORLD_DEF, ) \
    X(LOAD, 33, AK_F_BEHAVIOUR | AK_F_NAME, ) \
    X(LOAD_SOURCE, 34, AK_F_BEHAVIOUR | AK_F_NAME | AK_F_DATA, ) \
    X(SHOOTER_CREATE, 35, AK_F_SHOOTER | AK_F_SHOOTER_DEF | AK_F_WEAPON, ) \
    X(FIRE, 36, AK_F_TARGET | AK_F_SHOOTER | AK_F_POSE, ) \
    /* A pose that made no difference to it is only near. */ \
    X(ACT, 37, AK_F_SHOOTER | AK_F_POSE, ) \
    /* `flag` is the outcome, and `number` the gap. */ \
    X(REPORT, 38, AK_F_ID | AK_F_FLAG | AK_F_NUMBER, )

#define AK_EVENTS(X) \
    /* What a path reads as from now on. `flag` is an ak_file_state. */ \
    X(FILE, 64, AK_F_FLAG | AK_F_NAME | AK_F_DATA, ) \
    /* The host's answers. A ray that met a wall has its share as `number`, and the spot; \
     * `flag` says that it was cast straight down. */ \
    X(RAY_CLEAR, 65, AK_F_QUESTION, ) \
    X(RAY_HIT, 66, AK_F_FLAG | AK_F_QUESTION | AK_F_NUMBER | AK_F_POINT, ) \
    X(RAY_AGAIN, 81, AK_F_QUESTION, ) /* Another cast down, with the share of the last. */ \
    X(ON_PATH, 67, AK_F_TARGET | AK_F_QUESTION | AK_F_VECTOR, ) \
    X(OFF_PATH, 68, AK_F_TARGET | AK_F_QUESTION, ) \
    /* `name` is the tag, and `data` the reason for holding. A held one has only index and round. */ \
    X(SHOT, 69, AK_F_TARGET | AK_F_SHOOTER | AK_F_ID | AK_F_NAME | AK_F_SHOT, ) \
    X(HELD, 70, AK_F_TARGET | AK_F_SHOOTER | AK_F_NAME | AK_F_DATA | AK_F_SHOT, ) \
    /* However it was judged. As REPORT. */ \
    X(OUTCOME, 71, AK_F_ID | AK_F_FLAG | AK_F_NUMBER, ) \
    /* `flag` is the level, `id` the line, `name` the file and `data` the text. No print is kept. */ \
    X(MESSAGE, 72, AK_F_BEHAVIOUR | AK_F_ID | AK_F_FLAG | AK_F_NAME | AK_F_DATA, ) \
    /* From now on a ray is cast from this point to the target, as it moves. `id` is a slot that a \
     * later line may take. Each change is noted, and now and then where the wall is. */ \
    X(SIGHT_LINE, 73, AK_F_TARGET | AK_F_SHOOTER | AK_F_ID | AK_F_POINT, ) \
    X(SIGHT_OPEN, 74, AK_F_ID, ) \
    X(SIGHT_BLOCKED, 75, AK_F_ID | AK_F_POINT, ) \
    X(SIGHT_END, 76, AK_F_ID, ) \
    /* Before a RESTORE: all that it holds, since no call made them. `number` is the clock. */ \
    X(RESTORING, 77, AK_F_NUMBER | AK_F_NAME, ) /* `name` is the preset. */ \
    X(TARGET_IS, 78, AK_F_TARGET | AK_F_FLAG | AK_F_POINT | AK_F_TARGET_DEF, ) /* `flag`: it has a place. */ \
    X(SHOOTER_IS, 79, AK_F_SHOOTER | AK_F_SHOOTER_DEF | AK_F_WEAPON, ) \
    X(WEAPON_IS, 80, AK_F_SHOOTER | AK_F_NAME | AK_F_WEAPON, )

/* clang-format on */

#define AK_RECORD_KINDS(X) AK_PLAIN_CALLS(X) AK_OTHER_CALLS(X) AK_EVENTS(X)
#define AK_RECORD_ENUM(name, number, fields, call) AK_R_##name = (number),

typedef enum ak_record_kind { AK_RECORD_KINDS(AK_RECORD_ENUM) } ak_record_kind;

enum { AK_FIRST_EVENT = AK_R_FILE, AK_SIGHT_LINES = 512 };
enum { AK_HAS_RAY_CAST = 1, AK_HAS_PATH = 2, AK_HAS_READ_FILE = 4 };
typedef enum ak_file_state { AK_FILE_READ, AK_FILE_MISSING, AK_FILE_TOO_LARGE } ak_file_state;

/* Only its kind's fields have values. When read, `name` and `data` point into the recording, and
 * each has a NUL after it. */
typedef struct ak_record {
    ak_record_kind kind;
    aim_behaviour behaviour;
    aim_target target;
    aim_shooter shooter;
    uint64_t id;
    uint32_t flag;
    uint32_t question; /* A hash of what the host was asked. */
    double number;
    const char *name, *data;
    size_t size;
    aim_vec3 vector, velocity;
    aim_pose pose;
    double position_slack, velocity_slack; /* For writing: how far off the pose may be stored. */
    union {
        aim_world_def world_def;
        aim_target_def target_def;
        aim_shooter_def shooter_def;
        aim_shot shot; /* Its velocity and origin are exact. */
    };
} ak_record;

/* For ak_record.question. A path's is of its target and time. */
uint32_t ak_ray_question(aim_vec3 from, aim_vec3 to);
uint32_t ak_path_question(aim_target target, double time);

bool ak_is_cast_down(aim_vec3 from, aim_vec3 to, aim_vec3 up);

#endif
