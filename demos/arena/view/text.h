/* Text on the canvas, in a system font. */
#ifndef ARENA_TEXT_H
#define ARENA_TEXT_H

#include "canvas.h"
#include "playtest/scene/path_list.h"

typedef enum Style { TEXT_SMALL, TEXT_BODY, TEXT_BOLD, TEXT_LARGE, TEXT_CODE, STYLE_COUNT } Style;
typedef enum Align { LEFT, CENTRE, RIGHT } Align;

typedef struct Text Text;

#define UNSEEN ((Colour){0, 0})

Text *text_create(Canvas *canvas, Message *why);
void text_destroy(Text *text);

double text_width(Text *text, Style style, const char *string);

/* One line, centred in the box's height, and cut short with an ellipsis if it is too wide. */
void text_draw(Text *text, Rect box, Style style, Align align, Colour colour, const char *string);

/* Breaks at spaces, into at most `most_lines` lines from the top of the box. Returns the height
 * that they take. In the colour UNSEEN, it only measures. */
double text_wrap(Text *text, Rect box, Style style, int most_lines, Colour colour,
                 const char *string);

#endif
