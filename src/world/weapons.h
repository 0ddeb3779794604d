/* Shooters' main weapons. Most shooters have the same one as many others, so they share a copy. */
#ifndef AK_WORLD_WEAPONS_H
#define AK_WORLD_WEAPONS_H

#include "base/memory.h"

enum { AK_RECENT_WEAPONS = 16 }; /* More kinds than a game spawns at a time. */

/* The copies that a new shooter may share. All zero at the start. */
typedef struct ak_weapons {
    aim_weapon *recent[AK_RECENT_WEAPONS];
    uint32_t next; /* The one to give way. */
} ak_weapons;

/* Points *held, which is NULL or came from here, at a copy of `weapon`. Returns false, and changes
 * nothing, if there is no memory. Once a holder has a copy to itself, this allocates nothing. */
bool ak_hold_weapon(ak_weapons *weapons, const aim_allocator *allocator, const aim_weapon *weapon,
                    aim_weapon **held);

/* Of what ak_hold_weapon gave, or NULL. */
void ak_release_weapon(ak_weapons *weapons, const aim_allocator *allocator, aim_weapon *held);

#endif
