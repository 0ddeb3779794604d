/* Keeps why each shot of a replay went where it did. */
#include "playtest/replay/reasons.h"

#include <stdlib.h>

#include "math/vec.h"
#include "playtest/message.h"

const char *reasons_keep_text(Reasons *r, const char *text) {
    uint64_t key = table_key_of_text(text);
    uint32_t index = table_get(&r->known_texts, key);
    if (index != NOWHERE) return r->texts.items[index];
    char *copy = print_new("%s", text);
    if (copy && LIST_ADD(r->texts, copy))
        return table_put(&r->known_texts, key, r->texts.count - 1) ? copy : NULL;
    free(copy);
    return NULL;
}

uint32_t reasons_add(Reasons *r, const aim_explanation *why, aim_vec3 shift, const char *self) {
    kept_reason kept = {r->stages.count, r->marks.count, why->count, why->mark_count,
                        reasons_keep_text(r, self)};
    for (int i = 0; i < why->count; i++) {
        aim_stage stage = why->stages[i];
        stage.point = ak_sub(stage.point, shift);
        if (!LIST_ADD(r->stages, stage)) return NOWHERE;
    }
    for (int i = 0; i < why->mark_count; i++) {
        aim_mark mark = why->marks[i];
        mark.point = ak_sub(mark.point, shift);
        if (!LIST_ADD(r->marks, mark)) return NOWHERE;
    }
    return kept.self && LIST_ADD(r->kept, kept) ? r->kept.count - 1 : NOWHERE;
}

const char *reasons_get(const Reasons *r, uint32_t index, aim_explanation *why) {
    const kept_reason *kept = &r->kept.items[index];
    *why = (aim_explanation){.count = kept->stage_count, .mark_count = kept->mark_count};
    for (int i = 0; i < why->count; i++)
        why->stages[i] = r->stages.items[kept->first_stage + (uint32_t)i];
    for (int i = 0; i < why->mark_count; i++)
        why->marks[i] = r->marks.items[kept->first_mark + (uint32_t)i];
    return kept->self;
}

void reasons_free(Reasons *r) {
    for (uint32_t i = 0; i < r->texts.count; i++) free(r->texts.items[i]);
    free((void *)r->texts.items);
    free(r->kept.items);
    free(r->stages.items);
    free(r->marks.items);
    table_free(&r->known_texts);
}
