/* A shooter's own values for params. */
#include "aim/overrides.h"

#include "math/vec.h"

const ak_override *ak_overrides_find(const ak_overrides *overrides, const char *name) {
    return ak_find_named(overrides, sizeof(ak_override), name);
}

bool ak_overrides_put(ak_overrides *overrides, const aim_allocator *allocator,
                      const ak_override *item) {
    ak_override *place = ak_find_named(overrides, sizeof *item, item->name);
    if (!place) place = ak_array_push(overrides, allocator, sizeof *item);
    if (place) *place = *item;
    return place != NULL;
}

void ak_overrides_remove(ak_overrides *overrides, const char *name) {
    ak_override *found = ak_find_named(overrides, sizeof *found, name);
    if (found) *found = ((ak_override *)overrides->items)[--overrides->count];
}

void ak_overrides_free(ak_overrides *overrides, const aim_allocator *allocator) {
    ak_array_free(overrides, allocator, sizeof(ak_override));
}

/* The byte that would end the longest name says whether a string follows. Format 1 has 0 there. */
static void serialize_override(ak_override *item, ak_serializer *io) {
    ak_serialize_bytes(io, item->name, AK_NAME_SIZE - 1);
    ak_serialize_bool(io, &item->is_string);
    if (item->is_string) {
        ak_serialize_bytes(io, item->text, AK_STRING_SIZE - 1);
    } else {
        ak_serialize_double(io, &item->value);
        ak_serializer_require(io, ak_sane(item->value));
    }
}

void ak_overrides_serialize(ak_overrides *overrides, const aim_allocator *allocator,
                            ak_serializer *io) {
    const size_t least_saved = AK_NAME_SIZE + sizeof(double);
    if (!ak_serialize_array(io, overrides, allocator, sizeof(ak_override), least_saved)) return;
    for (uint32_t i = 0; i < overrides->count; i++)
        serialize_override((ak_override *)overrides->items + i, io);
}
