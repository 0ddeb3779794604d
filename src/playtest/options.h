/* Reads a command line against a table of flags, and lists that table as help. */
#ifndef PLAYTEST_OPTIONS_H
#define PLAYTEST_OPTIONS_H

#include <stdio.h>

#include "playtest/text.h"

/* Parses a flag's value into its field. Returns NULL on success, or else what the value should have
 * been, such as "a number". */
typedef const char *flag_reader(const char *text, void *field);

/* For a field of type `const char *`. It refuses empty text. */
flag_reader read_text;

typedef struct flag {
    const char *heading; /* Starts a new group of flags in the help, unless it is NULL. */
    const char *name;
    const char *value; /* The value's name in the help. NULL for a switch, whose field is a bool. */
    flag_reader *read;
    size_t offset;        /* Where the flag's field is, in the struct that options_read fills. */
    unsigned subcommands; /* The bit of each subcommand that takes the flag, if there are any. */
    const char *doc;
} flag;

enum { MAX_FLAGS = 128 };

typedef struct command_syntax {
    const flag *flags;
    size_t flag_count; /* At most MAX_FLAGS. */

    /* Called for each word that is not a flag. */
    bool (*take_file)(void *out, const char *word, message_text *why);

    unsigned subcommand; /* The running subcommand's bit, or 0 in a program without subcommands. */
    const char *subcommand_name;

    /* Called for each flag that is given. It may be NULL. */
    void (*note_flag)(void *out, const flag *given);
} command_syntax;

/* Fills the fields of `out` from --flag=VALUE, --flag VALUE and --switch. After "--" all words are
 * files. -h is --help, and nothing after that is read. Returns false for a wrong call, such as one
 * that gives a flag two values. Only a flag that takes pairs, as NAME=VALUE, may be repeated. */
bool options_read(const command_syntax *syntax, int count, char **words, void *out,
                  message_text *why);

/* Prints the help: a line for each flag, under the heading of its group. */
void options_list(const command_syntax *syntax, FILE *out);

#endif
