/* A recording's file: its bytes, checked and read as records. The game may still be writing it. */
#ifndef PLAYTEST_REPLAY_RECORDING_FILE_H
#define PLAYTEST_REPLAY_RECORDING_FILE_H

#include "playtest/containers.h"
#include "playtest/text.h"
#include "record/record.h"

/* The records of one chunk, without the chunk's header. */
typedef struct recorded_chunk {
    const unsigned char *bytes;
    size_t size;
} recorded_chunk;

typedef struct recording_file {
    char *path;
    LIST(unsigned char *) blocks; /* The bytes of each read. They never move: records point in. */
    LIST(recorded_chunk) chunks;
    size_t seen;       /* How many bytes of the file have been read. */
    size_t whole;      /* Where in the file the last whole chunk ends. */
    bool ends_in_part; /* The last of `chunks` is cut short. */

    /* The header of the last whole chunk, and where it is in the file. If the file no longer has
     * those bytes there, it has been replaced by another recording. */
    unsigned char landmark[AK_CHUNK_HEADER_SIZE];
    size_t landmark_at;
} recording_file;

/* What was found on looking at a recording's file again. */
typedef enum file_growth {
    GROWTH_NONE,
    GROWTH_MORE,
    GROWTH_REPLACED, /* The path now leads to another recording, or to nothing. */
    GROWTH_FAILED
} file_growth;

/* Whether the path ends in ".aimrec", or the file starts as a recording does. */
bool is_recording(const char *path);

/* Close the file whether or not it opened. */
bool recording_file_open(recording_file *file, const char *path, message_text *why);
file_growth recording_file_grow(recording_file *file, message_text *why);
void recording_file_close(recording_file *file);

/* A reader's place among a file's records. All zero is the start. */
typedef struct record_cursor {
    uint32_t chunk;
    size_t at, end; /* Offsets in that chunk, which is known to hold whole calls up to `end`. */
    bool damaged;   /* The record at the cursor makes no sense. */
    ak_packer packer;
} record_cursor;

/* Reads the next record. False at the end of what has been read so far, or at a damaged record. The
 * record's texts last until the file is closed. */
bool recording_file_next(const recording_file *file, record_cursor *cursor, ak_record *record);

/* A call's record comes after the records of the events that happened during that call. */
static inline bool record_is_call(const ak_record *record) {
    return (int)record->kind < AK_FIRST_EVENT;
}

#endif
