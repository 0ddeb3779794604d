/* Holds the replay's referee against the game's, on the shots that the game really fired. */
#ifndef PLAYTEST_REPLAY_AUDIT_H
#define PLAYTEST_REPLAY_AUDIT_H

#include "playtest/replay/fight.h"

/* Whether they disagree by more than three points, and more than chance. A changed shot is then not
 * comparable with a played one, and `warning` says so. It runs no script. */
bool audit_disagrees(const Fight *fight, Message *warning);

#endif
