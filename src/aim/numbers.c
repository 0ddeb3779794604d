/* A short list of numbers by name. */
#include "aim/numbers.h"

#include <string.h>

#include "math/vec.h"

void *ak_find_named(const ak_array *list, size_t item_size, const char *name) {
    for (uint32_t i = 0; i < list->count; i++) {
        char *item = (char *)list->items + i * item_size;
        if (strcmp(item, name) == 0) return item;
    }
    return NULL;
}

const ak_number *ak_numbers_find(const ak_numbers *numbers, const char *name) {
    return ak_find_named(numbers, sizeof(ak_number), name);
}

bool ak_numbers_set(ak_numbers *numbers, const aim_allocator *allocator, const char *name,
                    double value) {
    ak_number *number = ak_find_named(numbers, sizeof *number, name);
    if (!number) {
        number = ak_array_push(numbers, allocator, sizeof *number);
        if (!number) return false;
        memcpy(number->name, name, strlen(name) + 1);
    }
    number->value = value;
    return true;
}

void ak_numbers_remove(ak_numbers *numbers, const char *name) {
    ak_number *found = ak_find_named(numbers, sizeof *found, name);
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
