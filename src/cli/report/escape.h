/* Writes a user's text into another format so that it stays text. */
#ifndef CLI_REPORT_ESCAPE_H
#define CLI_REPORT_ESCAPE_H

#include <stdio.h>

/* Each writes valid UTF-8, with U+FFFD for any byte that is not. */
void escape_json(FILE *out, const char *text);     /* A string, with its quotes. */
void escape_xml(FILE *out, const char *text);      /* An element's content. */
void escape_csv(FILE *out, const char *text);      /* A cell that no spreadsheet will run. */
void escape_terminal(FILE *out, const char *text); /* With no control codes. */

/* The same for a message, which keeps its line breaks and tabs, and gets a last line break. */
void escape_lines(FILE *out, const char *text);

/* How many characters it has, counting each invalid byte as one. */
size_t escape_length(const char *text);

#endif
