/* The few immediate-mode widgets that the arena needs. */
#ifndef ARENA_UI_H
#define ARENA_UI_H

#include "text.h"
#include "theme.h"

typedef struct Ui {
    Canvas canvas;
    Text *text;

    /* At most one press or release is taken in each frame, so none is missed. */
    Vec mouse;
    bool down, pressed;
    double wheel;

    Rect reach;  /* Widgets are seen, and take the mouse, only within this. */
    bool asleep; /* A menu is open over them. */
    int active;  /* The id of the widget being dragged, or 0. */
} Ui;

typedef enum Tone { TONE_PLAIN, TONE_PRIMARY, TONE_QUIET, TONE_OFF } Tone;

typedef struct Drag {
    bool began, held, ended;
} Drag;

/* A view onto content that may be taller than it. */
typedef struct Scroll {
    double offset, content;
} Scroll;

/* Lays items out left to right, and wraps. */
typedef struct Flow {
    Rect area;
    double row_height, gap;
    Vec next; /* From the area's corner. */
} Flow;

void ui_limit(Ui *ui, Rect reach);
bool ui_hovers(const Ui *ui, Rect rect);
bool ui_clicks(Ui *ui, Rect rect); /* Takes the press, so that nothing else does. */
Drag ui_drag(Ui *ui, int id, bool grabbed);

void ui_label(Ui *ui, Rect box, Style style, Align align, Colour colour, const char *format, ...)
    LIKE_PRINTF(6);
void ui_heading(Ui *ui, Rect box, const char *title);
bool ui_button(Ui *ui, Rect rect, Tone tone, const char *label);
bool ui_dropdown(Ui *ui, Rect rect, const char *label); /* True when it is clicked. */
void ui_bar(Ui *ui, Rect rect, double share, Colour colour);

/* `mark` is a share to show a tick at. While held, *share is set to where the mouse is. */
Drag ui_slider(Ui *ui, int id, Rect rect, double *share, double mark, Colour colour);

/* A key cap with what it does. */
double ui_key_width(Ui *ui, const char *key, const char *label);
bool ui_key(Ui *ui, Rect rect, const char *key, const char *label, bool lit);

/* Returns the room to lay content out in; pass what is left of it to ui_scroll_end. */
Rect ui_scroll_begin(Ui *ui, Scroll *scroll, Rect view);
void ui_scroll_end(Ui *ui, Scroll *scroll, int id, Rect view, Rect rest);

Rect flow_place(Flow *flow, double width);

#endif
