/* The frame of a recording. */
#include "record/chunks.h"

/* FNV-1a. Each step is one-to-one, so a change to any one byte always changes it. */
uint32_t ak_chunk_checksum(const unsigned char *bytes, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

void ak_chunk_serialize(ak_chunk *chunk, ak_serializer *io) {
    size_t start = io->at;
    ak_serialize_u32(io, &chunk->size, UINT32_MAX);
    ak_serialize_u32(io, &chunk->checksum, UINT32_MAX);
    uint32_t own = ak_chunk_checksum((io->in ? io->in : io->out) + start, io->at - start),
             stored = own;
    ak_serialize_u32(io, &stored, UINT32_MAX);
    ak_serializer_require(io, stored == own);
}
