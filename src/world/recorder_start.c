/* Starts and stops a recording, and goes on in a new file when the old one is full or gone. */
#include <math.h>
#include <string.h>

#include "world/world.h"

/* Seconds between chunks. A chunk waits for a tick, so even with ticks this long there are two
 * chunks a second. */
#define WRITE_INTERVAL 0.25

/* A new file can begin only at a tick, so this leaves 100 MB for the calls before the next. */
enum { FULL_FILE = AK_RECORDING_LIMIT - 100000000 };

/* ---- What a recording begins with ----------------------------------------------------------- */

static void record_world(aim_world *world) {
    const aim_world_def *def = &world->host.def;
    ak_path folder = {""};
    if (!def->write_recording || !def->read_file)
        ak_spell_working_folder(&world->recorder, &folder);
    uint32_t has = (def->ray_cast ? AK_HAS_RAY_CAST : 0U) | (def->path ? AK_HAS_PATH : 0U) |
                   (def->read_file ? AK_HAS_READ_FILE : 0U);
    AK_RECORD(&world->recorder, AK_R_WORLD, .flag = has, .name = folder.text, .data = AIM_VERSION,
              .size = strlen(AIM_VERSION), .world_def = *def);
}

/* Records the text of the version that is running, since the files on the disk may be newer, and
 * faulty. */
static void record_behaviour(aim_world *world, aim_behaviour handle, ak_script *script) {
    const ak_sources *sources = ak_script_sources(script);
    ak_file own = {AK_READ, sources->text, sources->size}, file;
    const char *path = NULL;
    for (uint32_t i = 0; (path = ak_running_file(sources, i, &file)); i++) {
        if (sources->text && strcmp(path, sources->path) == 0) {
            own = file;
        } else {
            ak_recorder_add_file(&world->recorder, sources->path, path, file);
        }
    }
    AK_RECORD(&world->recorder, sources->text ? AK_R_LOAD_SOURCE : AK_R_LOAD, .behaviour = handle,
              .name = sources->path, .data = own.text, .size = own.size);
}

/* Gathers the first chunk, and writes nothing. Returns false if memory runs out. */
static bool gather_first_chunk(aim_world *world, const char *whole_path) {
    ak_recorder *recorder = &world->recorder;
    recorder->packer = ak_allocate_zeroed(ak_allocator(world), sizeof *recorder->packer);
    recorder->path = ak_copy_text(ak_allocator(world), whole_path, strlen(whole_path));
    if (!recorder->packer || !recorder->path) return false;
    recorder->bytes.count = AK_CHUNK_HEADER_SIZE;
    ak_recorder_turn(recorder, true);
    record_world(world);
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        aim_behaviour handle = {ak_pool_id(&world->behaviours, i)};
        if (behaviour) record_behaviour(world, handle, behaviour->script);
    }
    return ak_record_snapshot(world) && recorder->on;
}

/* ---- Starting and stopping ------------------------------------------------------------------ */

/* The functions that give text return NULL on success, or else static text that says why not. */

static const char *open_recording(aim_world *world, const char *path) {
    ak_recorder *recorder = &world->recorder;
    bool has_file = !world->host.def.write_recording;
    ak_path whole = {""};
    if (has_file && !ak_whole_path(&whole, path)) return "the path is too long";
    if (!gather_first_chunk(world, whole.text)) return "not enough memory";
    unsigned char header[AK_RECORDING_HEADER_SIZE] = AK_RECORDING_MAGIC;
    header[AK_RECORDING_MAGIC_SIZE] = AK_RECORDING_FORMAT;
    const char *error =
        has_file ? ak_output_open(&recorder->file, whole.text, AK_RECORDING_MAGIC) : NULL;
    if (!error) error = ak_recorder_put(recorder, header, sizeof header);
    return error ? error : ak_recorder_put_chunk(recorder);
}

static void free_recorder(ak_recorder *recorder) {
    if (!recorder->world) return;
    const aim_allocator *allocator = ak_allocator(recorder->world);
    ak_output_close(&recorder->file);
    ak_free(allocator, recorder->packer, sizeof *recorder->packer);
    ak_free_text(allocator, recorder->path);
    ak_forget_spellings(recorder);
    ak_array_free(&recorder->bytes, allocator, 1);
    ak_array_free(&recorder->files, allocator, sizeof(ak_known_file));
    ak_survey_end(recorder);
    *recorder = (ak_recorder){0};
}

/* A replay starts without the last poll of the scripts' files, and without the cache of bodies, so
 * the game must forget them too. */
static void forget_what_is_not_saved(aim_world *world) {
    ak_forget_bodies(&world->state);
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (behaviour) ak_script_sources(behaviour->script)->polled = 0;
    }
}

/* Any recording in progress ends only once the new one has begun, and otherwise goes on. */
static const char *begin_recording(aim_world *world, const char *path) {
    ak_recorder *recorder = &world->recorder;
    ak_recorder_write(recorder);
    ak_recorder old = *recorder;
    *recorder = (ak_recorder){.world = world, .is_starting = true, .written_at = world->state.now};
    const char *error = open_recording(world, path);
    if (error) {
        free_recorder(recorder);
        *recorder = old;
        recorder->world = world;
        ak_recorder_turn(recorder, old.on);
        return error;
    }
    recorder->is_starting = false;
    free_recorder(&old);
    forget_what_is_not_saved(world);
    return NULL;
}

void ak_recorder_stop(ak_recorder *recorder) {
    if (!recorder->world) return;
    ak_recorder_write(recorder);
    ak_recorder_turn(recorder, false);
    free_recorder(recorder);
}

/* A message about the recording's own file is no part of the fight, and holds the file's path. So
 * here and below, the recorder does not listen while such a message is logged. */
aim_status aim_world_record(aim_world *world, const char *path) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if (path && !path[0])
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the path is empty; NULL stops");
    if (!path) ak_recorder_stop(&world->recorder);
    const char *error = path ? begin_recording(world, path) : NULL;
    if (!error) return ak_leave(world, AIM_OK);
    bool goes_on = world->recorder.on;
    ak_recorder_turn(&world->recorder, false);
    status = ak_refuse(world, AIM_CANNOT_RECORD, "cannot record to %.300s: %s", path, error);
    ak_recorder_turn(&world->recorder, goes_on);
    return status;
}

/* ---- Going on in a new file ----------------------------------------------------------------- */

static void begin_new_file(ak_recorder *recorder, const char *cause) {
    const char *error = begin_recording(recorder->world, recorder->path);
    if (error) {
        if (recorder->on) ak_recorder_fail(recorder, error);
        return;
    }
    ak_message message;
    ak_message_begin(&message, AIM_LOG_WARNING, NULL, 0);
    ak_message_add(&message,
                   "aim_world_record: %.300s %s; the recording goes on in a new file there",
                   recorder->path, cause);
    ak_recorder_turn(recorder, false);
    ak_host_log(&recorder->world->host, ak_message_fields(&message));
    ak_recorder_turn(recorder, true);
}

/* A game that is paused still makes calls, so its file is also looked at whenever it has grown. */
void ak_recorder_keep_up(ak_recorder *recorder, double now) {
    bool is_due = fabs(now - recorder->written_at) >= WRITE_INTERVAL;
    if (!is_due && recorder->written == recorder->checked) return;
    uint64_t size = 0;
    bool has_size = ak_output_size(&recorder->file, &size);
    if (has_size && size < recorder->written) {
        recorder->bytes.count = AK_CHUNK_HEADER_SIZE; /* Alone, this chunk would be no recording. */
        ak_output_close(&recorder->file); /* Windows keeps a deleted file's name until then. */
        begin_new_file(recorder, "was deleted or emptied");
    } else if (size > FULL_FILE) {
        begin_new_file(recorder, "is near 2 GB, and is kept under a numbered name");
    }
    if (is_due) {
        recorder->written_at = now;
        ak_recorder_write(recorder);
    }
    recorder->checked = recorder->written;
}
