/* A short list of numbers by name: the host's numbers for scripts, and a shooter's overrides,
 * which may be strings. */
#ifndef AK_NUMBERS_H
#define AK_NUMBERS_H

#include "base/memory.h"
#include "base/serializer.h"

enum { AK_NAME_SIZE = 32, AK_STRING_SIZE = 64 };

typedef struct ak_number {
    char name[AK_NAME_SIZE];
    double value;
    bool is_string; /* Then the value is 0; and otherwise the text is "". */
    char text[AK_STRING_SIZE];
} ak_number;

typedef ak_array ak_numbers;

const ak_number *ak_numbers_find(const ak_numbers *numbers, const char *name);

/* The name must fit. Returns false if there is no memory. */
bool ak_numbers_set(ak_numbers *numbers, const aim_allocator *allocator, const char *name,
                    double value);

/* The same for a whole item, which must not be in the list. */
bool ak_numbers_put(ak_numbers *numbers, const aim_allocator *allocator, const ak_number *item);
void ak_numbers_remove(ak_numbers *numbers, const char *name);
void ak_numbers_free(ak_numbers *numbers, const aim_allocator *allocator);
void ak_numbers_serialize(ak_numbers *numbers, const aim_allocator *allocator, ak_serializer *io);

#endif
