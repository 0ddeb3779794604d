/* A record to bytes and back. */
#ifndef AK_PACKER_H
#define AK_PACKER_H

#include "record/packing.h"
#include "record/record.h"

enum { AK_TRAILS = 128 };
enum { AK_MOST_FIXED_BYTES = 512 }; /* Of a record, but for its texts. */

/* What writer and reader both remember, by each handle's index. All zero at the start. */
typedef struct ak_packer {
    ak_trail places[AK_TRAILS], paces[AK_TRAILS], facings[AK_TRAILS]; /* Of targets. */
    ak_trail poses[AK_TRAILS], pose_velocities[AK_TRAILS];
    uint64_t observed, acted; /* The last target and shooter to be so. */
} ak_packer;

/* Writes or reads one. Writing changes none of the record's values. */
void ak_pack_record(ak_serializer *io, ak_packer *packer, ak_record *record);

/* The fields of a kind, or -1 for a number that is no kind. */
int32_t ak_fields_of(unsigned kind);

#endif
