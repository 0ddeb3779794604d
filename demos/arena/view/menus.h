/* The drop-down lists. */
#ifndef ARENA_MENUS_H
#define ARENA_MENUS_H

#include "app.h"

void menu_field(App *app, Rect rect, Menu menu); /* Closed, and showing its present choice. */
void menu_pair(App *app, Rect *room, Menu left, Menu right); /* Side by side, with captions. */
void preset_row(App *app, Rect *room); /* Left out unless a script in play has presets. */
void menu_popup(App *app);             /* The one that is open, over all else. */

#endif
