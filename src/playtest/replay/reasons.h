/* Keeps why each shot of a replay went where it did, in no more room than that takes. */
#ifndef PLAYTEST_REPLAY_REASONS_H
#define PLAYTEST_REPLAY_REASONS_H

#include "playtest/replay/table.h"

typedef struct kept_reason {
    uint32_t first_stage, first_mark;
    int stage_count, mark_count;
    const char *self;
} kept_reason;

typedef struct Reasons {
    LIST(kept_reason) kept;
    LIST(aim_stage) stages;
    LIST(aim_mark) marks;
    LIST(char *) texts;
    Table known_texts;
} Reasons;

/* A copy that lasts as long as `reasons`, or NULL if memory runs out. Equal texts share one. */
const char *reasons_keep_text(Reasons *reasons, const char *text);

/* Returns its index, or NOWHERE if memory runs out. `shift` is taken from each point. */
uint32_t reasons_add(Reasons *reasons, const aim_explanation *why, aim_vec3 shift,
                     const char *self);

/* Returns the shooter's `self`, as the script left it. */
const char *reasons_get(const Reasons *reasons, uint32_t index, aim_explanation *why);
void reasons_free(Reasons *reasons);

#endif
