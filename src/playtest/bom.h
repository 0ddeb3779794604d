/* The byte order mark that some editors put before Lua source. */
#ifndef PLAYTEST_BOM_H
#define PLAYTEST_BOM_H

#include <string.h>

#include "playtest/files.h"

/* Its length, or 0 if there is none. */
static inline size_t bytes_bom(Bytes bytes) {
    return bytes.size >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

#endif
