/* Starts SDL, and copies each frame to the screen. */
#include "window.h"

#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720, LEAST_WIDTH = 640, LEAST_HEIGHT = 400 };

static SDL_Window *create_window(bool unseen) {
    SDL_Rect screen = {0, 0, WIDTH, HEIGHT};
    if (!unseen) SDL_GetDisplayUsableBounds(0, &screen);
    /* X11 has no scale of its own, so a 4K screen gets a window of twice the size. */
    int multiple = SDL_max(SDL_min(screen.w / 1920, screen.h / 1000), 1);
    return SDL_CreateWindow("aimkit arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            SDL_min(WIDTH * multiple, screen.w),
                            SDL_min(HEIGHT * multiple, screen.h),
                            SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

bool window_open(Window *window, Message *why) {
    *window = (Window){0};
    /* The designer comes back from the editor with a click, which should count. */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail(why, "cannot open a window: %s", SDL_GetError());
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* The keyboard is enough if this fails. */

    const char *driver = SDL_GetCurrentVideoDriver();
    window->unseen = strcmp(driver, "dummy") == 0 || strcmp(driver, "offscreen") == 0;
    window->window = create_window(window->unseen);
    if (!window->window) return fail(why, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(window->window, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_StopTextInput(); /* Or an input method would swallow held keys. */
    if (window->unseen) return true;
    window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!window->renderer) window->renderer = SDL_CreateRenderer(window->window, -1, 0);
    return window->renderer || fail(why, "cannot draw in the window: %s", SDL_GetError());
}

void window_close(Window *window) {
    if (window->renderer) SDL_DestroyRenderer(window->renderer);
    if (window->window) SDL_DestroyWindow(window->window);
    SDL_Quit();
}

bool window_fit(Window *window, App *app, Message *why) {
    if (app->fullscreen != window->fullscreen)
        SDL_SetWindowFullscreen(window->window,
                                app->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->fullscreen = app->fullscreen;

    int units, width, height;
    SDL_GetWindowSize(window->window, &units, &height);
    width = units;
    if (window->renderer) SDL_GetRendererOutputSize(window->renderer, &width, &height);
    width = SDL_max(width, 1);
    height = SDL_max(height, 1);
    if (window->renderer && (width != app->ui.canvas.width || height != app->ui.canvas.height)) {
        if (window->texture) SDL_DestroyTexture(window->texture);
        window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                            SDL_TEXTUREACCESS_STREAMING, width, height);
        if (!window->texture) return fail(why, "cannot draw in the window: %s", SDL_GetError());
    }
    return app_resize(app, width, height, (double)width / SDL_max(units, 1)) ||
           fail(why, "out of memory for a window of %dx%d", width, height);
}

void window_show(Window *window, const Canvas *canvas) {
    if (!window->renderer) return;
    SDL_UpdateTexture(window->texture, NULL, canvas->pixels, canvas->width * 4);
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}
