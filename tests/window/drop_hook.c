/* xdotool cannot drop a file on a window. This library, loaded with LD_PRELOAD, gives the arena a
 * drop of fight.aimrec each time that a file named "drop" appears in its working folder. */
#define _GNU_SOURCE
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>

int SDL_PollEvent(SDL_Event *event) {
    int (*poll_event)(SDL_Event *) = (int (*)(SDL_Event *))dlsym(RTLD_NEXT, "SDL_PollEvent");
    if (remove("drop") != 0) return poll_event(event);
    *event = (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("fight.aimrec")}};
    return 1;
}
