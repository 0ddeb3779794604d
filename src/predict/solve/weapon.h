/* A weapon's fields: their defaults, the checks on them, and saving them. */
#ifndef AK_WEAPON_H
#define AK_WEAPON_H

#include "base/serializer.h"

enum { AK_MOST_PELLETS = 1024 };

typedef struct ak_weapon_number {
    const char *name;
    size_t offset;
    uint32_t since; /* The first version of a saved weapon that has this field. */
} ak_weapon_number;

/* The nth of aim_weapon's fields that are doubles, or NULL after the last. */
const ak_weapon_number *ak_weapon_number_at(size_t n);

/* AIM_OK for a sound weapon, AIM_BAD_ARGUMENT for a bad value, or AIM_UNSUPPORTED for fields that
 * cannot go together. aim_weapon_error gives the same verdict in words. */
aim_status ak_weapon_status(const aim_weapon *weapon);

void ak_weapon_serialize(aim_weapon *weapon, ak_serializer *io);

#endif
