/* Finds each command a key of its own, whatever the keyboard's layout. */
#ifndef ARENA_KEYMAP_H
#define ARENA_KEYMAP_H

#include <SDL.h>
#include <stdbool.h>

typedef SDL_Keycode Layout(SDL_Scancode place); /* As SDL_GetKeyFromScancode. */

/* Gives each of the `wanted` keys a place that moves nobody and that no other has: its own if it
 * can, or else where a US keyboard has it, or else a spare letter's. */
void keymap_place(Layout *layout, const SDL_Keycode *wanted, SDL_Scancode *places, int count);

/* The Latin letter that a shortcut such as Ctrl+S takes this key for. */
SDL_Keycode keymap_shortcut(SDL_Keysym key);

#endif
