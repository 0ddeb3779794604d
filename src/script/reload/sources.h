/* Reads, compiles and watches a script's files. */
#ifndef AK_RELOAD_SOURCES_H
#define AK_RELOAD_SOURCES_H

#include <lua.h>

#include "script/host.h"

typedef struct ak_sources {
    ak_host *host;
    char *path;
    char *text; /* Stands for the file at `path`, unless it is NULL. */
    size_t size;
    ak_array watched;
    uint64_t polled;
} ak_sources;

/* These two return false if there is no memory. */
bool ak_sources_open(ak_sources *sources, ak_host *host, const char *path);
bool ak_sources_set_text(ak_sources *sources, const char *text, size_t size);
void ak_sources_close(ak_sources *sources);

ak_file ak_sources_read(ak_sources *sources, const char *path);

/* Pushes the compiled chunk of a file, and watches that file. The table at index `nils` gains the
 * ak_place_key of each line on which a nil is written out. */
void ak_push_chunk(lua_State *L, ak_sources *sources, const char *path, int nils);
void ak_unwatch_all(ak_sources *sources);

/* A hash of the watched files, as they were loaded. */
uint64_t ak_sources_hash(const ak_sources *sources);

/* True when they have changed, or `anyway`, and have read the same twice in a row. */
bool ak_sources_poll(ak_sources *sources, bool anyway);

#endif
