/* Which of the host's numbers are set and which are read in a level, so as to warn of a slip.
 * None of this is saved, or changes a shot. */
#ifndef AK_SCRIPT_NUMBER_USE_H
#define AK_SCRIPT_NUMBER_USE_H

#include "script/host.h"

typedef enum ak_owner { AK_OF_GAME, AK_OF_TARGET, AK_OF_SHOOTER } ak_owner;

/* What a script calls it, such as "shot.game". */
const char *ak_owner_name(ak_owner owner);

void ak_note_number_set(ak_host *host, ak_owner owner, const char *name);

/* Returns NULL; or, if the name is never set, an unread one that it was probably meant to be. */
const char *ak_note_number_read(ak_host *host, ak_owner owner, const char *name);

/* Warns of each number that no script has read, if any has aimed, and starts afresh. */
void ak_warn_of_unread_numbers(ak_host *host, ak_logged *warned);
void ak_free_number_uses(ak_host *host);

#endif
