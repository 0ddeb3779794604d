/* The recorder, which writes a world's calls to a recording, and its survey of the level.
 * record/record.h has the format. */
#ifndef AK_RECORDER_H
#define AK_RECORDER_H

#include "base/platform.h"
#include "record/record.h"
#include "script/host.h"

struct ak_shooter;

/* How much of its pose the aim_shooter_act in progress has depended on. The parts that it has not
 * depended on may be recorded roughly, which takes fewer bytes. */
typedef enum ak_pose_use { AK_POSE_UNUSED, AK_POSE_POSITION, AK_POSE_ALL } ak_pose_use;

typedef struct ak_survey ak_survey;

#define AK_NO_MEMORY_TO_RECORD "not enough memory"

typedef struct ak_known_file {
    uint64_t path, content; /* Hashes of a file's recorded path and of its text. */
} ak_known_file;

typedef struct ak_recorder {
    bool on;
    ak_pose_use pose_use; /* Set even when not recording, which is cheaper than testing `on`. */
    bool has_new_beam;    /* The act in progress has turned a beam on. */
    aim_world *world;     /* May be NULL if there is no recording. */
    char *path;           /* The file's whole path, or "" if the bytes go to write_recording. */
    ak_output_file file;
    uint64_t written, checked; /* Bytes written so far, and when the file was last looked at. */
    bool is_starting;          /* The first chunk is being gathered, and no file is open yet. */
    ak_packer *packer;
    ak_array bytes;    /* The chunk so far, which starts with room for its header. */
    double written_at; /* When a chunk was last due, by the world's clock. */
    bool urgent;       /* The chunk has a message, so write it even if the game is paused. */

    ak_array files;    /* Of ak_known_file: each path that has been read, and what it last held. */
    ak_array folders;  /* How each folder of scripts has been spelt. */
    int polls_to_keep; /* How many more calls of aim_world_reload may act on a changed file. */

    ak_survey *survey;   /* NULL until the level's first shot. */
    double survey_bytes; /* What the surveys have taken, less their allowance for the time. */
} ak_recorder;

/* A saved game that the world has just restored or written. */
typedef struct ak_saved_game {
    const void *bytes;
    size_t size, selves_at; /* `selves_at` is as in ak_renaming. */

    /* Gives the id of the loaded behaviour for an id in the save. NULL if they are the same. */
    uint64_t (*loaded_id)(const void *user, uint64_t id);
    const void *user;
} ak_saved_game;

/* ---- recorder_start.c ----------------------------------------------------------------------- */

/* Writes what is left, closes the file and frees the recorder's memory. */
void ak_recorder_stop(ak_recorder *recorder);

/* Writes the chunk so far if it is time to, and starts a new file if the old one is full or gone.
 * Call it only before a call has changed the world or made a record. */
void ak_recorder_keep_up(ak_recorder *recorder, double now);

/* ---- recorder.c ----------------------------------------------------------------------------- */

/* Sets whether the recorder takes records, and listens for the host's files and messages. */
void ak_recorder_turn(ak_recorder *recorder, bool on);

/* Ends the recording early, and logs why. */
void ak_recorder_fail(ak_recorder *recorder, const char *why);

/* These write some bytes, and the chunk so far. They return NULL, or static text that says why they
 * could not. */
const char *ak_recorder_put(ak_recorder *recorder, const void *bytes, size_t size);
const char *ak_recorder_put_chunk(ak_recorder *recorder);

/* Writes the chunk so far. If that fails, the recording stops and the log says why. */
void ak_recorder_write(ak_recorder *recorder);

/* Adds a record if the recorder is on. The arguments are the record's kind and then its fields. */
#define AK_RECORD(recorder, ...)                                                                   \
    ((recorder)->on ? ak_recorder_add(recorder, &(ak_record){.kind = __VA_ARGS__}) : (void)0)

void ak_recorder_add(ak_recorder *recorder, ak_record *record);

/* Records what a file of this script holds, unless the recording already has that. */
void ak_recorder_add_file(ak_recorder *recorder, const char *script, const char *path,
                          ak_file file);

/* Records a shot that was fired, or a shot that was held and the script's reason. */
void ak_recorder_add_shot(ak_recorder *recorder, aim_shooter shooter, const aim_shot *shot,
                          const char *reason);

/* Records a call of aim_shooter_act, once its shots have been recorded. */
void ak_recorder_add_act(aim_world *world, const struct ak_shooter *shooter, const aim_pose *pose,
                         const aim_action *action);

/* Records that the world has just become what this saved game holds. */
void ak_recorder_add_restore(aim_world *world, const ak_saved_game *save);

/* ---- recorded_paths.c: each function that gives a bool returns false if memory runs out ------ */

void ak_spell_working_folder(const ak_recorder *recorder, ak_path *way);

/* `path` is that of the script itself, or of a file that it requires. */
bool ak_spell_path(ak_recorder *recorder, ak_path *spelt, const char *script, const char *path);

/* Paths in the folder of the message's script are respelt, and others keep only their file's name.
 */
bool ak_spell_message(ak_recorder *recorder, const aim_message *message, ak_path *file,
                      ak_path *text);

/* Copies the save, for the caller to free, with the recorded path of the loaded script for each of
 * its behaviours. Returns NULL if memory runs out. */
void *ak_spell_save(ak_recorder *recorder, const ak_saved_game *save, size_t *size);

void ak_forget_spellings(ak_recorder *recorder);

/* ---- survey.c ------------------------------------------------------------------------------- */

/* Call these two only while recording. The first finds the parts of the level that matter to a
 * shooter. The second surveys some of them, and needs recorder.survey. */
void ak_survey_line_of_fire(aim_world *world, struct ak_shooter *shooter, aim_vec3 from,
                            aim_target target);
void ak_survey_work(aim_world *world);

void ak_survey_shift(ak_survey *survey, aim_vec3 offset); /* Ignores NULL. */
void ak_survey_end(ak_recorder *recorder); /* Call this when the level may have changed. */

#endif
