/* The frame of a recording: a header, and then chunks of whole records. */
#ifndef AK_CHUNKS_H
#define AK_CHUNKS_H

#include "base/serializer.h"

#define AK_RECORDING_MAGIC "aimrec\r\n" /* The line end shows up a transfer in text mode. */

enum {
    AK_RECORDING_FORMAT = 1,
    AK_RECORDING_MAGIC_SIZE = 8,
    AK_RECORDING_HEADER_SIZE = AK_RECORDING_MAGIC_SIZE + 4, /* With the format. */
    AK_CHUNK_HEADER_SIZE = 12
};

typedef struct ak_chunk {
    uint32_t size, checksum; /* Of its records. */
} ak_chunk;

uint32_t ak_chunk_checksum(const unsigned char *bytes, size_t size);

/* The header has a checksum of its own, so that a damaged size is not taken for a file cut short.
 */
void ak_chunk_serialize(ak_chunk *chunk, ak_serializer *io);

#endif
