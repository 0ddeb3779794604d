/* Opens and sizes the app's canvas, and writes it to a file. */
#include "app.h"

#include <stdlib.h>

#include "playtest/files.h"

/* The layout is made for this size. It grows with the window, and shrinks while legible. */
#define DESIGN_WIDTH 1280.
#define DESIGN_HEIGHT 720.
#define LEAST_ZOOM 0.88

bool app_open(App *app, Studio *studio, Message *why) {
    *app = (App){.studio = studio, .ui.mouse = xy(-1, -1)};
    for (int i = 0; i < OVERLAY_COUNT; i++) app->overlays[i] = i != OVERLAY_VELOCITY;
    app->ui.text = text_create(&app->ui.canvas, why);
    return app->ui.text != NULL;
}

void app_close(App *app) {
    text_destroy(app->ui.text);
    canvas_free(&app->ui.canvas);
}

bool app_resize(App *app, int width, int height, double density) {
    double fit = fmin(width / DESIGN_WIDTH, height / DESIGN_HEIGHT);
    app->density = density;
    return canvas_resize(&app->ui.canvas, width, height, fmax(fit, LEAST_ZOOM * density));
}

static Bytes encode_bmp(const Canvas *canvas) {
    enum { HEADER_ROOM = 1024 };
    int pitch = canvas->width * 4, capacity = pitch * canvas->height + HEADER_ROOM;
    Bytes picture = {.data = malloc((size_t)capacity)};
    SDL_RWops *memory = picture.data ? SDL_RWFromMem(picture.data, capacity) : NULL;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        canvas->pixels, canvas->width, canvas->height, 32, pitch, SDL_PIXELFORMAT_RGB888);
    if (memory && surface && SDL_SaveBMP_RW(surface, memory, 0) == 0)
        picture.size = (size_t)SDL_RWtell(memory);
    if (memory) SDL_RWclose(memory);
    SDL_FreeSurface(surface);
    return picture;
}

static void write_picture(FILE *out, const void *user) {
    const Bytes *picture = user;
    fwrite(picture->data, 1, picture->size, out);
}

bool app_screenshot(const App *app, const char *path, Message *why) {
    Bytes picture = encode_bmp(&app->ui.canvas);
    bool written = picture.size > 0 ? file_write(path, write_picture, &picture, why)
                                    : fail(why, "cannot write %s: out of memory", path);
    bytes_free(&picture);
    return written;
}
