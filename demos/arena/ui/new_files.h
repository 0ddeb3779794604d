/* Saves work under a name that no file has yet, so that nothing is replaced. Needs no SDL. */
#ifndef ARENA_NEW_FILES_H
#define ARENA_NEW_FILES_H

#include "playtest/files.h"

/* The names yard-2.lua, yard-3.lua and so on, in one folder. */
typedef struct numbered_name {
    file_path folder, stem;
    long first;
    const char *ending;
} numbered_name;

file_path first_free_path(const numbered_name *name);

/* Writes the text to the first free name, and sets *path to that. If another program takes the name
 * at the same moment, the next is used. A failure leaves no file behind. */
bool write_new_file(const numbered_name *name, const char *text, file_path *path,
                    message_text *why);

/* The folders to try in turn, from 0, for work that nobody can be asked about: the working folder,
 * the user's own, and one for temporary files. NULL after the last. */
const char *spare_folder(int index);

#endif
