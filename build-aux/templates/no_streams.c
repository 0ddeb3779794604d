/* Stands in for the C library's streams, within the one object that hides a system's static Lua.
 * Such a Lua may refer to them in a way that no shared object can hold, so a game that is a plug-in
 * could not link aimkit. Only Lua's dofile, loadfile, print, warn and default panic use them, and
 * aimkit opens none of those to a script. Like all of Lua's names, these end up local. */
void *const stdin = 0, *const stdout = 0, *const stderr = 0;
