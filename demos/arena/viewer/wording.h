/* How the viewer writes times, and text that came from a recording. */
#ifndef VIEWER_WORDING_H
#define VIEWER_WORDING_H

#include "playtest/message.h"

typedef struct ClockText {
    char text[48];
} ClockText;

ClockText clock_text(double seconds, int decimals); /* "2:05.3", or "1:02:05.3". */

/* With a space for each line break or tab, and a question mark for any other control character,
 * so that it can neither hide part of itself nor drive a terminal. */
Message printable(const char *text);
Message first_line(const char *text); /* Printable too. */

#endif
