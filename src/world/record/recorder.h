/* Gathers records, and writes them out a chunk at a time. */
#ifndef AK_RECORDER_H
#define AK_RECORDER_H

#include "base/output_file.h"
#include "record/packer.h"
#include "script/host.h"

/* How much of a pose the call in progress has depended on. */
typedef enum ak_pose_use { AK_POSE_UNUSED, AK_POSE_POSITION, AK_POSE_ALL } ak_pose_use;

/* See sight.h. */
typedef struct ak_sight_line {
    aim_target target; /* Null if the line is not in use. */
    aim_shooter shooter;
    aim_vec3 from;
    double until, cast_at, noted_at;
    bool is_known, is_open;
} ak_sight_line;

typedef struct ak_recorder {
    bool on;
    ak_pose_use pose_use; /* Kept even when it is off, which is cheaper than asking. */
    ak_host *host;
    ak_output_file file;
    ak_packer *packer;
    ak_array bytes;                   /* The chunk so far, after room for its header. */
    double written_at;                /* By the world's clock. */
    bool urgent;                      /* The chunk has news that a paused game should not sit on. */
    double floor_share, floor_height; /* Of the last ray of this call to meet the floor, or 0. */
    ak_array files;                   /* What each path last read as. */
    int polls_to_keep;                /* Calls of aim_world_reload that may yet act on a change. */
    ak_array lines;                   /* Of ak_sight_line. */
} ak_recorder;

/* Adds a record, if it is on. The arguments are the record's fields. */
#define AK_RECORD(recorder, ...)                                                                   \
    ((recorder)->on ? ak_recorder_add(recorder, &(ak_record){.kind = __VA_ARGS__}) : (void)0)

/* Gives NULL, or static text that says why it could not. */
const char *ak_recorder_start(ak_recorder *recorder, ak_host *host, const char *path);
void ak_recorder_add(ak_recorder *recorder, ak_record *record);

/* Notes the host's answer to a ray. */
void ak_recorder_add_ray(ak_recorder *recorder, aim_vec3 from, aim_vec3 to, double clear,
                         aim_vec3 up);

/* Notes what a path reads as, unless that is no news. */
void ak_recorder_add_file(ak_recorder *recorder, const char *path, ak_file file);

/* Call it between calls. It writes, if `now` is long enough after the last time. */
void ak_recorder_keep_up(ak_recorder *recorder, double now);
void ak_recorder_write(ak_recorder *recorder);

/* Ends the recording early, and logs why. */
void ak_recorder_fail(ak_recorder *recorder, const char *why);

/* Writes what is left, and frees all. */
void ak_recorder_stop(ak_recorder *recorder);

#endif
