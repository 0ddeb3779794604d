/* The window that shows the canvas. */
#ifndef ARENA_WINDOW_H
#define ARENA_WINDOW_H

#include "app.h"

typedef struct Window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    bool fullscreen;
    bool unseen; /* The video driver has no screen. */
} Window;

bool window_open(Window *window, Message *why);
void window_close(Window *window);

/* Sizes the app's canvas to the window, pixel for pixel. */
bool window_fit(Window *window, App *app, Message *why);
void window_show(Window *window, const Canvas *canvas);

#endif
