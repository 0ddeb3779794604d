/* Writes a user's text into another format so that it stays text. File names and messages come from
 * users' files, and may hold markup, control codes or bytes that are not UTF-8. */
#ifndef CLI_ESCAPE_H
#define CLI_ESCAPE_H

#include <stdio.h>

/* Each of these writes valid UTF-8. U+FFFD replaces every invalid byte and every control code. */
void escape_xml(FILE *out, const char *text);      /* For the content of an element. */
void escape_csv(FILE *out, const char *text);      /* For a cell, which no spreadsheet will run. */
void escape_terminal(FILE *out, const char *text); /* For a name within a line. */

/* As escape_terminal, but it keeps line breaks and tabs, and ends the last line. */
void escape_lines(FILE *out, const char *text);

/* A copy of the text with U+FFFD for each byte that is not valid UTF-8. Control codes stay. The
 * caller frees the copy. Returns NULL if memory runs out. */
char *escape_invalid_utf8(const char *text);

/* The number of characters in the text. Each invalid byte counts as a character. */
size_t escape_length(const char *text);

#endif
