/* A miss that the target cannot run into. */
#ifndef AK_SPARE_H
#define AK_SPARE_H

#include "aim/situation.h"

/* The safe aim nearest to the target. Returns false if none is within `limit` radians. */
bool ak_spare(const ak_situation *situation, double limit, ak_aim *aim);

#endif
