/* The format of recordings. The library writes records, and the programs read them.
 *
 * A recording is a header and then chunks, and each chunk holds whole records. A record is either
 * a call that the host made or an event. The events that happened during a call come before that
 * call's record. docs/internals/formats.md has the rest. */
#ifndef AK_RECORD_H
#define AK_RECORD_H

#include "base/serializer.h"

/* ---- The header and the chunks ---- */

/* A transfer in text mode changes the line end, so such damage is caught at the first bytes. */
#define AK_RECORDING_MAGIC "aimrec\r\n"

enum {
    AK_RECORDING_FORMAT = 2,
    AK_RECORDING_MAGIC_SIZE = 8,
    AK_RECORDING_HEADER_SIZE = AK_RECORDING_MAGIC_SIZE + 4, /* The magic, then the format. */
    AK_CHUNK_HEADER_SIZE = 12,
    AK_RECORDING_LIMIT = 2000000000 /* Bytes. An offset must fit in a long of 32 bits. */
};

typedef struct ak_chunk {
    uint32_t size, checksum; /* Of the chunk's records, without this header. */
} ak_chunk;

uint32_t ak_chunk_checksum(const unsigned char *bytes, size_t size);

/* Writes or reads a chunk's header. The header has a checksum of its own, so that a damaged size
 * is not mistaken for a file that was cut short. */
void ak_chunk_serialize(ak_chunk *chunk, ak_serializer *io);

/* ---- Paths ----
 * A script's path that begins with "./" or "../" is from the recording's own folder, and so is the
 * game's working folder in the WORLD record. Any other relative path is from that working folder.
 * A recording that went to write_recording has no folder of its own, so it spells them from the
 * root. Release 0.2.0 did the same, but masked nothing.
 *
 * A folder on the way whose name may be private is replaced by a mask, such as "*91c2".
 * A mask is enough to pick the folder out from those beside it, and too short to hold
 * its name. */

enum { AK_MASK_SIZE = 5 };

void ak_mask_name(char mask[AK_MASK_SIZE + 1], const char *name, size_t size);

/* ---- The kinds of record ---- */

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
    AK_F_PLACE = 1 << 11,    /* `vector`, packed against the target's earlier positions. */
    AK_F_FACING = 1 << 12,   /* `vector`, packed against the target's earlier facings. */
    AK_F_VELOCITY = 1 << 13, /* `velocity`, stored only if `flag` is set. */
    AK_F_POSE = 1 << 14,
    AK_F_WORLD_DEF = 1 << 15,
    AK_F_TARGET_DEF = 1 << 16,
    AK_F_SHOOTER_DEF = 1 << 17, /* Without its weapon. */
    AK_F_WEAPON = 1 << 18,      /* shooter_def.weapon */
    AK_F_SHOT = 1 << 19,
    AK_F_FORWARD = 1 << 20, /* `vector`, packed against the earlier ways of the target's box. */
    AK_F_MUZZLE = 1 << 22,  /* `muzzle`, to a float's precision. */
    AK_F_RAY = 1 << 21 /* The AK_RAY_BITS of `question`, and the share of the ray that was clear as
                          `number`. */
};

/* clang-format off */

/* The three tables below are the format. Each row has a kind's name, its number and its fields.
 * Once a number is released, its fields never change.
 *
 * A plain call is replayed by the expression at the end of its row. There `w` is the world, and `r`
 * is the record, with its behaviour's handle changed to the handle that the replay uses. */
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
    X(RESTORE, 27, AK_F_DATA, aim_world_restore(w, r->data, r->size)) \
    X(LEAVE, 28, AK_F_TARGET, aim_target_leave(w, r->target)) \
    X(SET_DEF, 29, AK_F_TARGET | AK_F_TARGET_DEF, aim_target_set_def(w, r->target, &r->target_def)) \
    X(ORIENT, 30, AK_F_TARGET | AK_F_FORWARD, aim_target_orient(w, r->target, r->vector)) \
    X(PLACE, 31, AK_F_TARGET | AK_F_PLACE, aim_target_place(w, r->target, r->vector)) \
    X(FLY, 40, 0, aim_world_fly(w))

/* Calls that a replay makes by code of its own, because it must look at their results. */
#define AK_OTHER_CALLS(X) \
    /* The first record. `name` is the working folder, `data` is its AIM_VERSION, and `flag` holds \
     * the AK_HAS_ bits of the callbacks that it gave. */ \
    X(WORLD, 32, AK_F_FLAG | AK_F_NAME | AK_F_DATA | AK_F_WORLD_DEF, ) \
    X(LOAD, 33, AK_F_BEHAVIOUR | AK_F_NAME, ) \
    X(LOAD_SOURCE, 34, AK_F_BEHAVIOUR | AK_F_NAME | AK_F_DATA, ) \
    X(SHOOTER_CREATE, 35, AK_F_SHOOTER | AK_F_SHOOTER_DEF | AK_F_WEAPON, ) \
    X(FIRE, 36, AK_F_TARGET | AK_F_SHOOTER | AK_F_POSE, ) \
    /* If the pose made no difference to the act, the pose is stored only roughly. */ \
    X(ACT, 37, AK_F_SHOOTER | AK_F_POSE, ) \
    /* `flag` is the outcome, and `number` the gap. */ \
    X(REPORT, 38, AK_F_ID | AK_F_FLAG | AK_F_NUMBER, ) \
    /* `flag` says that the shot was direct, and `number` is the damage. */ \
    X(REPORT_DAMAGE, 39, AK_F_ID | AK_F_FLAG | AK_F_NUMBER, )

#define AK_EVENTS(X) \
    /* The contents of the file at the path `name`, from now on. `flag` is an ak_file_state. */ \
    X(FILE, 64, AK_F_FLAG | AK_F_NAME | AK_F_DATA, ) \
    /* The host's answers to ray casts and paths. */ \
    X(RAY, 85, AK_F_RAY, ) \
    X(ON_PATH, 67, AK_F_TARGET | AK_F_QUESTION | AK_F_VECTOR, ) \
    X(OFF_PATH, 68, AK_F_TARGET | AK_F_QUESTION, ) \
    /* `name` is the shot's tag. For a shot that was held, `data` is the reason, and `shot` has \
     * only its index and round. */ \
    X(SHOT, 69, AK_F_TARGET | AK_F_SHOOTER | AK_F_ID | AK_F_NAME | AK_F_SHOT, ) \
    X(HELD, 70, AK_F_TARGET | AK_F_SHOOTER | AK_F_NAME | AK_F_DATA | AK_F_SHOT, ) \
    /* A shot's outcome, whether the host or the referee judged it. `flag` is as in \
     * ak_flag_of_ending, and `number` is the damage of a hit, or else the gap. */ \
    X(ENDED, 82, AK_F_ID | AK_F_FLAG | AK_F_NUMBER, ) \
    /* A place on the way of a shot that steers. */ \
    X(WAYPOINT, 86, AK_F_ID | AK_F_POINT, ) \
    /* Where a beam ends and begins, as it comes on, as it goes off, and ten times a second. */ \
    X(BEAM, 89, AK_F_ID | AK_F_POINT | AK_F_MUZZLE, ) \
    /* What a script's :arm() has made of the weapon for the tag `name`, until a DISARMED. */ \
    X(ARMED, 87, AK_F_SHOOTER | AK_F_NAME | AK_F_WEAPON, ) \
    X(DISARMED, 88, AK_F_SHOOTER, ) \
    /* `flag` is the level, `id` the line, `name` the file and `data` the text. What a script \
     * prints is not recorded. */ \
    X(MESSAGE, 72, AK_F_BEHAVIOUR | AK_F_ID | AK_F_FLAG | AK_F_NAME | AK_F_DATA, ) \
    /* The lattice of lattice.h, until the next level or restore: its cell and its origin. */ \
    X(SURVEY, 83, AK_F_NUMBER | AK_F_VECTOR, ) \
    /* The runs of the brick whose key is `id`. With `flag`, a wall was seen to have moved `number` \
     * seconds ago. Without it, this is a fuller survey of the brick as it already was. */ \
    X(BRICK, 84, AK_F_ID | AK_F_FLAG | AK_F_NUMBER | AK_F_DATA, ) \
    /* These come before a RESTORE, and describe the targets, shooters and weapons in the save, \
     * since no recorded call made them. In RESTORING, `number` is the clock and `name` is the \
     * preset. In TARGET_IS, `flag` says that the target has a position. */ \
    X(RESTORING, 77, AK_F_NUMBER | AK_F_NAME, ) \
    X(TARGET_IS, 78, AK_F_TARGET | AK_F_FLAG | AK_F_POINT | AK_F_TARGET_DEF, ) \
    X(SHOOTER_IS, 79, AK_F_SHOOTER | AK_F_SHOOTER_DEF | AK_F_WEAPON, ) \
    X(WEAPON_IS, 80, AK_F_SHOOTER | AK_F_NAME | AK_F_WEAPON, ) \
    /* Only format 1 has the rest. In place of ENDED, it has this, with the fields of REPORT. */ \
    X(OUTCOME, 71, AK_F_ID | AK_F_FLAG | AK_F_NUMBER, ) \
    /* In place of RAY, it has these three. For a ray that met a wall, `number` is the share of the \
     * ray that was clear, `vector` is the spot, and `flag` marks a cast straight down. RAY_AGAIN is \
     * a cast straight down that got the same share as the last such cast. */ \
    X(RAY_CLEAR, 65, AK_F_QUESTION, ) \
    X(RAY_HIT, 66, AK_F_FLAG | AK_F_QUESTION | AK_F_NUMBER | AK_F_POINT, ) \
    X(RAY_AGAIN, 81, AK_F_QUESTION, ) \
    /* In place of a survey, it has lines from a fixed point to a target as that moves. It says \
     * when each opens or is blocked, and now and then where the wall is. `id` is a slot, which a \
     * later line may reuse. */ \
    X(SIGHT_LINE, 73, AK_F_TARGET | AK_F_SHOOTER | AK_F_ID | AK_F_POINT, ) \
    X(SIGHT_OPEN, 74, AK_F_ID, ) \
    X(SIGHT_BLOCKED, 75, AK_F_ID | AK_F_POINT, ) \
    X(SIGHT_END, 76, AK_F_ID, )

/* clang-format on */

#define AK_RECORD_KINDS(X) AK_PLAIN_CALLS(X) AK_OTHER_CALLS(X) AK_EVENTS(X)
#define AK_RECORD_ENUM(name, number, fields, call) AK_R_##name = (number),

typedef enum ak_record_kind { AK_RECORD_KINDS(AK_RECORD_ENUM) } ak_record_kind;

enum { AK_FIRST_EVENT = AK_R_FILE, AK_SIGHT_LINES = 512 };
enum { AK_HAS_RAY_CAST = 1, AK_HAS_PATH = 2, AK_HAS_READ_FILE = 4 };
typedef enum ak_file_state { AK_FILE_READ, AK_FILE_MISSING, AK_FILE_TOO_LARGE } ak_file_state;

/* Only the fields that the record's kind lists have values. After reading, `name` and `data` point
 * into the recording, and each has a NUL after it. */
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
    aim_vec3 vector, velocity, muzzle;
    aim_pose pose;
    double position_slack, velocity_slack; /* The error allowed in writing the pose; 0 for none. */
    union {
        aim_world_def world_def;
        aim_target_def target_def;
        aim_shooter_def shooter_def;
        aim_shot shot; /* Velocity and origin are stored exactly, and other numbers as floats. */
    };
} ak_record;

/* The AK_F_ bits of a kind of record, or -1 if no kind has this number. */
int32_t ak_fields_of(unsigned kind);

/* An ENDED record's flag has the outcome in its two lowest bits, then `direct`, then `stopped_by`.
 */
static inline uint32_t ak_flag_of_ending(const aim_ending *ending) {
    return ending->outcome | (uint32_t)ending->direct << 2 | (uint32_t)ending->stopped_by << 3;
}

/* Hashes for ak_record.question. A replay compares them to find the answer that the host gave to
 * the same question. */
enum { AK_RAY_BITS = (1 << 20) - 1 };
uint32_t ak_ray_question(aim_vec3 from, aim_vec3 to);
uint32_t ak_path_question(aim_target target, double time);

/* A hash of every field that decides how a weapon's shots fly and what they deal. */
uint64_t ak_weapon_key(const aim_weapon *weapon);

/* ---- Packing ---- */

/* The last two values of a vector that moves smoothly. The next value is expected on the line
 * through them, and only its difference from that is stored. */
typedef struct ak_trail {
    aim_vec3 last, before;
    int exponent; /* The last grid that the vector was rounded to had cells of 2^exponent. */
    bool begun;
} ak_trail;

enum { AK_TRAILS = 128 }; /* Handles whose indices differ by a multiple of this share a trail. */
enum { AK_KNOWN_SHARES = 15 };
enum { AK_MOST_FIXED_BYTES = 640 }; /* The largest packed record, not counting `name` and `data`. */

/* What the writer and the reader both remember of earlier records. It starts as zeroes. */
typedef struct ak_packer {
    ak_trail places[AK_TRAILS], velocities[AK_TRAILS], facings[AK_TRAILS],
        forwards[AK_TRAILS];                                                  /* Of targets. */
    ak_trail poses[AK_TRAILS], pose_velocities[AK_TRAILS], mounts[AK_TRAILS]; /* Of shooters. */
    uint64_t observed, acted; /* The last target that was observed, and the last shooter to act. */
    double shares[AK_KNOWN_SHARES]; /* A ring of the latest answers to rays that met a wall. */
    uint32_t next_share;
} ak_packer;

/* Writes or reads one record. Writing changes none of the record's values. */
void ak_pack_record(ak_serializer *io, ak_packer *packer, ak_record *record);

#endif
