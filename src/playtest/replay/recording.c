/* A recording's bytes, checked and read as records. The file is opened afresh for each look, so
 * that the game is free to rename it. */
#include "playtest/replay/recording.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/paths.h"

bool is_recording(const char *path) {
    if (path_ends(path, ".aimrec")) return true;
    char start[AK_RECORDING_MAGIC_SIZE] = "";
    FILE *file = path_kind_of(path) == PATH_FILE ? file_open(path) : NULL;
    bool is = file && fread(start, sizeof start, 1, file) == 1 &&
              memcmp(start, AK_RECORDING_MAGIC, sizeof start) == 0;
    if (file) fclose(file);
    return is;
}

static bool check_header(Recording *r, FILE *file, Message *why) {
    unsigned char header[AK_RECORDING_HEADER_SIZE] = {0};
    size_t size = fread(header, 1, sizeof header, file);
    if (size == 0) return fail(why, "%s: the file is empty", r->path);
    if (memcmp(header, AK_RECORDING_MAGIC,
               size < AK_RECORDING_MAGIC_SIZE ? size : AK_RECORDING_MAGIC_SIZE) != 0) {
        bool mangled = memcmp(header, AK_RECORDING_MAGIC, strcspn(AK_RECORDING_MAGIC, "\r")) == 0;
        return fail(why, "%s: %s", r->path,
                    mangled
                        ? "the recording is damaged: its line ends were changed, as if it were text"
                        : "this is not an aimkit recording");
    }
    if (size < sizeof header)
        return fail(why, "%s: the recording is cut short in its header", r->path);
    uint32_t format = 0;
    ak_serializer io = {.in = header, .size = size, .at = AK_RECORDING_MAGIC_SIZE};
    ak_serialize_u32(&io, &format, UINT32_MAX);
    if (format == 0) return fail(why, "%s: the recording is damaged in its header", r->path);
    if (format > AK_RECORDING_FORMAT) {
        return fail(
            why, "%s: the recording has format %u, from a later release; this one reads up to %d",
            r->path, (unsigned)format, AK_RECORDING_FORMAT);
    }
    r->seen = r->whole = size;
    return true;
}

/* After a power cut, a file may be longer than what was written to it, and end in zeros. */
static size_t size_without_zeros(const unsigned char *bytes, size_t size) {
    enum { MOST_OWN_ZEROS = 32 }; /* No call ends in so many. */
    size_t written = size;
    while (written > 0 && bytes[written - 1] == 0) written--;
    return size - written > MOST_OWN_ZEROS ? written : size;
}

/* `bytes` start at r->whole in the file. */
static bool take_chunks(Recording *r, const unsigned char *bytes, size_t size, Message *why) {
    r->chunks.count -= r->ends_in_part;
    r->ends_in_part = false;
    while (size >= AK_CHUNK_HEADER_SIZE && !r->ends_in_part) {
        ak_chunk header = {0};
        ak_serializer io = {.in = bytes, .size = size};
        ak_chunk_serialize(&header, &io);
        recorded_chunk chunk = {bytes + AK_CHUNK_HEADER_SIZE, header.size};
        bool sound = ak_serializer_ok(&io) && header.size <= size - AK_CHUNK_HEADER_SIZE &&
                     header.checksum == ak_chunk_checksum(chunk.bytes, chunk.size);
        size_t written = sound ? size : size_without_zeros(bytes, size);
        if (written < AK_CHUNK_HEADER_SIZE) break;
        r->ends_in_part =
            !sound && ak_serializer_ok(&io) && written - AK_CHUNK_HEADER_SIZE < header.size;
        if (!sound && !r->ends_in_part) {
            return fail(
                why,
                "%s: the recording is damaged: a checksum is wrong. Its first %lu bytes are sound, "
                "and a copy of just those will open",
                r->path, (unsigned long)r->whole);
        }
        if (r->ends_in_part) chunk.size = written - AK_CHUNK_HEADER_SIZE;
        if (!LIST_ADD(r->chunks, chunk)) return fail(why, "%s: out of memory", r->path);
        if (r->ends_in_part) break;
        memcpy(r->landmark, bytes, sizeof r->landmark);
        r->landmark_at = r->whole;
        size_t step = AK_CHUNK_HEADER_SIZE + chunk.size;
        r->whole += step, bytes += step, size -= step;
    }
    return true;
}

static bool is_same_file(const Recording *r, FILE *file) {
    unsigned char landmark[sizeof r->landmark];
    return r->landmark_at == 0 || (fseek(file, (long)r->landmark_at, SEEK_SET) == 0 &&
                                   fread(landmark, sizeof landmark, 1, file) == 1 &&
                                   memcmp(landmark, r->landmark, sizeof landmark) == 0);
}

static growth read_on(Recording *r, FILE *file, Message *why) {
    long end = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (end < 0 || end > RECORDING_LIMIT) {
        fail(why, "%s: the recording is over the limit of 2 GB", r->path);
        return GROWTH_FAILED;
    }
    if ((size_t)end < r->seen || !is_same_file(r, file)) return GROWTH_REPLACED;
    if ((size_t)end == r->seen) return GROWTH_NONE;
    size_t size = (size_t)end - r->whole;
    unsigned char *block = malloc(size);
    if (!block || !LIST_ADD(r->blocks, block)) {
        free(block);
        fail(why, "%s: out of memory", r->path);
        return GROWTH_FAILED;
    }
    if (fseek(file, (long)r->whole, SEEK_SET) != 0 || fread(block, 1, size, file) != size) {
        fail(why, "cannot read %s: %s", r->path, strerror(errno ? errno : EIO));
        return GROWTH_FAILED;
    }
    r->seen = (size_t)end;
    return take_chunks(r, block, size, why) ? GROWTH_MORE : GROWTH_FAILED;
}

bool recording_open(Recording *r, const char *path, Message *why) {
    *r = (Recording){.path = print_new("%s", path)};
    if (!r->path) return fail(why, "%s: out of memory", path);
    path_kind kind = path_kind_of(path);
    if (kind == PATH_FOLDER || kind == PATH_DEVICE)
        return fail(why, "%s: this is a %s, not a recording", path,
                    kind == PATH_FOLDER ? "folder" : "pipe or a device");
    FILE *file = file_open(path);
    if (!file) return fail(why, "cannot read %s: %s", path, strerror(errno));
    bool opened = check_header(r, file, why) && read_on(r, file, why) != GROWTH_FAILED;
    fclose(file);
    return opened;
}

growth recording_grow(Recording *r, Message *why) {
    FILE *file = path_kind_of(r->path) == PATH_FILE ? file_open(r->path) : NULL;
    if (!file) return GROWTH_REPLACED;
    growth result = read_on(r, file, why);
    fclose(file);
    return result;
}

void recording_close(Recording *r) {
    for (uint32_t i = 0; i < r->blocks.count; i++) free(r->blocks.items[i]);
    free((void *)r->blocks.items);
    free(r->chunks.items);
    free(r->path);
    *r = (Recording){0};
}

/* Reads ahead, with a copy of the packer. */
static size_t end_of_whole_calls(const recorded_chunk *chunk, const recording_cursor *cursor) {
    ak_packer packer = cursor->packer;
    ak_serializer io = {.in = chunk->bytes, .size = chunk->size, .at = cursor->at};
    size_t end = cursor->at;
    for (ak_record record = {0}; io.at < io.size && ak_serializer_ok(&io);) {
        ak_pack_record(&io, &packer, &record);
        if (ak_serializer_ok(&io) && (int)record.kind < AK_FIRST_EVENT) end = io.at;
    }
    return end;
}

bool recording_next(const Recording *r, recording_cursor *cursor, ak_record *record) {
    while (cursor->chunk + 1 < r->chunks.count &&
           cursor->at >= r->chunks.items[cursor->chunk].size) {
        cursor->chunk++;
        cursor->at = cursor->end = 0;
    }
    if (cursor->damaged || cursor->chunk >= r->chunks.count) return false;
    const recorded_chunk *chunk = &r->chunks.items[cursor->chunk];
    bool is_part = r->ends_in_part && cursor->chunk + 1 == r->chunks.count;
    if (cursor->at >= cursor->end)
        cursor->end = is_part ? end_of_whole_calls(chunk, cursor) : chunk->size;
    if (cursor->at >= cursor->end) return false;
    ak_serializer io = {.in = chunk->bytes, .size = chunk->size, .at = cursor->at};
    ak_pack_record(&io, &cursor->packer, record);
    cursor->at = io.at;
    cursor->damaged = !ak_serializer_ok(&io);
    return !cursor->damaged;
}
