/* The host's numbers, as a script reads them. */
#include "script/bind/host_numbers.h"

#include <stdio.h>
#include <string.h>

#include "script/bind/arguments.h"
#include "script/state.h"

int ak_push_host_number(lua_State *L, ak_owner owner, const ak_numbers *numbers) {
    ak_diagnostics *diagnostics = ak_diagnostics_of(L);
    const char *name = ak_key_name(L, 2);
    const ak_number *number = ak_numbers_find(numbers, name);
    const char *meant = ak_note_number_read(diagnostics->host, owner, name);
    ak_numbers *read = &ak_script_of(L)->numbers_read[owner];
    if (read->count < 256 && strlen(name) < AK_NAME_SIZE)
        ak_numbers_set(read, &diagnostics->host->def.allocator, name, 0);
    ak_spend_on_verb(L, numbers->count);
    if (number) {
        lua_pushnumber(L, number->value);
        return 1;
    }
    if (meant) {
        char what[160];
        snprintf(what, sizeof what, "%s.%s is not set; did you mean '%s', which the game sets?",
                 ak_owner_name(owner), name, meant);
        ak_warn(diagnostics, L, ak_place_here(diagnostics, L), NULL, what);
    }
    ak_note_missing(diagnostics, name, "is nil until the game sets it; allow for that with `or`");
    return 0;
}

int ak_index_game(lua_State *L) {
    return ak_push_host_number(L, AK_OF_GAME, ak_current_call(L)->situation.game_numbers);
}

int ak_index_shooter(lua_State *L) {
    return ak_push_host_number(L, AK_OF_SHOOTER, ak_current_call(L)->situation.shooter_numbers);
}
