/* Reads a command line against a table of flags, and lists that table as help. */
#ifndef PLAYTEST_OPTIONS_H
#define PLAYTEST_OPTIONS_H

#include <stdio.h>

#include "playtest/message.h"

/* Stores the value of a flag in its field. Returns NULL, or what it should have been. */
typedef const char *flag_reader(const char *text, void *field);

flag_reader read_text; /* const char *, and not empty. */

typedef struct flag {
    const char *heading; /* In the help, above this flag and those that follow; or NULL. */
    const char *name;
    const char *value; /* Its name in the help; NULL for a switch, whose field is a bool. */
    flag_reader *read;
    size_t offset;        /* Of its field. */
    unsigned subcommands; /* A bit for each that takes it; 0 in a program that has none. */
    const char *doc;
} flag;

typedef struct command_syntax {
    const flag *flags;
    size_t flag_count;
    bool (*take_file)(void *out, const char *word, Message *why); /* Each word that is no flag. */
    unsigned subcommand;                                          /* Its bit, or 0. */
    const char *subcommand_name;
    void (*note_flag)(void *out, const flag *given); /* Or NULL. */
} command_syntax;

/* Fills the fields of `out` from --flag=VALUE, --flag VALUE and --switch. After "--" all words are
 * files. -h is --help, and nothing after that is read. Returns false for a wrong call. */
bool options_read(const command_syntax *syntax, int count, char **words, void *out, Message *why);

/* A line for each flag, below its heading. */
void options_list(const command_syntax *syntax, FILE *out);

#endif
