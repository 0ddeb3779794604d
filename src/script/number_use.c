/* Tracks which of the host's numbers (shot.game.NAME, shot.target.NAME and shot.shooter.NAME) are
 * set and which are read, to warn of a misspelt name. None of this is saved, or changes a shot. */
#include <stdio.h>
#include <string.h>

#include "script/script_internal.h"

typedef struct number_use {
    char name[AK_NAME_SIZE];
    ak_number_owner owner;
    bool set, read;
} number_use;

static const char *const number_owner_names[] = {
    [AK_OF_GAME] = "shot.game", [AK_OF_TARGET] = "shot.target", [AK_OF_SHOOTER] = "shot.shooter"};

static number_use *find_use(const ak_array *uses, ak_number_owner owner, const char *name) {
    number_use *items = uses->items;
    for (uint32_t i = 0; i < uses->count; i++) {
        if (items[i].owner == owner && strcmp(items[i].name, name) == 0) return &items[i];
    }
    return NULL;
}

/* Returns NULL if there is no room to track the name. */
static number_use *find_or_add_use(ak_host *host, ak_array *uses, ak_number_owner owner,
                                   const char *name) {
    enum { MOST_NAMES = 256 }; /* There must be a limit, since a script can make up names. */
    number_use *use = find_use(uses, owner, name);
    if (use || uses->count == MOST_NAMES || strlen(name) >= AK_NAME_SIZE) return use;
    use = ak_array_push(uses, &host->def.allocator, sizeof *use);
    if (!use) return NULL;
    *use = (number_use){.owner = owner};
    memcpy(use->name, name, strlen(name) + 1);
    return use;
}

void ak_note_number_set(ak_host *host, ak_number_owner owner, const char *name) {
    number_use *use = find_or_add_use(host, &host->number_uses, owner, name);
    if (use) use->set = true;
}

/* Names such as phase1 and phase2 are a family, and neither is a misspelling of the other. */
static bool differ_in_digits(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return ak_is_digit(*a) && ak_is_digit(*b);
}

/* Finds a number that the host sets and no script reads, with nearly this name. That number is then
 * marked as read, so that it gets no second warning at the end of the level. */
static const char *take_unread_lookalike(ak_host *host, ak_number_owner owner, const char *name) {
    const number_use *uses = host->number_uses.items;
    ak_nearest nearest = ak_very_nearest_to(name);
    for (uint32_t i = 0; i < host->number_uses.count; i++) {
        if (uses[i].owner == owner && !uses[i].read && !differ_in_digits(name, uses[i].name))
            ak_nearest_try(&nearest, uses[i].name);
    }
    number_use *found = nearest.best ? find_use(&host->number_uses, owner, nearest.best) : NULL;
    if (found) found->read = true;
    return nearest.best;
}

void ak_note_number_read(lua_State *L, ak_number_owner owner, const char *name, bool is_set) {
    ak_script *script = ak_script_of(L);
    ak_host *host = script->host;
    find_or_add_use(host, &script->numbers_read, owner, name);
    number_use *use = find_or_add_use(host, &host->number_uses, owner, name);
    if (use) use->read = true;
    const char *meant = use && !use->set ? take_unread_lookalike(host, owner, name) : NULL;
    if (!meant || is_set) return; /* A restored number is set without ak_note_number_set. */
    char what[160];
    snprintf(what, sizeof what, "%s.%s is not set; did you mean '%s', which the game sets?",
             number_owner_names[owner], name, meant);
    ak_warn(L, ak_place_here(L), NULL, what);
}

bool ak_script_has_read(const ak_script *script, ak_number_owner owner, const char *name) {
    return find_use(&script->numbers_read, owner, name) != NULL;
}

void ak_warn_of_unread_numbers(ak_host *host, ak_logged *warned) {
    const number_use *uses = host->number_uses.items;
    for (uint32_t i = 0; host->aimed && i < host->number_uses.count; i++) {
        if (uses[i].read) continue;
        ak_message message;
        ak_message_begin(&message, AIM_LOG_WARNING, NULL, 0);
        ak_message_add(&message, "%s.%s was set, but no script read it",
                       number_owner_names[uses[i].owner], uses[i].name);
        ak_host_log_once(host, warned, &message, ak_message_key(&message));
    }
    host->number_uses.count = 0;
    host->aimed = false;
}

void ak_free_number_uses(ak_host *host) {
    ak_array_free(&host->number_uses, &host->def.allocator, sizeof(number_use));
}

void ak_free_numbers_read(ak_script *script) {
    ak_array_free(&script->numbers_read, &script->host->def.allocator, sizeof(number_use));
}
