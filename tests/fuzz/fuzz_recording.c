/* Fuzzes the reader of recordings, and the replay. The input is tried as a file, and then as the
 * records of one chunk whose checksums are right, so that the fuzzer gets past those. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "playtest/replay/replay.h"

static char path[] = "/tmp/aimkit-fuzz-XXXXXX";

static void remove_file(void) {
    unlink(path);
}

static void try_file(const unsigned char *head, size_t head_size, const uint8_t *data,
                     size_t size) {
    static int file = -1;
    if (file < 0 && ((file = mkstemp(path)) < 0 || atexit(remove_file) != 0)) abort();
    if (ftruncate(file, 0) != 0 || pwrite(file, head, head_size, 0) < 0 ||
        pwrite(file, data, size, (off_t)head_size) < 0)
        abort();
    message_text why = {""};
    recorded_game *recording = recording_open(path, &why);
    if (!recording && !strstr(why.text, path)) abort();
    game_replay *replay =
        recording ? replay_open(recording, &(replay_def){.explained_pellet = 1}) : NULL;
    if (replay) replay_run(replay, SIZE_MAX);
    replay_close(replay);
    recording_close(recording);
}

/* Leaves out the file's header and each chunk's, so that a real recording is a good seed. */
static size_t gather_records(const uint8_t *data, size_t size, unsigned char *records) {
    size_t count = 0;
    for (size_t at = AK_RECORDING_HEADER_SIZE; at + AK_CHUNK_HEADER_SIZE <= size;) {
        ak_chunk chunk = {0};
        ak_chunk_serialize(&chunk, &(ak_serializer){.in = data + at, .size = AK_CHUNK_HEADER_SIZE});
        at += AK_CHUNK_HEADER_SIZE;
        size_t part = chunk.size < size - at ? chunk.size : size - at;
        memcpy(records + count, data + at, part);
        count += part, at += part;
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    unsigned char head[AK_RECORDING_HEADER_SIZE + AK_CHUNK_HEADER_SIZE] = AK_RECORDING_MAGIC;
    unsigned char *records = malloc(size + 1);
    if (!records) return 0;
    try_file(head, 0, data, size);
    size_t count = gather_records(data, size, records);
    ak_chunk chunk = {(uint32_t)count, ak_chunk_checksum(records, count)};
    head[AK_RECORDING_MAGIC_SIZE] = AK_RECORDING_FORMAT;
    ak_chunk_serialize(&chunk, &(ak_serializer){.out = head + AK_RECORDING_HEADER_SIZE,
                                                .size = AK_CHUNK_HEADER_SIZE});
    try_file(head, sizeof head, records, count);
    free(records);
    return 0;
}
