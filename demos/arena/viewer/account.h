/* Why one shot went where it did. */
#ifndef VIEWER_ACCOUNT_H
#define VIEWER_ACCOUNT_H

#include "takes.h"

typedef enum AccountState {
    ACCOUNT_PENDING, /* The replay has not got that far yet. */
    ACCOUNT_KNOWN,
    ACCOUNT_DIFFERS,  /* The recorded scripts do not give this shot again, to the bit. */
    ACCOUNT_NO_STAGES /* Only `self` is known: the call kept another shot's stages, or none. */
} AccountState;

typedef struct Account {
    AccountState state;
    aim_explanation why;
    aim_status status;
    const char *self; /* NULL if it is not known. It lasts until the takes next work. */
} Account;

Account account_of(Takes *takes, Take take, uint32_t shot);

#endif
