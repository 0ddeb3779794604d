/* Holds the replay's referee against the game's, on the shots that the game really fired. */
#ifndef PLAYTEST_REPLAY_AUDIT_H
#define PLAYTEST_REPLAY_AUDIT_H

#include "playtest/replay/fight.h"

typedef struct Audit Audit;

/* NULL if memory runs out. The fight must outlast it. */
Audit *audit_open(const Fight *fight);
void audit_close(Audit *audit);

/* Whether they disagree by more than three points, and more than chance. A changed shot is then not
 * comparable with a played one, and `warning` says so. It runs no script, and reads only what the
 * fight has gained since the last call. */
bool audit_disagrees(Audit *audit, Message *warning);

#endif
