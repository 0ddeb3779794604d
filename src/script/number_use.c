/* Which of the host's numbers are set and which are read. */
#include "script/number_use.h"

#include <string.h>

#include "aim/numbers.h"
#include "base/nearest.h"

typedef struct number_use {
    char name[AK_NAME_SIZE];
    ak_owner owner;
    bool set, read;
} number_use;

const char *ak_owner_name(ak_owner owner) {
    static const char *const names[] = {"shot.game", "shot.target", "shot.shooter"};
    return names[owner];
}

/* NULL if there is no room to keep track of it. */
static number_use *use_of_number(ak_host *host, ak_owner owner, const char *name) {
    enum { MOST_NAMES = 256 }; /* A script can make up any number of them. */
    number_use *uses = host->number_uses.items;
    for (uint32_t i = 0; i < host->number_uses.count; i++) {
        if (uses[i].owner == owner && strcmp(uses[i].name, name) == 0) return &uses[i];
    }
    if (host->number_uses.count == MOST_NAMES || strlen(name) >= AK_NAME_SIZE) return NULL;
    number_use *use = ak_array_push(&host->number_uses, &host->def.allocator, sizeof *use);
    if (!use) return NULL;
    memcpy(use->name, name, strlen(name) + 1);
    use->owner = owner;
    return use;
}

void ak_note_number_set(ak_host *host, ak_owner owner, const char *name) {
    number_use *use = use_of_number(host, owner, name);
    if (use) use->set = true;
}

/* Such as phase1 and phase2, which are a family and no slip. */
static bool differ_in_digits(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return ak_is_digit(*a) && ak_is_digit(*b);
}

const char *ak_note_number_read(ak_host *host, ak_owner owner, const char *name) {
    number_use *use = use_of_number(host, owner, name), *uses = host->number_uses.items;
    if (use) use->read = true;
    if (!use || use->set) return NULL;
    ak_nearest nearest = ak_very_nearest_to(name);
    for (uint32_t i = 0; i < host->number_uses.count; i++) {
        if (uses[i].owner != owner || uses[i].read || differ_in_digits(name, uses[i].name))
            continue;
        ak_nearest_try(&nearest, uses[i].name);
    }
    if (nearest.best)
        use_of_number(host, owner, nearest.best)->read = true; /* One warning will do. */
    return nearest.best;
}

void ak_warn_of_unread_numbers(ak_host *host, ak_logged *warned) {
    const number_use *uses = host->number_uses.items;
    for (uint32_t i = 0; host->aimed && i < host->number_uses.count; i++) {
        if (uses[i].read) continue;
        ak_message message;
        ak_message_begin(&message, AIM_LOG_WARNING, NULL, 0);
        ak_message_add(&message, "%s.%s was set, but no script read it",
                       ak_owner_name(uses[i].owner), uses[i].name);
        ak_host_log_once(host, warned, &message, ak_message_gist(&message));
    }
    host->number_uses.count = 0;
    host->aimed = false;
}

void ak_free_number_uses(ak_host *host) {
    ak_array_free(&host->number_uses, &host->def.allocator, sizeof(number_use));
}
