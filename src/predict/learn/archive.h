/* A ring of past moments, one for each tick. */
#ifndef AK_LEARN_ARCHIVE_H
#define AK_LEARN_ARCHIVE_H

#include "predict/learn/gait.h"

/* Column by column, so that a search runs down plain arrays. */
typedef struct ak_block {
    float columns[AK_COLUMNS][AK_BLOCK];
    float known[AK_BLOCK]; /* Ticks of unbroken path that follow, up to AK_LONGEST_REPLAY. */
} ak_block;

typedef struct ak_entry {
    aim_vec3 path; /* Where it was on the tick. */
    float late;    /* Ticks from then to the observation that the moment describes. */
    float height;  /* Of a body that walks, which is otherwise taken as level. */
    ak_moment moment;
} ak_entry;

typedef struct ak_archive {
    uint32_t next, count;
    uint32_t run; /* Entries since the last jump or gap, up to AK_LONGEST_REPLAY + 1. */
    ak_block blocks[AK_BLOCKS];
    ak_entry entries[AK_MOMENTS];
} ak_archive;

/* What a squared difference in each column costs. */
typedef struct ak_metric {
    float weights[AK_COLUMNS];
    float mirror; /* The cost of taking a moment's mirror image. */
} ak_metric;

/* The best of each of several interleaved parts of the archive; infinitely far if it has none. */
typedef struct ak_matches {
    float distances[AK_BLOCK];
    int32_t blocks[AK_BLOCK];
} ak_matches;

static inline uint32_t ak_archive_slot(const ak_archive *archive, uint32_t age) {
    return (archive->next + AK_MOMENTS - 1 - age) % AK_MOMENTS;
}

static inline float ak_archive_column(const ak_archive *archive, uint32_t slot, int column) {
    return archive->blocks[slot / AK_BLOCK].columns[column][slot % AK_BLOCK];
}

/* An entry whose observation came a whole tick late only fills in the path. */
static inline bool ak_entry_on_time(const ak_entry *entry) {
    return entry->late < 1;
}

void ak_archive_add(ak_archive *archive, const ak_description *description, aim_vec3 path,
                    double late);
ak_description ak_archive_description(const ak_archive *archive, uint32_t slot);
void ak_archive_set_description(ak_archive *archive, uint32_t slot,
                                const ak_description *description);

/* How many ticks must follow an entry for ak_archive_after to look this far ahead. */
uint32_t ak_ticks_needed(double seconds);

static inline ak_state ak_archive_after(const ak_archive *archive, uint32_t slot, double seconds) {
    double ticks = archive->entries[slot].late + seconds * AK_TICK_RATE;
    uint32_t whole = (uint32_t)ak_clamp(ticks, 0, AK_LONGEST_REPLAY);
    aim_vec3 from = archive->entries[(slot + whole) % AK_MOMENTS].path;
    aim_vec3 step = ak_sub(archive->entries[(slot + whole + 1) % AK_MOMENTS].path, from);
    return (ak_state){ak_along(from, step, ticks - whole), ak_scale(step, AK_TICK_RATE)};
}

/* Finds moments with like movement, and moments with like movement in the same place. */
void ak_archive_search(const ak_archive *archive, const ak_metric *metric, const float *columns,
                       uint32_t ticks_needed, ak_matches *alike, ak_matches *nearby);

#endif
