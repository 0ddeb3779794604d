/* A short list of numbers by name. */
#include "aim/numbers.h"

#include <string.h>

#include "math/vec.h"

static uint32_t index_of_number(const ak_numbers *numbers, const char *name) {
    const ak_number *items = numbers->items;
    uint32_t i = 0;
    while (i < numbers->count && strcmp(items[i].name, name) != 0) i++;
    return i;
}

const ak_number *ak_numbers_find(const ak_numbers *numbers, const char *name) {
    uint32_t i = index_of_number(numbers, name);
    return i < numbers->count ? (const ak_number *)numbers->items + i : NULL;
}

bool ak_numbers_set(ak_numbers *numbers, const aim_allocator *allocator, const char *name,
                    double value) {
    uint32_t i = index_of_number(numbers, name);
    if (i == numbers->count) {
        ak_number *added = ak_array_push(numbers, allocator, sizeof *added);
        if (!added) return false;
        memcpy(added->name, name, strlen(name) + 1);
    }
    ((ak_number *)numbers->items)[i].value = value;
    return true;
}

void ak_numbers_remove(ak_numbers *numbers, const char *name) {
    ak_number *items = numbers->items;
    uint32_t i = index_of_number(numbers, name);
    if (i < numbers->count) items[i] = items[--numbers->count];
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
        ak_serializer_require(io, number->name[AK_NAME_SIZE - 1] == '\0' && ak_sane(number->value));
    }
}
