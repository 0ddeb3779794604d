/* A weapon's fields, and what makes them sound. */
#ifndef AK_WEAPON_H
#define AK_WEAPON_H

#include "base/serializer.h"

enum { AK_MOST_PELLETS = 1024 };

typedef struct ak_weapon_number {
    const char *name;
    size_t offset;
    uint32_t since; /* The first version of a saved weapon that has it. */
} ak_weapon_number;

/* The nth field that is a double, or NULL after the last. */
const ak_weapon_number *ak_weapon_number_at(size_t n);

/* AIM_OK, or the refusal that goes with aim_weapon_error. */
aim_status ak_weapon_status(const aim_weapon *weapon);

/* Whether two sound weapons agree in every field, down to the sign of a zero. */
bool ak_same_weapon(const aim_weapon *a, const aim_weapon *b);

void ak_weapon_serialize(aim_weapon *weapon, ak_serializer *io);

#endif
