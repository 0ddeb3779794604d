/* Keeps the last few minutes of moments, and finds those most like a given one. */
#include "predict/learn/archive.h"

#include "math/wide.h"

void ak_archive_add(ak_archive *archive, const ak_description *description, aim_vec3 path,
                    double late) {
    uint32_t slot = archive->next;
    archive->next = (slot + 1) % AK_MOMENTS;
    archive->count += archive->count < AK_MOMENTS;
    archive->run += archive->run <= AK_LONGEST_REPLAY;
    archive->entries[slot].path = path;
    archive->entries[slot].late = ak_learner_float(late);
    ak_archive_set_description(archive, slot, description);
    for (uint32_t age = 0; age < archive->run; age++) {
        bool usable = ak_entry_on_time(&archive->entries[slot]);
        archive->blocks[slot / AK_BLOCK].known[slot % AK_BLOCK] = usable ? (float)age : 0;
        slot = (slot == 0 ? AK_MOMENTS : slot) - 1;
    }
}

ak_description ak_archive_description(const ak_archive *archive, uint32_t slot) {
    ak_description description = {.moment = archive->entries[slot].moment};
    for (int i = 0; i < AK_COLUMNS; i++)
        description.columns[i] = ak_archive_column(archive, slot, i);
    return description;
}

void ak_archive_set_description(ak_archive *archive, uint32_t slot,
                                const ak_description *description) {
    archive->entries[slot].moment = description->moment;
    for (int i = 0; i < AK_COLUMNS; i++) {
        archive->blocks[slot / AK_BLOCK].columns[i][slot % AK_BLOCK] = description->columns[i];
    }
}

uint32_t ak_ticks_needed(double seconds) {
    /* One for a late observation, and one to interpolate toward. */
    return (uint32_t)ak_clamp(seconds * AK_TICK_RATE, 0, AK_LONGEST_REPLAY) + 2;
}

/* The loops below have a fixed length, no branches and no sums across a block, so that compilers
 * vectorise them without changing a bit. Each takes as many columns as fit in registers. */

typedef struct block_query {
    float columns[AK_COLUMNS], weights[AK_COLUMNS];
    float flips[AK_TRAITS]; /* w (x + q)^2 - w (x - q)^2 = 4 w q x */
    float mirror, ticks_needed;
} block_query;

static inline float column_cost(const ak_block *block, const block_query *query, int c, int i) {
    float gap = block->columns[c][i] - query->columns[c];
    return query->weights[c] * gap * gap;
}

static inline float flip_cost(const ak_block *block, const block_query *query, int c, int i) {
    return query->flips[c] * block->columns[c][i];
}

_Static_assert(AK_TRAIT_CLIMB == 10 && AK_TRAIT_TURN == 15 && AK_TRAITS == 20,
               "traits go five at a time");

static void measure_traits(const ak_block *restrict block, const block_query *restrict q,
                           float *restrict distances) {
    for (int i = 0; i < AK_BLOCK; i++) {
        distances[i] = block->known[i] < q->ticks_needed ? INFINITY : 0;
    }
    for (int c = 0; c < AK_TRAITS; c += 5) {
        if (q->weights[c] == 0) continue; /* A flier's traits, for a target on the ground. */
        for (int i = 0; i < AK_BLOCK; i++) {
            distances[i] += column_cost(block, q, c, i) + column_cost(block, q, c + 1, i) +
                            column_cost(block, q, c + 2, i) + column_cost(block, q, c + 3, i) +
                            column_cost(block, q, c + 4, i);
        }
    }
}

static void measure_place(const ak_block *restrict block, const block_query *restrict q,
                          const float *restrict traits, float *restrict distances) {
    for (int i = 0; i < AK_BLOCK; i++) {
        distances[i] = (float)AK_PLACE_TRAITS * traits[i] + column_cost(block, q, AK_PLACE_X, i) +
                       column_cost(block, q, AK_PLACE_Y, i) +
                       column_cost(block, q, AK_PLACE_VX, i) +
                       column_cost(block, q, AK_PLACE_VY, i);
    }
}

static void allow_mirror(const ak_block *restrict block, const block_query *restrict q,
                         float *restrict distances) {
    const int c = AK_TRAIT_TURN;
    for (int i = 0; i < AK_BLOCK; i++) {
        float flip = q->mirror + flip_cost(block, q, c, i) + flip_cost(block, q, c + 1, i) +
                     flip_cost(block, q, c + 2, i) + flip_cost(block, q, c + 3, i) +
                     flip_cost(block, q, c + 4, i);
        distances[i] += (flip - fabsf(flip)) * 0.5F;
    }
}

static void keep_nearer(ak_matches *restrict matches, const float *restrict distances,
                        int32_t block) {
    for (int i = 0; i < AK_BLOCK; i++) {
        float best = matches->distances[i], nearest = distances[i] < best ? distances[i] : best;
        int32_t nearer = -(int32_t)(nearest != best);
        matches->blocks[i] = (block & nearer) | (matches->blocks[i] & ~nearer);
        matches->distances[i] = nearest;
    }
}

/* Keeping the best at each position in a block needs no sorting, and loses few of the true nearest:
 * those come in runs of neighbours, which never compete. */
static void search_blocks(const ak_archive *archive, const ak_metric *metric, const float *columns,
                          uint32_t ticks_needed, ak_matches *alike, ak_matches *nearby) {
    block_query query = {.mirror = metric->mirror, .ticks_needed = (float)ticks_needed};
    for (int c = 0; c < AK_COLUMNS; c++) {
        query.columns[c] = columns[c];
        query.weights[c] = metric->weights[c];
        if (c < AK_TRAITS) query.flips[c] = 4 * metric->weights[c] * columns[c];
    }
    for (int i = 0; i < AK_BLOCK; i++) {
        alike->distances[i] = nearby->distances[i] = INFINITY;
        alike->blocks[i] = nearby->blocks[i] = 0;
    }
    /* Newest first, so that a tie goes to the latest habit. */
    uint32_t used = (archive->count + AK_BLOCK - 1) / AK_BLOCK;
    for (uint32_t age = 0; age < used; age++) {
        uint32_t number = ak_archive_slot(archive, age * AK_BLOCK) / AK_BLOCK;
        const ak_block *block = &archive->blocks[number];
        float traits[AK_BLOCK], place[AK_BLOCK];
        measure_traits(block, &query, traits);
        measure_place(block, &query, traits, place);
        allow_mirror(block, &query, traits);
        keep_nearer(alike, traits, (int32_t)number);
        keep_nearer(nearby, place, (int32_t)number);
    }
}

AK_WIDE static void search_blocks_wide(const ak_archive *archive, const ak_metric *metric,
                                       const float *columns, uint32_t ticks_needed,
                                       ak_matches *alike, ak_matches *nearby) {
    search_blocks(archive, metric, columns, ticks_needed, alike, nearby);
}

void ak_archive_search(const ak_archive *archive, const ak_metric *metric, const float *columns,
                       uint32_t ticks_needed, ak_matches *alike, ak_matches *nearby) {
    (ak_is_wide() ? search_blocks_wide : search_blocks)(archive, metric, columns, ticks_needed,
                                                        alike, nearby);
}
