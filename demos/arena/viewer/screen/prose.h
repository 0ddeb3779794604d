/* Text that must be seen whole, such as a path or a script's `self`. */
#ifndef VIEWER_PROSE_H
#define VIEWER_PROSE_H

#include "view/ui.h"

/* Wraps from the top of the box, in mid-word if it must, and leaves nothing out. Returns the height
 * that it takes. A colour with no alpha measures without drawing. */
double prose_draw(Ui *ui, Rect box, Style style, Colour colour, const char *text);

void prose_add(Ui *ui, Rect *room, Style style, Colour colour, const char *format, ...)
    LIKE_PRINTF(5); /* Cuts its lines off the room. */

#endif
