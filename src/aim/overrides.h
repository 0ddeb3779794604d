/* A shooter's own values for params: a short list by name, of numbers and strings. */
#ifndef AK_OVERRIDES_H
#define AK_OVERRIDES_H

#include "aim/numbers.h"

enum { AK_STRING_SIZE = 64 };

typedef struct ak_override {
    char name[AK_NAME_SIZE];
    double value;
    bool is_string; /* Then the value is 0; and otherwise the text is "". */
    char text[AK_STRING_SIZE];
} ak_override;

typedef ak_array ak_overrides;

const ak_override *ak_overrides_find(const ak_overrides *overrides, const char *name);

/* The item must not be in the list. Returns false if there is no memory. */
bool ak_overrides_put(ak_overrides *overrides, const aim_allocator *allocator,
                      const ak_override *item);
void ak_overrides_remove(ak_overrides *overrides, const char *name);
void ak_overrides_free(ak_overrides *overrides, const aim_allocator *allocator);
void ak_overrides_serialize(ak_overrides *overrides, const aim_allocator *allocator,
                            ak_serializer *io);

#endif
