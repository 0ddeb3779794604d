/* Short lists of values by name: numbers, and a shooter's overrides of its params. */
#include "aim/named_values.h"

#include <string.h>

#include "math/vec.h"

/* Searches a list whose items each begin with their name. Returns NULL if none has this name. */
static void *find_named(const ak_array *list, size_t item_size, const char *name) {
    for (uint32_t i = 0; i < list->count; i++) {
        char *item = (char *)list->items + i * item_size;
        if (strcmp(item, name) == 0) return item;
    }
    return NULL;
}

/* ---- Numbers -------------------------------------------------------------------------------- */

const ak_number *ak_numbers_find(const ak_numbers *numbers, const char *name) {
    return find_named(numbers, sizeof(ak_number), name);
}

bool ak_numbers_set(ak_numbers *numbers, const aim_allocator *allocator, const char *name,
                    double value) {
    ak_number *number = find_named(numbers, sizeof *number, name);
    if (!number) {
        number = ak_array_push(numbers, allocator, sizeof *number);
        if (!number) return false;
        memcpy(number->name, name, strlen(name) + 1);
    }
    number->value = value;
    return true;
}

void ak_numbers_remove(ak_numbers *numbers, const char *name) {
    ak_number *found = find_named(numbers, sizeof *found, name);
    if (found) *found = ((ak_number *)numbers->items)[--numbers->count];
}

void ak_numbers_free(ak_numbers *numbers, const aim_allocator *allocator) {
    ak_array_free(numbers, allocator, sizeof(ak_number));
}

void ak_numbers_serialize(ak_numbers *numbers, const aim_allocator *allocator, ak_serializer *io) {
    if (!ak_serialize_array(io, numbers, allocator, sizeof(ak_number), sizeof(ak_number))) return;
    for (uint32_t i = 0; i < numbers->count; i++) {
        ak_number *number = (ak_number *)numbers->items + i;
        ak_serialize_bytes(io, number->name, AK_NAME_SIZE);
        ak_serialize_double(io, &number->value);
        ak_serializer_require(io, !number->name[AK_NAME_SIZE - 1] && ak_sane(number->value));
        number->name[AK_NAME_SIZE - 1] = '\0';
    }
}

/* ---- Overrides of params -------------------------------------------------------------------- */

const ak_param_override *ak_overrides_find(const ak_param_overrides *overrides, const char *name) {
    return find_named(overrides, sizeof(ak_param_override), name);
}

bool ak_overrides_put(ak_param_overrides *overrides, const aim_allocator *allocator,
                      const ak_param_override *item) {
    ak_param_override *place = find_named(overrides, sizeof *item, item->name);
    if (!place) place = ak_array_push(overrides, allocator, sizeof *item);
    if (place) *place = *item;
    return place != NULL;
}

void ak_overrides_remove(ak_param_overrides *overrides, const char *name) {
    ak_param_override *found = find_named(overrides, sizeof *found, name);
    if (found) *found = ((ak_param_override *)overrides->items)[--overrides->count];
}

void ak_overrides_free(ak_param_overrides *overrides, const aim_allocator *allocator) {
    ak_array_free(overrides, allocator, sizeof(ak_param_override));
}

/* `is_string` is stored in place of the name's last byte. Save format 1 had no string params and
 * always has a NUL there, so this code reads both formats. */
static void serialize_override(ak_param_override *item, ak_serializer *io) {
    ak_serialize_bytes(io, item->name, AK_NAME_SIZE - 1);
    ak_serialize_bool(io, &item->is_string);
    if (item->is_string) {
        ak_serialize_bytes(io, item->text, AK_STRING_SIZE - 1);
    } else {
        ak_serialize_double(io, &item->value);
        ak_serializer_require(io, ak_sane(item->value));
    }
}

void ak_overrides_serialize(ak_param_overrides *overrides, const aim_allocator *allocator,
                            ak_serializer *io) {
    const size_t least_saved = AK_NAME_SIZE + sizeof(double);
    if (!ak_serialize_array(io, overrides, allocator, sizeof(ak_param_override), least_saved))
        return;
    for (uint32_t i = 0; i < overrides->count; i++)
        serialize_override((ak_param_override *)overrides->items + i, io);
}
