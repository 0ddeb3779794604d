/* Gathers records, and writes them out a chunk at a time. */
#include "world/record/recorder.h"

#include <math.h>
#include <string.h>

#include "math/random.h"
#include "math/vec.h"
#include "record/chunks.h"

enum { LARGE_CHUNK = 256 * 1024 }; /* bytes: written even if the clock stands still */

#define WRITE_INTERVAL 0.25 /* seconds: ticks of as much again still write twice a second */

typedef struct known_file {
    uint64_t path, content; /* Hashes. */
} known_file;

static const aim_allocator *recorder_allocator(const ak_recorder *recorder) {
    return &recorder->host->def.allocator;
}

static void turn_off(ak_recorder *recorder) {
    recorder->on = false;
    recorder->host->listener = (ak_host_listener){0};
    ak_output_close(&recorder->file);
}

void ak_recorder_fail(ak_recorder *recorder, const char *why) {
    turn_off(recorder);
    ak_message message;
    ak_message_begin(&message, AIM_LOG_ERROR, NULL, 0);
    ak_message_add(&message, "aim_world_record: the recording has stopped: %s", why);
    ak_host_log(recorder->host, ak_message_fields(&message));
}

static const char *write_out(ak_recorder *recorder, const void *bytes, size_t size) {
    const aim_world_def *def = &recorder->host->def;
    if (!def->write_recording) return ak_output_write(&recorder->file, bytes, size);
    bool entered = ak_locale_set(&recorder->host->locale, false);
    bool written = def->write_recording(def->user, bytes, size);
    ak_locale_set(&recorder->host->locale, entered);
    return written ? NULL : "write_recording returned false";
}

void ak_recorder_write(ak_recorder *recorder) {
    ak_array *bytes = &recorder->bytes;
    if (!recorder->on || bytes->count == AK_CHUNK_HEADER_SIZE) return;
    unsigned char *start = bytes->items;
    ak_chunk chunk = {.size = bytes->count - AK_CHUNK_HEADER_SIZE};
    chunk.checksum = ak_chunk_checksum(start + AK_CHUNK_HEADER_SIZE, chunk.size);
    ak_chunk_serialize(&chunk, &(ak_serializer){.out = start, .size = AK_CHUNK_HEADER_SIZE});
    const char *error = write_out(recorder, start, bytes->count);
    if (error) ak_recorder_fail(recorder, error);
    bytes->count = AK_CHUNK_HEADER_SIZE;
    recorder->urgent = false;
}

void ak_recorder_keep_up(ak_recorder *recorder, double now) {
    if (fabs(now - recorder->written_at) < WRITE_INTERVAL) return;
    recorder->written_at = now;
    ak_recorder_write(recorder);
}

void ak_recorder_add(ak_recorder *recorder, ak_record *record) {
    ak_array *bytes = &recorder->bytes;
    size_t most = AK_MOST_FIXED_BYTES + record->size + (record->name ? strlen(record->name) : 0);
    if (!recorder->on) return;
    if (!ak_array_reserve(bytes, recorder_allocator(recorder), 1, bytes->count + most)) {
        ak_recorder_fail(recorder, "not enough memory");
        return;
    }
    ak_serializer io = {.out = bytes->items, .size = bytes->capacity, .at = bytes->count};
    ak_pack_record(&io, recorder->packer, record);
    bytes->count = (uint32_t)io.at;
    bool ends_a_call = (int)record->kind < AK_FIRST_EVENT;
    if (ends_a_call) recorder->floor_share = 0;
    if (ends_a_call && (recorder->urgent || bytes->count > LARGE_CHUNK))
        ak_recorder_write(recorder);
}

void ak_recorder_add_ray(ak_recorder *recorder, aim_vec3 from, aim_vec3 to, double clear,
                         aim_vec3 up) {
    uint32_t question = ak_ray_question(from, to);
    aim_vec3 spot = ak_lerp(from, to, clear);
    bool is_floor = clear < 1 && ak_is_cast_down(from, to, up);
    bool is_level = is_floor && clear > 0 && clear == recorder->floor_share &&
                    ak_dot(spot, up) == recorder->floor_height;
    if (clear == 1 || is_level) {
        AK_RECORD(recorder, is_level ? AK_R_RAY_AGAIN : AK_R_RAY_CLEAR, .question = question);
        return;
    }
    AK_RECORD(recorder, AK_R_RAY_HIT, .flag = is_floor, .question = question, .number = clear,
              .vector = spot);
    if (!is_floor) return;
    recorder->floor_share = clear;
    recorder->floor_height = ak_dot(spot, up);
}

void ak_recorder_add_file(ak_recorder *recorder, const char *path, ak_file file) {
    enum { POLLS_TO_SETTLE = 3 }; /* A change is swapped in once it has read the same twice. */
    if (file.reading == AK_READ_NO_MEMORY) return;
    known_file now = {ak_hash(0, path, strlen(path)), ak_hash(file.reading, file.text, file.size)};
    known_file *known = NULL;
    for (uint32_t i = 0; i < recorder->files.count; i++) {
        known_file *earlier = (known_file *)recorder->files.items + i;
        if (earlier->path == now.path) known = earlier;
    }
    if (known && known->content == now.content) return;
    if (!known) known = ak_array_push(&recorder->files, recorder_allocator(recorder), sizeof now);
    if (known) *known = now;
    recorder->polls_to_keep = POLLS_TO_SETTLE;
    ak_file_state state = file.reading == AK_MISSING ? AK_FILE_MISSING : AK_FILE_TOO_LARGE;
    AK_RECORD(recorder, AK_R_FILE, .flag = file.reading == AK_READ ? AK_FILE_READ : state,
              .name = path, .data = file.text, .size = file.size);
}

static void hear_file(void *user, const char *path, ak_file file) {
    ak_recorder_add_file(user, path, file);
}

static void hear_message(void *user, const aim_message *m) {
    ak_recorder *recorder = user;
    if (m->level == AIM_LOG_PRINT) return;
    recorder->urgent = true;
    AK_RECORD(recorder, AK_R_MESSAGE, .behaviour = m->behaviour, .id = (uint64_t)m->line,
              .flag = m->level, .name = m->file ? m->file : "", .data = m->text,
              .size = strlen(m->text));
}

const char *ak_recorder_start(ak_recorder *recorder, ak_host *host, const char *path) {
    unsigned char header[AK_RECORDING_HEADER_SIZE] = AK_RECORDING_MAGIC;
    header[AK_RECORDING_MAGIC_SIZE] = AK_RECORDING_FORMAT;
    *recorder = (ak_recorder){.host = host};
    recorder->packer = ak_allocate_zeroed(&host->def.allocator, sizeof *recorder->packer);
    if (!recorder->packer) return "not enough memory";
    const char *error = host->def.write_recording ? NULL : ak_output_open(&recorder->file, path);
    if (!error) error = write_out(recorder, header, sizeof header);
    if (error) return error;
    recorder->bytes.count = AK_CHUNK_HEADER_SIZE;
    recorder->on = true;
    host->listener = (ak_host_listener){recorder, hear_file, hear_message};
    return NULL;
}

void ak_recorder_stop(ak_recorder *recorder) {
    if (!recorder->host) return;
    ak_recorder_write(recorder);
    turn_off(recorder);
    const aim_allocator *allocator = recorder_allocator(recorder);
    ak_free(allocator, recorder->packer, sizeof *recorder->packer);
    recorder->packer = NULL;
    ak_array_free(&recorder->bytes, allocator, 1);
    ak_array_free(&recorder->files, allocator, sizeof(known_file));
    ak_array_free(&recorder->lines, allocator, sizeof(ak_sight_line));
}
