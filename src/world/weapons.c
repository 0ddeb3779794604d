/* Shooters' main weapons. */
#include "world/weapons.h"

#include "predict/solve/weapon.h"

typedef struct shared_weapon {
    aim_weapon weapon; /* First, so that it leads here. */
    uint32_t holders;
} shared_weapon;

static shared_weapon *copy_to_share(ak_weapons *weapons, const aim_allocator *allocator,
                                    const aim_weapon *weapon) {
    for (int i = 0; i < AK_RECENT_WEAPONS; i++) {
        if (weapons->recent[i] && ak_same_weapon(weapons->recent[i], weapon))
            return (shared_weapon *)weapons->recent[i];
    }
    shared_weapon *copy = ak_allocate_zeroed(allocator, sizeof *copy);
    if (!copy) return NULL;
    copy->weapon = *weapon;
    weapons->recent[weapons->next] = &copy->weapon;
    weapons->next = (weapons->next + 1) % AK_RECENT_WEAPONS;
    return copy;
}

bool ak_hold_weapon(ak_weapons *weapons, const aim_allocator *allocator, const aim_weapon *weapon,
                    aim_weapon **held) {
    if (*held && ((shared_weapon *)*held)->holders == 1) {
        **held = *weapon;
        return true;
    }
    shared_weapon *copy = copy_to_share(weapons, allocator, weapon);
    if (!copy) return false;
    copy->holders++;
    ak_release_weapon(weapons, allocator, *held);
    *held = &copy->weapon;
    return true;
}

void ak_release_weapon(ak_weapons *weapons, const aim_allocator *allocator, aim_weapon *held) {
    if (!held || --((shared_weapon *)held)->holders > 0) return;
    for (int i = 0; i < AK_RECENT_WEAPONS; i++) {
        if (weapons->recent[i] == held) weapons->recent[i] = NULL;
    }
    ak_free(allocator, held, sizeof(shared_weapon));
}
