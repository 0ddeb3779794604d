/* The section of a saved game that names the preset. A game with none has no such section. */
#ifndef AK_PRESET_SECTION_H
#define AK_PRESET_SECTION_H

#include "aim/numbers.h"

/* To read, pass a zeroed name. */
void ak_preset_serialize(char name[AK_NAME_SIZE], ak_serializer *io);

#endif
