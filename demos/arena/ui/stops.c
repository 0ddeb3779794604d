/* Catches the ways in which the system ends the arena, so that unsaved work can be saved first. */
#include "ui/stops.h"

#include <signal.h>
#include <stdlib.h>

static volatile sig_atomic_t wanted;

bool stop_is_wanted(void) {
    return wanted;
}

#ifdef _WIN32
#include <SDL.h>
#include <SDL_syswm.h>

static void (*save_at_logoff)(void);

/* This runs on a thread of its own. When the console closes, Windows ends the program as soon as
 * this returns, so it waits for the main thread to save and exit. */
static BOOL WINAPI on_console_event(DWORD event) {
    wanted = true;
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

/* A program with a window hears of a logoff or a shutdown only through this message. */
static int SDLCALL on_event(void *unused, SDL_Event *event) {
    (void)unused;
    const SDL_SysWMmsg *message = event->type == SDL_SYSWMEVENT ? event->syswm.msg : NULL;
    if (message && message->msg.win.msg == WM_ENDSESSION && message->msg.win.wParam)
        save_at_logoff();
    return 0;
}

void stops_catch(void (*save)(void)) {
    (void)atexit(save);
    save_at_logoff = save;
    SetConsoleCtrlHandler(on_console_event, TRUE);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    SDL_AddEventWatch(on_event, NULL);
}
#else
static void on_signal(int number) {
    (void)number;
    wanted = true;
}

/* A signal that was ignored when the arena started, as under nohup, stays ignored. */
void stops_catch(void (*save)(void)) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    (void)atexit(save);
    (void)signal(SIGPIPE, SIG_IGN);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction old, caught = {.sa_handler = on_signal};
        sigemptyset(&caught.sa_mask);
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &caught, NULL);
    }
}
#endif
