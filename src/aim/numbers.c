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

bool ak_numbers_put(ak_numbers *numbers, const aim_allocator *allocator, const ak_number *item) {
    if (!ak_numbers_set(numbers, allocator, item->name, item->value)) return false;
    ((ak_number *)numbers->items)[index_of_number(numbers, item->name)] = *item;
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

/* The byte that would end the longest name says whether a string follows. Format 1 has 0 there. */
static void serialize_named_value(ak_number *number, ak_serializer *io) {
    ak_serialize_bytes(io, number->name, AK_NAME_SIZE - 1);
    ak_serialize_bool(io, &number->is_string);
    if (number->is_string) {
        ak_serialize_bytes(io, number->text, AK_STRING_SIZE - 1);
    } else {
        ak_serialize_double(io, &number->value);
        ak_serializer_require(io, ak_sane(number->value));
    }
}

void ak_numbers_serialize(ak_numbers *numbers, const aim_allocator *allocator, ak_serializer *io) {
    const size_t least_coded = AK_NAME_SIZE + sizeof(double);
    if (!ak_serialize_array(io, numbers, allocator, sizeof(ak_number), least_coded)) return;
    for (uint32_t i = 0; i < numbers->count; i++)
        serialize_named_value((ak_number *)numbers->items + i, io);
}
