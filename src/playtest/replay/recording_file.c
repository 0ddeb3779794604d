/* Reads a recording's file as it grows, checks its chunks, and unpacks their records. The file is
 * opened afresh for each look, so that the game is free to rename it in between. */
#include "playtest/replay/recording_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/files.h"

/* ---- The header and the chunks ---- */

bool is_recording(const char *path) {
    if (path_ends(path, ".aimrec")) return true;
    char start[AK_RECORDING_MAGIC_SIZE] = "";
    FILE *stream = path_kind_of(path) == PATH_FILE ? file_open(path) : NULL;
    bool is = stream && fread(start, sizeof start, 1, stream) == 1 &&
              memcmp(start, AK_RECORDING_MAGIC, sizeof start) == 0;
    if (stream) fclose(stream);
    return is;
}

static bool check_header(recording_file *file, FILE *stream, message_text *why) {
    unsigned char header[AK_RECORDING_HEADER_SIZE] = {0};
    size_t size = fread(header, 1, sizeof header, stream);
    if (size == 0) return fail(why, "%s: the file is empty", file->path);
    if (memcmp(header, AK_RECORDING_MAGIC,
               size < AK_RECORDING_MAGIC_SIZE ? size : AK_RECORDING_MAGIC_SIZE) != 0) {
        bool mangled = memcmp(header, AK_RECORDING_MAGIC, strcspn(AK_RECORDING_MAGIC, "\r")) == 0;
        return fail(why, "%s: %s", file->path,
                    mangled
                        ? "the recording is damaged: its line ends were changed, as if it were text"
                        : "this is not an aimkit recording");
    }
    if (size < sizeof header)
        return fail(why, "%s: the recording is cut short in its header", file->path);
    uint32_t format = 0;
    ak_serializer io = {.in = header, .size = size, .at = AK_RECORDING_MAGIC_SIZE};
    ak_serialize_u32(&io, &format, UINT32_MAX);
    if (format == 0) return fail(why, "%s: the recording is damaged in its header", file->path);
    if (format > AK_RECORDING_FORMAT) {
        return fail(
            why, "%s: the recording has format %u, from a later release; this one reads up to %d",
            file->path, (unsigned)format, AK_RECORDING_FORMAT);
    }
    file->seen = file->whole = size;
    return true;
}

/* After a power cut a file may be longer than what was written to it, and so end in zeros. This is
 * the size without those zeros. */
static size_t size_without_zeros(const unsigned char *bytes, size_t size) {
    enum { MOST_OWN_ZEROS = 32 }; /* No call's own record ends in more zeros than this. */
    size_t written = size;
    while (written > 0 && bytes[written - 1] == 0) written--;
    return size - written > MOST_OWN_ZEROS ? written : size;
}

/* Checks and lists the chunks in `bytes`, which were read from the offset file->whole. A last chunk
 * that is cut short is listed too, and is replaced when more of it has been read. */
static bool take_chunks(recording_file *file, const unsigned char *bytes, size_t size,
                        message_text *why) {
    file->chunks.count -= file->ends_in_part;
    file->ends_in_part = false;
    while (size >= AK_CHUNK_HEADER_SIZE && !file->ends_in_part) {
        ak_chunk header = {0};
        ak_serializer io = {.in = bytes, .size = size};
        ak_chunk_serialize(&header, &io);
        recorded_chunk chunk = {bytes + AK_CHUNK_HEADER_SIZE, header.size};
        bool sound = ak_serializer_ok(&io) && header.size <= size - AK_CHUNK_HEADER_SIZE &&
                     header.checksum == ak_chunk_checksum(chunk.bytes, chunk.size);
        size_t written = sound ? size : size_without_zeros(bytes, size);
        if (written < AK_CHUNK_HEADER_SIZE) break;
        file->ends_in_part =
            !sound && ak_serializer_ok(&io) && written - AK_CHUNK_HEADER_SIZE < header.size;
        if (!sound && !file->ends_in_part) {
            return fail(
                why,
                "%s: the recording is damaged: a checksum is wrong. Its first %lu bytes are sound, "
                "and a copy of just those will open",
                file->path, (unsigned long)file->whole);
        }
        if (file->ends_in_part) chunk.size = written - AK_CHUNK_HEADER_SIZE;
        if (!LIST_ADD(file->chunks, chunk)) return fail(why, "%s: out of memory", file->path);
        if (file->ends_in_part) break;
        memcpy(file->landmark, bytes, sizeof file->landmark);
        file->landmark_at = file->whole;
        size_t step = AK_CHUNK_HEADER_SIZE + chunk.size;
        file->whole += step, bytes += step, size -= step;
    }
    return true;
}

/* ---- Opening the file, and reading on as it grows ---- */

static bool is_same_file(const recording_file *file, FILE *stream) {
    unsigned char landmark[sizeof file->landmark];
    return file->landmark_at == 0 || (fseek(stream, (long)file->landmark_at, SEEK_SET) == 0 &&
                                      fread(landmark, sizeof landmark, 1, stream) == 1 &&
                                      memcmp(landmark, file->landmark, sizeof landmark) == 0);
}

static file_growth read_on(recording_file *file, FILE *stream, message_text *why) {
    long end = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (end < 0 || end > AK_RECORDING_LIMIT) {
        fail(why, "%s: the recording is over the limit of 2 GB", file->path);
        return GROWTH_FAILED;
    }
    if ((size_t)end < file->seen || !is_same_file(file, stream)) return GROWTH_REPLACED;
    if ((size_t)end == file->seen) return GROWTH_NONE;
    size_t size = (size_t)end - file->whole;
    unsigned char *block = malloc(size);
    if (!block || !LIST_ADD(file->blocks, block)) {
        free(block);
        fail(why, "%s: out of memory", file->path);
        return GROWTH_FAILED;
    }
    if (fseek(stream, (long)file->whole, SEEK_SET) != 0 || fread(block, 1, size, stream) != size) {
        fail(why, "cannot read %s: %s", file->path, strerror(errno ? errno : EIO));
        return GROWTH_FAILED;
    }
    file->seen = (size_t)end;
    return take_chunks(file, block, size, why) ? GROWTH_MORE : GROWTH_FAILED;
}

bool recording_file_open(recording_file *file, const char *path, message_text *why) {
    *file = (recording_file){.path = print_new("%s", path)};
    if (!file->path) return fail(why, "%s: out of memory", path);
    path_kind kind = path_kind_of(path);
    if (kind == PATH_FOLDER || kind == PATH_DEVICE)
        return fail(why, "%s: this is a %s, not a recording", path,
                    kind == PATH_FOLDER ? "folder" : "pipe or a device");
    FILE *stream = file_open(path);
    if (!stream) return fail(why, "cannot read %s: %s", path, strerror(errno));
    bool opened = check_header(file, stream, why) && read_on(file, stream, why) != GROWTH_FAILED;
    fclose(stream);
    return opened;
}

file_growth recording_file_grow(recording_file *file, message_text *why) {
    FILE *stream = path_kind_of(file->path) == PATH_FILE ? file_open(file->path) : NULL;
    if (!stream) return GROWTH_REPLACED;
    file_growth result = read_on(file, stream, why);
    fclose(stream);
    return result;
}

void recording_file_close(recording_file *file) {
    for (uint32_t i = 0; i < file->blocks.count; i++) free(file->blocks.items[i]);
    free((void *)file->blocks.items);
    free(file->chunks.items);
    free(file->path);
    *file = (recording_file){0};
}

/* ---- Records ---- */

/* The offset at which the last whole call ends, in a chunk that is cut short. Unpacking changes the
 * packer, so this reads ahead with a copy. */
static size_t end_of_whole_calls(const recorded_chunk *chunk, const record_cursor *cursor) {
    ak_packer packer = cursor->packer;
    ak_serializer io = {.in = chunk->bytes, .size = chunk->size, .at = cursor->at};
    size_t end = cursor->at;
    for (ak_record record = {0}; io.at < io.size && ak_serializer_ok(&io);) {
        ak_pack_record(&io, &packer, &record);
        if (ak_serializer_ok(&io) && record_is_call(&record)) end = io.at;
    }
    return end;
}

/* Release 0.2.0 recorded a shooter's def as the game gave it, and played a range of 0 as unlimited
 * if the def did not come from the defaults. Later releases record every def as from the defaults.
 */
static void fill_in_old_range(aim_shooter_def *def) {
    aim_shooter_def defaults = aim_default_shooter_def();
    if (def->from_defaults != defaults.from_defaults && def->range == 0) def->range = AIM_HUGE;
}

bool recording_file_next(const recording_file *file, record_cursor *cursor, ak_record *record) {
    while (cursor->chunk + 1 < file->chunks.count &&
           cursor->at >= file->chunks.items[cursor->chunk].size) {
        cursor->chunk++;
        cursor->at = cursor->end = 0;
    }
    if (cursor->damaged || cursor->chunk >= file->chunks.count) return false;
    const recorded_chunk *chunk = &file->chunks.items[cursor->chunk];
    bool is_part = file->ends_in_part && cursor->chunk + 1 == file->chunks.count;
    if (cursor->at >= cursor->end)
        cursor->end = is_part ? end_of_whole_calls(chunk, cursor) : chunk->size;
    if (cursor->at >= cursor->end) return false;
    ak_serializer io = {.in = chunk->bytes, .size = chunk->size, .at = cursor->at};
    ak_pack_record(&io, &cursor->packer, record);
    if (record->kind == AK_R_SHOOTER_CREATE) fill_in_old_range(&record->shooter_def);
    cursor->at = io.at;
    cursor->damaged = !ak_serializer_ok(&io);
    return !cursor->damaged;
}
