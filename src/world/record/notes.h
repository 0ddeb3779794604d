/* Records the calls that take more than a line. Call these only while recording. */
#ifndef AK_NOTES_H
#define AK_NOTES_H

#include "world/world.h"

/* `reason` is read if the shot was held. */
void ak_note_shot(aim_world *world, aim_shooter shooter, const aim_weapon *weapon,
                  const aim_shot *shot, const char *reason);
void ak_note_act(aim_world *world, aim_shooter handle, ak_shooter *shooter, const aim_pose *pose,
                 const aim_action *action);

/* The world has just become what these bytes say. */
void ak_note_restore(aim_world *world, const void *bytes, size_t size);

#endif
