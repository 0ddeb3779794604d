/* A short list of numbers by name: the host's for scripts, and those that scripts share. */
#ifndef AK_NUMBERS_H
#define AK_NUMBERS_H

#include "base/memory.h"
#include "base/serializer.h"

enum { AK_NAME_SIZE = 32 };

typedef struct ak_number {
    char name[AK_NAME_SIZE];
    double value;
} ak_number;

typedef ak_array ak_numbers;

/* In a list of items that each begin with a name. NULL if it is not there. */
void *ak_find_named(const ak_array *list, size_t item_size, const char *name);

const ak_number *ak_numbers_find(const ak_numbers *numbers, const char *name);

/* The name must fit. Returns false if there is no memory. */
bool ak_numbers_set(ak_numbers *numbers, const aim_allocator *allocator, const char *name,
                    double value);

void ak_numbers_remove(ak_numbers *numbers, const char *name);
void ak_numbers_free(ak_numbers *numbers, const aim_allocator *allocator);
void ak_numbers_serialize(ak_numbers *numbers, const aim_allocator *allocator, ak_serializer *io);

#endif
