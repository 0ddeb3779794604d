/* The mark that tells a def from its defaults function from one that began as zeroes. */
#ifndef AK_DEFAULTS_H
#define AK_DEFAULTS_H

enum { AK_FROM_DEFAULTS = 0x61696d6b }; /* "aimk": unlikely in memory that was never set */

#endif
