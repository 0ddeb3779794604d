/* The sections of a saved fight. */
#ifndef AK_FIGHT_SECTIONS_H
#define AK_FIGHT_SECTIONS_H

#include "world/fight.h"

/* Reading fills a new fight. Free that afterwards, even if the reading failed. */
void ak_fight_serialize(ak_fight *fight, const aim_allocator *allocator, ak_serializer *io);

#endif
