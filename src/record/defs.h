/* Defs as a recording holds them: a bit for each field that is not zero, and then those fields. */
#ifndef AK_RECORD_DEFS_H
#define AK_RECORD_DEFS_H

#include "base/serializer.h"

/* Reading gives zero for all that is not stored, such as callbacks. */
void ak_pack_world_def(ak_serializer *io, aim_world_def *def);
void ak_pack_target_def(ak_serializer *io, aim_target_def *def);
void ak_pack_shooter_def(ak_serializer *io, aim_shooter_def *def); /* It leaves the weapon alone. */
void ak_pack_weapon(ak_serializer *io, aim_weapon *weapon);

#endif
