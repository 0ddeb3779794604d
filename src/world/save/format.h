/* What frames a saved game: a header, the fight, each behaviour's selves, and a checksum. */
#ifndef AK_FORMAT_H
#define AK_FORMAT_H

#include <stddef.h>
#include <stdint.h>

#define AK_SAVE_MAGIC "aimkit\r\n" /* The line end shows up a transfer in text mode. */

enum {
    AK_SAVE_FORMAT = 2, /* Format 1 had no sections. */
    AK_SELVES_VERSION = 1,
    AK_MAGIC_SIZE = 8,
    AK_SAVE_HEADER_SIZE = AK_MAGIC_SIZE + 4,
    AK_CHECKSUM_SIZE = 8
};

/* Of all that comes before it. A change to any one byte always changes it. */
uint64_t ak_save_checksum(uint32_t format, const void *save, size_t size);

#endif
