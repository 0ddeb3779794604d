/* Reads and watches a script's files. */
#ifndef AK_RELOAD_SOURCES_H
#define AK_RELOAD_SOURCES_H

#include "script/host.h"

typedef struct ak_sources {
    ak_host *host;
    char *path;
    char *text; /* Stands for the file at `path`, unless it is NULL. */
    size_t size;
    ak_array watched; /* The files of the last load. */
    ak_array running; /* Those of the version that runs, if that load failed. */
    uint64_t polled;
} ak_sources;

/* These two return false if there is no memory. */
bool ak_sources_open(ak_sources *sources, ak_host *host, const char *path);
bool ak_sources_set_text(ak_sources *sources, const char *text, size_t size);
void ak_sources_close(ak_sources *sources);

ak_file ak_sources_read(ak_sources *sources, const char *path);

/* Keeps a copy, and polls that path from now on. Returns false if there is no memory. */
bool ak_sources_watch(ak_sources *sources, const char *path, ak_file file);

/* Call these round a load. */
void ak_sources_begin_load(ak_sources *sources, bool last_succeeded);
void ak_sources_end_load(ak_sources *sources, bool succeeded);

/* The nth file of the running version, or else of the last load, as it was then. Returns its path,
 * or NULL after the last. */
const char *ak_running_file(const ak_sources *sources, uint32_t n, ak_file *file);

/* A hash of the watched files, as they were loaded. */
uint64_t ak_sources_hash(const ak_sources *sources);

/* An edit has settled when the files have read the same twice in a row. */
typedef enum ak_edit { AK_NO_EDIT, AK_EDIT_SEEN, AK_EDIT_SETTLED } ak_edit;

/* With `anyway`, files that have not changed count as edited. */
ak_edit ak_sources_poll(ak_sources *sources, bool anyway);

#endif
