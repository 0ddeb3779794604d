/* A recording's bytes, checked and read as records. It may still be being written. */
#ifndef PLAYTEST_REPLAY_RECORDING_H
#define PLAYTEST_REPLAY_RECORDING_H

#include "playtest/message.h"
#include "playtest/replay/table.h"
#include "record/chunks.h"
#include "record/packer.h"

#define RECORDING_LIMIT 2000000000 /* bytes */

typedef struct recorded_chunk {
    const unsigned char *bytes;
    size_t size;
} recorded_chunk;

typedef struct Recording {
    char *path;
    LIST(unsigned char *) blocks; /* Each as it was read. They never move. */
    LIST(recorded_chunk) chunks;
    size_t seen, whole; /* Bytes of the file: all, and up to the end of its last whole chunk. */
    bool ends_in_part;  /* The last of `chunks` is cut short. */

    /* The last whole chunk's header and where it is, by which the file is known again. */
    unsigned char landmark[AK_CHUNK_HEADER_SIZE];
    size_t landmark_at;
} Recording;

typedef enum growth {
    GROWTH_NONE,
    GROWTH_MORE,
    GROWTH_REPLACED, /* The path now leads to another recording, or to nothing. */
    GROWTH_FAILED
} growth;

/* By its name, ".aimrec", or by its first bytes. */
bool is_recording(const char *path);

/* Either way, close it. */
bool recording_open(Recording *recording, const char *path, Message *why);
growth recording_grow(Recording *recording, Message *why);
void recording_close(Recording *recording);

/* A place in a recording. All zero is the start. */
typedef struct recording_cursor {
    uint32_t chunk;
    size_t at, end; /* The chunk is known to hold whole calls up to `end`. */
    bool damaged;
    ak_packer packer;
} recording_cursor;

/* False at the end of what there is so far, or at a record that makes no sense. The record's texts
 * last as long as the recording. */
bool recording_next(const Recording *recording, recording_cursor *cursor, ak_record *record);

#endif
