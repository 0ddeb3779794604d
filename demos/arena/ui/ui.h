/* The arena's user interface: text, widgets, labels, keys and the window. It is immediate-mode:
 * in each frame, one call both draws a widget and reports what the mouse did to it. */
#ifndef ARENA_UI_H
#define ARENA_UI_H

#include <SDL.h>

#include "ui/canvas.h"
#include "ui/notices.h"

enum { MAX_LABELS = 512, MAX_NAMED = 512, WIDGET_NAME_SIZE = 64 };

typedef struct named_widget {
    char name[WIDGET_NAME_SIZE];
    ui_rect place;
} named_widget;

typedef struct ui_state {
    ui_canvas canvas;
    struct ui_fonts *fonts;

    /* The window passes on at most one press or release in a frame, so no widget misses one. */
    aim_vec3 mouse;
    bool down;         /* A mouse button is down. */
    bool pressed;      /* The button went down in this frame, and no widget has taken the press. */
    bool right_button; /* The latest press was of the right button. */
    bool mouse_moved;  /* In this frame. */
    double wheel;      /* Notches turned in this frame. */

    bool keys_down[SDL_NUM_SCANCODES];
    bool keys_struck[SDL_NUM_SCANCODES]; /* Pressed in this frame, even if already released. */

    ui_rect reach; /* Widgets are drawn, and take the mouse, only within this. */
    bool asleep;   /* Widgets ignore the mouse, since a menu or the question covers them. */
    char dragged[WIDGET_NAME_SIZE]; /* The name of whatever the mouse is dragging, or "". */

    ui_rect label_area;
    int label_count;
    ui_rect labels[MAX_LABELS]; /* The places that labels must keep off, in this frame. */

    int named_count;
    named_widget named[MAX_NAMED]; /* The widgets that the latest frame showed. */
} ui_state;

/* ---- Text: draw_text.c ---- */

typedef enum text_style {
    TEXT_SMALL,
    TEXT_BODY,
    TEXT_BOLD,
    TEXT_LARGE,
    TEXT_CODE,
    STYLE_COUNT
} text_style;

typedef enum text_align { LEFT, CENTRE, RIGHT } text_align;

enum { ALL_LINES = 1000 }; /* A limit on lines that no text reaches. */

bool fonts_open(ui_state *ui, message_text *why);
void fonts_close(ui_state *ui);

double text_width(ui_state *ui, text_style style, const char *text);

/* Draw one line, centred in the box's height. A line that is too wide ends in an ellipsis. */
void draw_text(ui_state *ui, ui_rect box, text_style style, text_align align, ui_colour colour,
               const char *text);
void draw_formatted(ui_state *ui, ui_rect box, text_style style, text_align align, ui_colour colour,
                    const char *format, ...) LIKE_PRINTF(6);

/* Wraps text to the room's width, and cuts the lines off the room's top. Whatever does not fit in
 * `most_lines` gives way to an ellipsis. */
void draw_wrapped(ui_state *ui, ui_rect *room, text_style style, int most_lines, ui_colour colour,
                  const char *text);
double wrapped_height(ui_state *ui, double width, text_style style, int most_lines,
                      const char *text);

/* Draws a whole paragraph of small text, with a little space under it. */
void draw_note(ui_state *ui, ui_rect *room, ui_colour colour, const char *format, ...)
    LIKE_PRINTF(4);

/* ---- Widgets: widgets.c ---- */

typedef enum button_tone { TONE_PLAIN, TONE_PRIMARY, TONE_QUIET, TONE_OFF } button_tone;

typedef struct ui_drag {
    bool began, held, ended; /* `held` is also true in the frames that begin and end the drag. */
} ui_drag;

typedef struct ui_scroll {
    double offset, content_height;
} ui_scroll;

/* Lays items out from left to right, and starts a new row when one is full. */
typedef struct ui_flow {
    ui_rect area;
    double row_height, gap;
    aim_vec3 next; /* Where the next item goes, from the area's top left corner. */
} ui_flow;

void ui_limit(ui_state *ui, ui_rect reach);
bool ui_hovers(const ui_state *ui, ui_rect rect);
bool ui_clicks(ui_state *ui, ui_rect rect); /* Takes the press, so that no other widget gets it. */

/* Follows the drag of the thing with this name. Pass true for `grabbed` to begin the drag. */
ui_drag ui_follow_drag(ui_state *ui, const char *name, bool grabbed);
bool ui_is_dragging(const ui_state *ui, const char *name);

/* Notes where a widget is, so that tests and the docs' pictures can find it by name. Buttons,
 * drop-down lists and sliders do this for themselves. ui_find gives NULL for one not on screen. */
void ui_name(ui_state *ui, const char *name, ui_rect place);
const ui_rect *ui_find(const ui_state *ui, const char *name);

/* Returns the rest of the heading's row, for buttons or a remark on the right. */
ui_rect ui_heading(ui_state *ui, ui_rect row, const char *title);
bool ui_button(ui_state *ui, ui_rect rect, button_tone tone, const char *label);

/* Draws a closed drop-down list that shows `choice`. Returns true when it is clicked. */
bool ui_dropdown(ui_state *ui, ui_rect rect, const char *name, const char *choice);
void ui_bar(ui_state *ui, ui_rect rect, double share, ui_colour colour);

/* The thumb is drawn at *share, from 0 to 1, and a tick at `mark`. While the slider is held, *share
 * is set to where the mouse is. */
ui_drag ui_slider(ui_state *ui, const char *name, ui_rect rect, double *share, double mark,
                  ui_colour colour);

/* Returns the room to lay the content out in. Pass what is left of that room to ui_scroll_end. */
ui_rect ui_scroll_begin(ui_state *ui, ui_scroll *scroll, ui_rect view);
void ui_scroll_end(ui_state *ui, ui_scroll *scroll, const char *name, ui_rect view, ui_rect rest);

ui_rect flow_place(ui_flow *flow, double width);
double flow_height(const ui_flow *flow);

/* Both draw a card of text across the room's top or bottom. A notice fades out as it ages. */
void ui_banner(ui_state *ui, ui_rect *room, bool at_top, ui_colour frame, const char *text);
void ui_notice(ui_state *ui, ui_rect room, bool at_top, const ui_notices *notices);

/* ---- Labels on a map: labels.c ---- */

void labels_begin(ui_state *ui, ui_rect area);
void labels_avoid(ui_state *ui, aim_vec3 centre, double radius);

/* Takes a free place of this size, at least `clear` points from `at`, and if possible in the
 * direction of `angle`. The result has no width if no place nearby is free. */
ui_rect labels_place(ui_state *ui, aim_vec3 at, double clear, double angle, aim_vec3 size);

/* Draws a few words near `at`, if there is a free place for them. */
void draw_label(ui_state *ui, aim_vec3 at, double clear, ui_colour colour, const char *text);

/* ---- Screens, and their keys: keys.c ---- */

enum { MAX_COMMANDS = 32 };

/* One row drives a key, its gamepad button, its entry in the bar of keys and its line of help. */
typedef struct ui_command {
    SDL_Keycode key;
    const char *label;    /* What the bar of keys calls the command. With NULL it is not listed. */
    const char *cap;      /* The key's name in the bar, or NULL to ask the keyboard's layout. */
    SDL_Keycode back_key; /* A second key, which runs the command backwards; or 0. */
    bool repeats;         /* Holding the key down runs the command again and again. */
    bool with_ctrl;       /* The key counts only with Ctrl, or with Command on a Mac. */
    const char *button;   /* The gamepad's button, such as "LB"; or NULL. */
    const char *help_keys, *help; /* The two columns of its line in --help. */
} ui_command;

typedef enum command_state { COMMAND_HIDDEN, COMMAND_PLAIN, COMMAND_LIT } command_state;

typedef struct ui_question {
    const char *title;
    message_text text;
    const char *save_label;
} ui_question;

/* What the window runs: either play, or the replay of a recording. Each function gets `self`. */
typedef struct ui_screen {
    void *self;
    ui_notices *notices;
    const ui_leaving *leaving;
    double shortest_frame;    /* Seconds. This spares the processor if there is no vertical sync. */
    const char *gamepad_hint; /* The notice for when a gamepad is plugged in, or NULL. */

    /* Lets time pass. With `counted`, the result must not depend on how fast the machine is. */
    void (*advance)(void *self, double seconds, bool counted);
    void (*draw)(void *self);

    /* A command is known by its index in `commands`. Its `amount` is 1, or -1 from its back key,
     * and ten times that with Shift. */
    const ui_command *commands;
    int command_count;
    bool uses_wasd; /* W, A, S and D move the player, so no command may take them. */
    void (*run)(void *self, int command, int amount);
    command_state (*state_of)(void *self, int command);

    /* `drop` returns false to end window_run, which leaves the file to the window's owner. */
    bool (*drop)(void *self, const char *path);

    void (*quit)(void *self);            /* Asks first, if that would lose work. */
    void (*quit_at_once)(void *self);    /* For when the system stops the program. */
    ui_question (*question)(void *self); /* Called only while `leaving` has a reason. */
    void (*answer)(void *self, ui_answer answer);
} ui_screen;

typedef SDL_Keycode keyboard_layout(SDL_Scancode place); /* SDL_GetKeyFromScancode is one. */

/* The places on the keyboard of each command's `key` and `back_key`. */
typedef struct key_places {
    SDL_Scancode of[MAX_COMMANDS][2];
} key_places;

key_places keys_place(const ui_screen *screen, keyboard_layout *layout);
short_text key_name(SDL_Scancode place);

/* The Latin letter that a shortcut such as Ctrl+S takes this key for, on any layout. */
SDL_Keycode keys_shortcut(SDL_Keysym key);

/* These run the command, if any, that the key or the gamepad's button stands for. */
void keys_press(const ui_screen *screen, const SDL_KeyboardEvent *event);
void keys_press_button(const ui_screen *screen, int button);

SDL_GameController *gamepad_at(int device); /* NULL unless that device is an open gamepad. */
int gamepad_count(void);

/* An entry of the bar of keys that is not a command, such as the keys that move the player. */
typedef struct key_hint {
    char cap[24];
    const char *label;
} key_hint;

/* Lists the hints, and then the commands from `first` to `last`, across the bottom of the room.
 * Clicking a command runs it. */
void keys_bar(ui_state *ui, ui_rect *room, const ui_screen *screen, int first, int last,
              const key_hint *hints, int hint_count, ui_colour background);
void keys_help(const ui_command *commands, int count, FILE *out);

/* ---- The window and the main loop: window.c ---- */

typedef struct ui_window {
    ui_state ui;
    SDL_Window *window;
    SDL_Renderer *renderer; /* NULL if the window is unseen. */
    SDL_Texture *texture;
    double density; /* Pixels to each of the window's own units: 2 on most high-DPI screens. */
    bool unseen;    /* SDL's video driver has no screen. */
    bool fullscreen;

    bool closing;      /* The close button was pressed, so the next SDL_QUIT is not a signal. */
    bool signalled;    /* The program has been told to stop, as by Ctrl+C in the terminal. */
    bool handing_over; /* The screen has declined a dropped file, which ends window_run. */
    message_text save_failure; /* Why the question's last Save failed, or "". */
    uint64_t listed_widgets;   /* A hash of the list that was last written for AIMKIT_WIDGETS. */
} ui_window;

/* Call window_close even if this fails. */
bool window_open(ui_window *window, message_text *why);
void window_close(ui_window *window);

/* Runs the screen until it quits or, if `frames` is not 0, for that many frames of 1/60 s. */
bool window_run(ui_window *window, const ui_screen *screen, long frames, message_text *why);

/* The steps of window_run, for the tests and the pictures, which drive the window themselves. */
bool window_resize(ui_window *window, int width, int height, double density); /* In pixels. */
void window_handle(ui_window *window, const ui_screen *screen, const SDL_Event *event);
void window_poll(ui_window *window, const ui_screen *screen);
void window_draw(ui_window *window, const ui_screen *screen);

extern const output_kind SCREENSHOT; /* window_screenshot replaces no other kind of file. */
bool window_screenshot(const ui_window *window, const char *path, message_text *why);

double real_seconds(void); /* On a clock that starts at no particular time. */

#endif
