/* Short lists of values by name: the numbers that the host sets or that scripts share, and a
 * shooter's overrides of its params. */
#ifndef AK_NAMED_VALUES_H
#define AK_NAMED_VALUES_H

#include "base/serializer.h"

enum { AK_NAME_SIZE = 32, AK_STRING_SIZE = 64 }; /* bytes, with the NUL */

/* ---- Numbers -------------------------------------------------------------------------------- */

typedef struct ak_number {
    char name[AK_NAME_SIZE];
    double value;
} ak_number;

typedef ak_array ak_numbers;

/* Returns NULL if the list has no number of this name. */
const ak_number *ak_numbers_find(const ak_numbers *numbers, const char *name);

/* The name must fit in AK_NAME_SIZE. Returns false if there is no memory. */
bool ak_numbers_set(ak_numbers *numbers, const aim_allocator *allocator, const char *name,
                    double value);

void ak_numbers_remove(ak_numbers *numbers, const char *name);
void ak_numbers_free(ak_numbers *numbers, const aim_allocator *allocator);
void ak_numbers_serialize(ak_numbers *numbers, const aim_allocator *allocator, ak_serializer *io);

/* ---- Overrides of params -------------------------------------------------------------------- */

/* One shooter's own value for a param. */
typedef struct ak_param_override {
    char name[AK_NAME_SIZE];
    double value; /* 0 for a string. */
    bool is_string;
    char text[AK_STRING_SIZE]; /* "" for a number or a boolean. */
} ak_param_override;

typedef ak_array ak_param_overrides;

/* Returns NULL if the list has no override of this name. */
const ak_param_override *ak_overrides_find(const ak_param_overrides *overrides, const char *name);

/* Adds a copy of `item`, or replaces the override of that name. `item` must not point into the
 * list, which may move. Returns false if there is no memory. */
bool ak_overrides_put(ak_param_overrides *overrides, const aim_allocator *allocator,
                      const ak_param_override *item);

void ak_overrides_remove(ak_param_overrides *overrides, const char *name);
void ak_overrides_free(ak_param_overrides *overrides, const aim_allocator *allocator);
void ak_overrides_serialize(ak_param_overrides *overrides, const aim_allocator *allocator,
                            ak_serializer *io);

#endif
